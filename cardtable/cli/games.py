"""`cardtable games`"""

from argparse import ArgumentParser, Namespace

from cardtable.cli.arguments import add_json, print_json
from cardtable.engine.options import spell
from cardtable.plugins.catalog import Catalog


def register(parser: ArgumentParser) -> None:
    add_json(parser)


def run(arguments: Namespace) -> None:
    games = Catalog().games()
    if arguments.json:
        print_json([{"id": g.id, "title": g.title, "options": g.options} for g in games])
        return
    for game in games:
        print(f"{game.id}: {game.title}")
        for key, option in game.options.items():
            assignment = f"{key}={'|'.join(map(spell, option['values']))}"
            print(f"  {assignment:<28} {option['label']}")
