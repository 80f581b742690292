"""How search code is compiled, and the few machine operations that Numba lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Rows = NDArray[np.int32]
Function = TypeVar("Function", bound=Callable[..., Any])

WIDTH = 32
"""The length of every row that `add_row` and `add_rectified` work on."""
DAMPING = 8

# Compiled code allocates nothing, so it can do without reference counts, which would cost more
# than the work itself. It divides by no zero either.
_LEAN: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_compile: Any = numba.njit
_include: Any = register_jitable
_intrinsic: Any = intrinsic


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk."""
    try:
        return cast(Function, _compile(cache=True, **_LEAN)(function))
    except RuntimeError:  # No folder can be written to: compile at each start instead.
        return cast(Function, _compile(**_LEAN)(function))


def inner(function: Function) -> Function:
    """Let compiled code call a function. It is compiled as part of the kernel that does."""
    return cast(Function, _include(**_LEAN)(function))


def _row_pointer(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    vector = ir.VectorType(context.get_data_type(kind.dtype), WIDTH)
    start = builder.gep(data, [builder.mul(row, row.type(WIDTH))])
    return builder.bitcast(start, vector.as_pointer())


def _row_operation(rectify: bool) -> Callable[[Rows, int, Rows, int, Any], None]:
    """Whole rows as single vector instructions; a loop this short would not be vectorised."""

    def typed(_: Any, target: Any, to: Any, source: Any, row: Any, factor: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
            into = _row_pointer(context, builder, target, values[0], values[1])
            term = builder.load(_row_pointer(context, builder, source, *values[2:4]), align=4)
            whole = isinstance(target.dtype, numba.types.Integer)
            zero = ir.Constant(term.type, None)
            if rectify:
                compare = builder.icmp_signed if whole else builder.fcmp_ordered
                divide = builder.sdiv if whole else builder.fdiv
                damped = divide(term, ir.Constant(term.type, [DAMPING] * WIDTH))
                term = builder.select(compare(">", term, zero), term, damped)
            first = builder.insert_element(zero, values[4], ir.IntType(32)(0))
            everywhere = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
            factors = builder.shuffle_vector(first, zero, everywhere)
            add, times = (builder.add, builder.mul) if whole else (builder.fadd, builder.fmul)
            builder.store(add(builder.load(into, align=4), times(term, factors)), into, align=4)

        index = numba.types.int64
        return numba.types.void(target, index, source, index, target.dtype), generate

    return cast(Callable[[Rows, int, Rows, int, Any], None], _intrinsic(typed))


add_row = _row_operation(rectify=False)
"""`add_row(target, to, source, row, factor)` is `target[to] += source[row] * factor`."""

add_rectified = _row_operation(rectify=True)
"""Like `add_row`, but the source's negative numbers are first divided by `DAMPING`."""


def _bit_operation(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_: Any, bits: Any) -> Any:
        word = numba.types.int64
        return word(word), lambda _context, builder, _signature, values: emit(builder, values[0])

    return cast(Callable[[int], int], _intrinsic(typed))


count_bits = _bit_operation(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _bit_operation(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))
leading_zeros = _bit_operation(lambda builder, bits: builder.ctlz(bits, ir.IntType(1)(0)))


def _scramble(builder: Any, bits: Any) -> Any:
    mixed = builder.mul(bits, bits.type(0x2545F4914F6CDD1D))
    mixed = builder.xor(mixed, builder.lshr(mixed, bits.type(29)))
    return builder.lshr(builder.mul(mixed, bits.type(0x1CE4E5B9BF58476D)), bits.type(24))


scramble = _bit_operation(_scramble)
"""A 40-bit hash. Numba's own multiplication will not do: its overflow is undefined."""
