"""`cardtable games`"""

from argparse import ArgumentParser, Namespace

from cardtable.cli.arguments import add_json, print_json
from cardtable.engine.options import spell
from cardtable.plugins.catalog import Catalog


def register(parser: ArgumentParser) -> None:
    add_json(parser)


def run(arguments: Namespace) -> None:
    catalog = Catalog()
    games = [catalog.load(info.id) for info in catalog.games()]
    if arguments.json:
        print_json(
            [
                {
                    "id": game.id,
                    "title": game.title,
                    "options": {
                        option.key: {
                            "default": option.default,
                            "values": list(option.values),
                            "label": option.label,
                        }
                        for option in game.options
                    },
                }
                for game in games
            ]
        )
        return
    for game in games:
        print(f"{game.id}: {game.title}")
        for option in game.options:
            assignment = f"{option.key}={'|'.join(map(spell, option.values))}"
            print(f"  {assignment:<28} {option.label}")
