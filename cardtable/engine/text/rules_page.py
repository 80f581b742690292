"""Builds a game's rules page from its author's help and the rules that the game writes."""

import re

from cardtable.api import Game, tr
from cardtable.engine.game.options import value_name
from cardtable.support.language import help_page


def rules_page(game: Game) -> str:
    """Return Markdown in the current language, or "" if the game has no help."""
    own, written = help_page(type(game)), game.written_rules()
    if not written:
        return own
    # The author's first words stay first. A variant may have its page from another game.
    body = re.sub(r"\A\s*# .*", "", own, count=1)
    introduction, *sections = re.split(r"^(?=## )", body, maxsplit=1, flags=re.MULTILINE)
    parts = [f"# {tr(game.title)}", introduction, written, *sections, _chosen(game)]
    return "\n\n".join(filter(None, map(str.strip, parts))) + "\n"


def _chosen(game: Game) -> str:
    lines = [f"- {tr(o.label)}: {value_name(o, game.option(o.key))}" for o in game.options]
    return "\n".join([f"## {tr('Options on this page')}\n", *lines]) if lines else ""
