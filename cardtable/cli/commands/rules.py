"""`cardtable rules`"""

from argparse import ArgumentParser, Namespace

from cardtable.cli.arguments import add_game, add_json, chosen_game
from cardtable.cli.console import print_json, say
from cardtable.engine.text.rules_page import rules_page
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.language import LANGUAGES, speak


def register(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="the page's language")
    add_json(parser)


def run(arguments: Namespace) -> None:
    game = chosen_game(arguments, Catalog())
    speak(arguments.language, type(game))
    try:
        page = rules_page(game)
    finally:
        speak("en")
    if arguments.json:
        print_json({"markdown": page})
    else:
        say(page.strip() or f"{game.title} has no rules page.")
