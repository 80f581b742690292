"""Checks, parses and words the options that a game declares."""

from collections.abc import Iterable, Mapping

from cardtable.api import Game, Option, tr
from cardtable.api.options import OptionValue
from cardtable.support.errors import InputError, excerpt


def configure(game_class: type[Game], chosen: Mapping[str, object]) -> Game:
    """Return the game under these options. Those left out take their defaults."""
    checked = {}
    for key, value in chosen.items():
        option = _declared(game_class, key)
        # Types are compared too, since True == 1.
        matches = [v for v in option.values if type(v) is type(value) and v == value]
        if not matches:
            raise _wrong_value(option, value)
        checked[key] = matches[0]
    return game_class(checked)


def configure_for_seats(game_class: type[Game], chosen: Mapping[str, object], seats: int) -> Game:
    """Configure a game, and set any option that is needed to give it this many seats."""
    game = configure(game_class, chosen)
    if seats in (0, game.seats()):
        return game
    others = (
        configure(game_class, {**chosen, option.key: value})
        for option in game.options
        if option.key not in chosen
        for value in option.values
    )
    return next((other for other in others if other.seats() == seats), game)


def options_of(game: Game) -> dict[str, OptionValue]:
    return {option.key: game.option(option.key) for option in game.options}


def parse_assignments(game_class: type[Game], assignments: Iterable[str]) -> dict[str, OptionValue]:
    """Parse options typed as KEY=VALUE."""
    chosen = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(tr("The option {text} is not KEY=VALUE.", text=excerpt(assignment)))
        option = _declared(game_class, key)
        values = {spell(value).lower(): value for value in option.values}
        if text.lower() not in values:
            raise _wrong_value(option, text)
        chosen[key] = values[text.lower()]
    return chosen


def spell(value: OptionValue) -> str:
    """Return a value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def value_name(option: Option, value: OptionValue) -> str:
    if isinstance(value, bool) and value not in option.names:
        return tr("yes") if value else tr("no")
    return tr(option.names.get(value, str(value)))


def changed_options(game: Game) -> list[Option]:
    return [option for option in game.options if game.option(option.key) != option.default]


def option_in_words(game: Game, option: Option) -> str:
    value, label = game.option(option.key), tr(option.label)
    return label if value is True and not option.names else f"{label}: {value_name(option, value)}"


def house_rules(game: Game) -> list[str]:
    """Word the options that differ from their defaults, except a bare number of seats."""
    seats = game.seats()
    return [
        option_in_words(game, option)
        for option in changed_options(game)
        if option.names.get(game.option(option.key))
        or type(game)(options_of(game) | {option.key: option.default}).seats() == seats
    ]


def _declared(game_class: type[Game], key: str) -> Option:
    for option in game_class.options:
        if option.key == key:
            return option
    raise InputError(
        tr(
            "{game} has no option {key}. Its options are: {known}.",
            game=tr(game_class.title),
            key=excerpt(key),
            known=", ".join(option.key for option in game_class.options) or "–",
        )
    )


def _wrong_value(option: Option, value: object) -> InputError:
    return InputError(
        tr(
            "The option {key} cannot be {value}. Its values are: {known}.",
            key=option.key,
            value=excerpt(value),
            known=", ".join(map(spell, option.values)),
        )
    )
