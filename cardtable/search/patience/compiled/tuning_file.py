"""Read and write tuning files, which hold the costs of terms and perhaps a network."""

import json
from base64 import b64decode, b64encode
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.search.patience.compiled.evaluation.weights import FAMILIES, STEP, Tuning
from cardtable.search.patience.compiled.network.rows import LAYOUT, ROWS, WIDTH, Weights
from cardtable.support.errors import InputError
from cardtable.support.files import read_text

FORMAT = 1
FARTHEST = 30 * STEP
_HALF = np.dtype("<f2")


class Tuned(NamedTuple):
    """What a tuning file holds."""

    terms: Tuning
    network: Weights | None = None


def family_tuning(family: str) -> Tuning:
    path = FAMILIES / f"{family}.json"
    return read_tuning(path).terms if path.exists() else {}


def read_tuning(path: Path) -> Tuned:
    """Read a tuning file. Terms that it lacks keep their usual cost."""
    text = read_text(path)
    try:
        stored = json.loads(text)
        if stored["format"] != FORMAT:
            raise ValueError(f"its format is {stored['format']}")
        terms = {name: max(-FARTHEST, min(int(n), FARTHEST)) for name, n in stored["terms"].items()}
        return Tuned(terms, _read_network(stored["network"]) if "network" in stored else None)
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise InputError(f"{path} is not a file that `cardtable tune` wrote: {error}") from None


def tuning_text(terms: Tuning, network: Weights | None = None) -> str:
    learnt = {} if network is None else {"network": _network_text(network)}
    return json.dumps({"format": FORMAT, "terms": dict(terms), **learnt}, indent=1) + "\n"


def _network_text(network: Weights) -> str:
    return f"{LAYOUT}:{b64encode(network.astype(_HALF).tobytes()).decode()}"


def _read_network(text: str) -> Weights | None:
    """Decode a network. One of another layout gives None, so that its game gets the family's."""
    layout, numbers = text.split(":")
    if int(layout) != LAYOUT:
        return None
    network = np.frombuffer(b64decode(numbers, validate=True), _HALF)
    if len(network) != ROWS * WIDTH or not np.isfinite(network).all():
        raise ValueError("its network is damaged")
    return network.astype(np.float32).reshape(ROWS, WIDTH)
