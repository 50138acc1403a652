"""The identities are those of Winning Ways."""

import pickle
from fractions import Fraction

import pytest

from certamen import BadInput, Value

STAR, UP, SWITCH = Value("*"), Value("^"), Value("{2|0}")


def test_values_add_and_negate():
    assert STAR + STAR == 0
    assert Value("{0|^}") == UP + UP + STAR
    assert Value("{*|0}") == -UP
    assert sum([SWITCH, SWITCH]) == 2
    assert SWITCH - 1 == 1 - SWITCH == Value("+-1")
    assert Fraction(1, 4) + Value(0.25) == Value("{0|1}") == "1/2"


def test_the_order_is_partial():
    assert 0 < UP < Fraction(1, 1024)
    assert Value("{0|*}") >= UP <= UP + UP
    assert [STAR < 0, STAR <= 0, STAR == 0, STAR >= 0, STAR > 0] == [False] * 5
    assert (UP.compare(STAR), (UP + UP).compare(STAR)) == ("confused", "greater")


def test_equal_values_are_one_key():
    assert len({Value("{0|1}"), Fraction(1, 2), Value("{0|0}"), STAR, Value("{|}"), 0}) == 3
    assert pickle.loads(pickle.dumps(UP + STAR)) == UP + STAR
    assert (bool(Value()), bool(STAR)) == (False, True)


def test_figures_are_fractions():
    assert (SWITCH.stops, SWITCH.mean, SWITCH.temperature) == ((2, 0), 1, 1)
    assert (SWITCH.number, SWITCH.outcome, Value("-3/8").number) == (None, "N", Fraction(-3, 8))


@pytest.mark.parametrize("given", [Fraction(1, 3), "{1|", float("nan"), float("inf")])
def test_what_is_no_short_game_is_bad_input_and_equals_none(given):
    with pytest.raises(BadInput):
        Value(given)
    assert given != STAR
