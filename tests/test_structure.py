"""Imports go one way, the engine prints nothing, and no Python knows the game."""

import gc
import pickle
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from helpers import ROOT

import trampel
from trampel.engine.builtins import BUILTINS, Builtin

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


def test_each_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {re.match(r"[\w-]+", requirement)[0] for requirement in project["dependencies"]}
    statements = re.findall(
        r"^ *(?:import (\w+)\S*(?: as \w+)?$|from (\w+)\S* import )", "".join(map(source, MAY_IMPORT)), re.M
    )
    modules = set(map("".join, statements)) - sys.stdlib_module_names - {"trampel"}
    distributions = packages_distributions()
    imported = {distributions.get(module, [module])[0].lower() for module in modules}
    assert imported == declared


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_no_game_and_no_eval(folder):
    game = "elephant|elefant|quadriga|chariot|warrior|archer|petrif|paralys|gutpunkt|kleinfeld|armageddon"
    assert re.findall(rf"{game}|\b(?:eval|exec)\(", source(folder), re.I) == []


def test_the_engine_prints_nothing():
    assert re.findall(r"\bprint\(|sys\.std|import click", source("engine")) == []


#: Each stage may use those before it.
STAGES = [
    *("dice", "reading", "model", "changes", "checking", "dataflow", "running", "compiling", "analysis"),
    *("presentation", "playing", "editing", "reports", "validation", "assistance", "api"),
]


def stages_used_by(stage):
    return set(re.findall(r"^\s*from \.\.+(\w+)", source(f"engine/{stage}"), re.M)) & set(STAGES) - {stage}


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_uses_only_earlier_ones(stage):
    assert stages_used_by(stage) <= set(STAGES[: STAGES.index(stage)])


def test_the_analysis_needs_only_the_model_and_the_runtime():
    assert stages_used_by("analysis") == {"changes", "dataflow", "dice", "model", "running"}
    assert stages_used_by("running") == {"dataflow", "dice", "model"}
    assert stages_used_by("model") == {"dice"}


def test_what_all_stages_share_uses_none_of_them():
    shared = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "engine").glob("*.py"))
    assert set(re.findall(r"^\s*from \.(\w+)", shared, re.M)) & set(STAGES) == {"dice"}


def test_a_built_in_function_stays_one_object_in_a_pickled_model():
    assert pickle.loads(pickle.dumps(BUILTINS)) == BUILTINS


def test_the_engine_names_no_option_of_a_command():
    catalogue = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "engine").rglob("*.po"))
    assert re.findall(r"(?<![\w-])--[a-z]+", source("engine") + catalogue) == []


def test_the_model_holds_no_yaml_and_nothing_of_the_checker():
    pending = [
        trampel.load(name)._procedure.rules for name in ("elefant-trampeln", "quadriga-rollen", "risk")
    ]
    seen = {}
    while pending:
        value = pending.pop()
        if id(value) not in seen and not isinstance(value, type | Builtin):
            seen[id(value)] = value
            pending += (
                [*value.keys(), *value.values()] if isinstance(value, dict) else gc.get_referents(value)
            )
    stages = {type(value).__module__.split(".")[2] for value in seen.values() if is_ours(value)}
    assert "model" in stages
    assert stages & {"reading", "checking"} == set()


def is_ours(value):
    return type(value).__module__.startswith("trampel.engine.")


def test_the_page_knows_no_server_and_no_threads():
    assert re.findall(r"flask|werkzeug|waitress|threading|\.\.web", source("app/page")) == []
