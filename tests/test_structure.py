"""Imports go one way, the engine prints nothing, and no Python knows the game."""

import re

import pytest
from helpers import ROOT

MAY_IMPORT = {
    "schemas": set(),
    "engine": {"schemas"},
    "render": {"engine"},
    "app": {"engine", "flows", "render", "schemas"},
}


def source(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))


@pytest.mark.parametrize(("folder", "allowed"), MAY_IMPORT.items())
def test_imports(folder, allowed):
    assert set(re.findall(r"^\s*from trampel(?:\.| import )(\w+)", source(folder), re.M)) == allowed


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_no_game_and_no_eval(folder):
    game = "elephant|elefant|quadriga|chariot|warrior|archer|petrif|paralys|gutpunkt|kleinfeld|armageddon"
    assert re.findall(rf"{game}|\b(?:eval|exec)\(", source(folder), re.I) == []


def test_the_engine_prints_nothing():
    assert re.findall(r"\bprint\(|sys\.std|import click", source("engine")) == []
