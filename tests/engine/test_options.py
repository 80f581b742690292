import pytest

from cardtable.engine.game.options import configure, options_of, parse_assignments
from cardtable.support.errors import InputError
from cardtable_tower import Tower
from cardtable_tripeaks import TriPeaks


def test_options_left_out_take_their_defaults():
    assert options_of(configure(Tower, {"jokers": 0})) == {"top": 1, "jokers": 0, "bonus": "always"}


@pytest.mark.parametrize(
    ("game", "chosen", "cause"),
    [
        (Tower, {"top": True}, "top cannot be True. Its values are: 1, 2, 3."),
        (Tower, {"top": "2"}, "top cannot be '2'"),
        (Tower, {"top": 2.0}, "top cannot be 2.0"),
        (TriPeaks, {"wrap": 0}, "wrap cannot be 0. Its values are: true, false."),
        (Tower, {"wrap": True}, "no option 'wrap'. Its options are: top, jokers, bonus."),
    ],
)
def test_a_wrong_option_is_refused_with_the_right_ones(game, chosen, cause):
    with pytest.raises(InputError) as raised:
        configure(game, chosen)
    assert cause in str(raised.value)


def test_typed_options_get_their_types_and_the_last_wins():
    typed = ["wrap=true", " wrap = FALSE ", "scoring=Dollars"]
    assert parse_assignments(TriPeaks, typed) == {"wrap": False, "scoring": "dollars"}
    assert parse_assignments(Tower, ["top=3"]) == {"top": 3}


@pytest.mark.parametrize(
    ("typed", "cause"), [("top", "not KEY=VALUE"), ("top=", "cannot be ''"), ("=1", "no option")]
)
def test_a_slip_in_a_typed_option(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_assignments(Tower, [typed])
