"""Sets of numbers against Python's own sets, and keys as cards print them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trampel.engine.number_keys import parse_number_key
from trampel.engine.number_sets import ALL_NUMBERS, NumberSet

SETS = st.sets(st.integers(-8, 8))


@given(SETS, SETS)
def test_operations_agree_with_plain_sets(one, other):
    ours = NumberSet.of(one)
    theirs = NumberSet.of(other)
    assert list(ours) == sorted(one)
    assert ours.size == len(one)
    assert ours | theirs == NumberSet.of(one | other)
    assert ours & theirs == NumberSet.of(one & other)
    assert ours.without(theirs) == NumberSet.of(one - other)
    assert ours.plus(theirs.negated()) == NumberSet.of(a - b for a in one for b in other)
    assert [number for number in range(-9, 10) if number in ours] == sorted(one)


@given(SETS.filter(bool))
def test_a_set_reads_back_from_its_words(numbers):
    for found in (NumberSet.of(numbers), NumberSet.of(numbers).complement()):
        assert parse_number_key(str(found)) == found


def test_an_open_end_stays_open():
    assert str(parse_number_key("6+").plus(NumberSet.of([-2])).negated()) == "≤-4"
    assert ALL_NUMBERS.plus(NumberSet.of([5])).negated() == ALL_NUMBERS


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("3–5", ["3-5", "3–5", "3..5", "3 - 5", "3, 4, 5", "3 bis 5", "3 to 5", "03-05", "+3..+5"]),
        ("-3..-1", ["-3..-1", "-3--1", "−3–−1"]),
        ("6+", ["6+", "≥6", ">=6", "> 5", "ab 6", "6 or more"]),
        ("≤2", ["≤2", "<3", "<= 2", "2-", "bis 2", "2 oder weniger"]),
        ("1, 3", ["1, 3", "3,1"]),
        ("96–100", ["96-00", "96-99, 00"]),
    ],
)
def test_spellings_of_keys(meant, spellings):
    assert {str(parse_number_key(spelling)) for spelling in spellings} == {meant}


@pytest.mark.parametrize("text", ["", "5-3", "1:2", "1.5", "3-5-7", "2026-03-05", "?2", "1,", "six"])
def test_what_is_no_key(text):
    assert parse_number_key(text) is None
