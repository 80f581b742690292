"""`cardtable games`"""

from argparse import ArgumentParser, Namespace

from cardtable.cli.arguments import add_json
from cardtable.cli.console import print_json, say
from cardtable.engine.game.options import spell
from cardtable.plugin_loading.shipped import shipped_packs
from cardtable.plugins.discovery.catalog import Catalog, GameInfo


def register(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--all", action="store_true", help="also those of the app's packs that are not installed"
    )
    add_json(parser)


def run(arguments: Namespace) -> None:
    catalog = Catalog()
    installed = catalog.games()
    offered = catalog.games_on_offer() if arguments.all else []
    packs = {pack.plugin: pack.name for pack in shipped_packs()}
    if arguments.json:
        print_json([_as_json(game, packs, game not in offered) for game in installed + offered])
        return
    for game in installed + offered:
        note = f" (in the pack {packs[game.plugin]}, not installed)" if game in offered else ""
        say(f"{game.id}: {game.title}{note}")
        for key, option in game.options.items():
            assignment = f"{key}={'|'.join(map(spell, option['values']))}"
            say(f"  {assignment:<28} {option['label']}")


def _as_json(game: GameInfo, packs: dict[str, str], installed: bool) -> dict[str, object]:
    return {
        "id": game.id,
        "title": game.title,
        "options": game.options,
        "seats": game.seats,
        "plugin": packs.get(game.plugin, game.plugin),
        "installed": installed,
    }
