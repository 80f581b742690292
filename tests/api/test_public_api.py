"""Plugins rely on each line of public_api.txt. Add lines, but never change or remove one."""

import dataclasses
import inspect
import re
from pathlib import Path

import cardtable.api
import cardtable.testing
from cardtable.api import Game, Hint, Solution

PINNED = Path(__file__).with_name("public_api.txt")
REFERENCE = Path(__file__).parents[2] / "docs" / "api.md"


def signature(function):
    """With parameters' names, order and defaults, which callers rely on, and no annotations."""
    found = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def members(cls):
    names = {*dir(cls), *vars(cls).get("__annotations__", ())}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    for name in sorted(names):
        member = inspect.getattr_static(cls, name, None)
        if name.startswith("_") and name != "__getitem__":
            continue
        if cls is not Game and issubclass(cls, Game) and name in {*dir(Game), "id", "title"}:
            continue
        if inspect.isfunction(member):
            required = " required" * (name in getattr(cls, "__abstractmethods__", ()))
            yield f"{name}{signature(member)}{required}"
        else:
            has_default = issubclass(cls, Game) and member is not None
            yield f"{name} = {member!r}" if has_default else name


def public_api():
    for module in (cardtable.api, cardtable.testing):
        for name in sorted(module.__all__):
            thing = getattr(module, name)
            if inspect.isclass(thing):
                yield f"{name}{signature(thing)}"
                yield from (f"{name}.{member}" for member in members(thing))
            elif inspect.isfunction(thing):
                yield f"{name}{signature(thing)}"
            else:
                yield name if callable(thing) else f"{name} = {thing!r}"


def test_the_api_is_the_pinned_one():
    assert list(public_api()) == PINNED.read_text().splitlines()


def test_the_reference_has_every_name():
    quoted = " ".join(re.findall(r"`([^`]+)`", REFERENCE.read_text(encoding="utf-8")))
    names = {re.match(r"(\w+\.)?(\w+)", line)[2] for line in public_api()} - {"__getitem__"}
    assert names - set(re.findall(r"\w+", quoted)) == set()


class Original(Game):
    id = "original"
    deal = moves = play = won = layout = None

    def hint(self, view):
        return Hint(None, "own")

    def solve(self, state, stop):
        return Solution("unwinnable")


def test_a_variant_keeps_a_search_only_while_it_fits_the_rules():
    class Renamed(Original):
        id = "renamed"

    class Changed(Renamed):
        hint = Original.hint

        def won(self, state):
            return True

    assert Renamed().solve(None, None).verdict == "unwinnable"
    assert Changed().solve(None, None) is None and Changed().hint(None).reason == "own"


def test_a_score_is_shown_only_by_a_game_that_keeps_one():
    class Scored(Original):
        def score(self, state):
            return 0

    assert not Original().figures(None, 0, 0)
    assert [figure.value for figure in Scored().figures(None, 0, 0)] == ["0"]
