"""Where lines break."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trampel.render.text.metrics import text_width
from trampel.render.text.wrapping import wrap, wrap_evenly


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("rules/elephants_and_chariots", ["rules/elephants_", "and_chariots"]),
        ("Streit\xadwagen\xadbesatzungs\xadstärke", ["Streitwagen-", "besatzungsstärke"]),
        ("Streit\xadwagen", ["Streitwagen"]),
        ("Gutpunkte des Gegners-Tiers", ["Gutpunkte des", "Gegners-Tiers"]),
        ("es wiegen alle 10\xa0kg", ["es wiegen alle", "10\xa0kg"]),
        ("大象进入拥挤的格子时", ["大象进入拥挤的", "格子时"]),
    ],
)
def test_breaks(text, lines):
    assert wrap(text, 80) == lines


def test_widths_are_those_of_the_font():
    assert text_width("Wi") == pytest.approx(9.44 + 2.22, abs=0.01)
    assert text_width("Ж", bold=True) == pytest.approx(9.04, abs=0.01)


@given(st.text("aW /_-é大", max_size=80), st.integers(20, 200))
def test_lines_fit_and_lose_nothing(text, room):
    even = [line for paragraph in text.splitlines() for line in wrap_evenly(paragraph, room)]
    assert len(even) <= len(wrap(text, room))
    assert all(text_width(line) <= room + 0.01 for line in even)
    assert "".join(even).replace(" ", "") == text.replace(" ", "")
