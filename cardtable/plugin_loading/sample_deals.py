"""Packs a deal and its layout into a short text, from which a thumbnail can be drawn."""

import base64
import pickle
import zlib
from collections.abc import Sequence

from cardtable.api import Place, State


def write_sample(state: State, places: Sequence[Place]) -> str:
    """Pack a deal without the state's data, which may hold objects of the plugin's own."""
    piles = {str.__str__(name): cards for name, cards in state.piles.items()}
    bare = State(piles).with_roles({name: state.role(name) for name in piles})
    return base64.b64encode(zlib.compress(pickle.dumps((bare, places)))).decode()


def read_sample(sample: str) -> tuple[State, Sequence[Place]]:
    state, places = pickle.loads(zlib.decompress(base64.b64decode(sample)))
    return state, places
