"""Compile searches to machine code. This is public API, for plugins and the host.

Importing this loads Numba, so do it only inside `hint`, `choose` or `solve`. Where Numba is missing
or fails, the host answers with its plain search instead.
"""

import numpy as np
from numpy.typing import NDArray

from cardtable.compiled._bits import count_bits, leading_zeros, lowest_bit, scramble
from cardtable.compiled._kernel import inlined, inner, kernel

Ints = NDArray[np.int64]

__all__ = [
    "Ints",
    "count_bits",
    "inlined",
    "inner",
    "kernel",
    "leading_zeros",
    "lowest_bit",
    "scramble",
]
