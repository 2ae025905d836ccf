"""A flow that is checked on a foundation gives what checking all its files together gives."""

import random
import re
import shutil
from pathlib import Path

import pytest
from helpers import PACKS, write
from random_edits import as_house_rule, random_edit
from random_flows import MAIN, write_files
from slips import mutated
from worded_flows import GAMES, worded_sample

import trampel
from trampel.engine.api import Procedure
from trampel.engine.api.assistance import Workspace, just_checked
from trampel.engine.checking.foundations import Foundation
from trampel.packs import FINDER

GAME = """format: 1
state: {sky: {type: enum, values: [clear, storm], default: clear}}
settings: {need: {type: int, default: 3, label: Goal, status: printed}}
rulings: {guess: {status: assumed, reason: The card is torn.}}
tables: {costs: {file: costs.csv}}
"""
SUB_FLOW = """format: 1
game: game
start: a
nodes:
  a: {question: Is it wet?, if: "sky == storm or costs(1) > max(1, need)", ruling: guess, yes: b, no: b}
  b: {end: 'Done after {min(need, 1)}'}
"""
FLOW = """format: 1
game: game
start: a
nodes:
  a: {action: Cross, do: [{call: sub}], next: b}
  b: {end: Over}
"""
FILES = {"game.yaml": GAME, "sub.yaml": SUB_FLOW, "flow.yaml": FLOW, "costs.csv": "n,cost\n1,2\n"}


@pytest.fixture
def borne(monkeypatch):
    """Lists the names of the flows that were checked on a foundation."""
    names, bears = [], Foundation.bears

    def watched(foundation, flow):
        names.extend([flow.name] * bears(foundation, flow))
        return bears(foundation, flow)

    monkeypatch.setattr(Foundation, "bears", watched)
    return names


def editor_of(folder):
    workspace = Workspace(Path(folder).resolve(), FINDER, "en")
    list(workspace.check_in_steps(None))
    return workspace


def editor_with(changed):
    for name, text in (FILES | changed).items():
        write(f"rules/{name}", text)
    return editor_of("rules")


def facts_of(procedure):
    rules = procedure.rules
    flow = trampel.Flow(procedure, "en")
    names = [list(section) for section in (rules.settings, rules.terms, rules.tables, rules.rulings)]
    sources = {source.name for source in rules.sources}
    drawn = flow.render("svg", conditions=True).data
    return names, sources, rules.slot_count, rules.used_names, procedure.program.live, drawn


def assert_agrees(workspace, name):
    path = workspace.root / name
    *_, found = workspace.check_in_steps(path)
    shown = [finding for findings in found.values() for finding in findings]
    if checked := just_checked(path, None, FINDER):
        assert facts_of(checked) == facts_of(Procedure.load(path, FINDER))
    assert set(shown) == set(trampel.validate(workspace.root, lang="en"))


@pytest.mark.parametrize(
    ("added", "is_borne"),
    [
        ("terms: {wet: 1}", True),
        ("settings: {depth: {type: int, default: 1, ruling: guess}}", True),
        ("terms: {storm: 1}", False),
        ("terms: {'max(a, b)': a}", False),
        ("terms: {'min(a, b)': 7}", False),
        ("terms: {need: 1}", False),
        ("rulings: {guess: {status: printed}}", False),
        ("state: {Sky: {type: bool}}", False),
    ],
)
def test_a_flow_stands_on_a_foundation_unless_it_could_change_that(added, is_borne, borne):
    workspace = editor_with({})
    write("rules/flow.yaml", FLOW + added)
    assert_agrees(workspace, "flow.yaml")
    assert ("flow" in borne) == is_borne


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("game.yaml", GAME.replace("need", "goal")),
        ("sub.yaml", SUB_FLOW.replace("max(1, need)", "depth")),
        ("sub.yaml", SUB_FLOW.replace("Is it wet?", "'Is it {depht}?'")),
        ("club.yaml", "format: 1\nextends: game\nsettings: {ford: {type: int, default: 1}}"),
        ("ours.yaml", "format: 1\nextends: flow\nsettings: {goal: {type: int, default: 1}}"),
    ],
)
def test_an_edit_of_another_file_shows_in_the_flow(name, text):
    own = "settings: {depth: {type: int, default: 1, label: Ford, status: printed}}"
    workspace = editor_with({"flow.yaml": FLOW + own, name: FILES.get(name, "format: 1")})
    write("rules/flow.yaml", f"{FLOW}{own}\n# edited")
    assert_agrees(workspace, "flow.yaml")
    write(f"rules/{name}", text)
    assert_agrees(workspace, "flow.yaml")


@pytest.mark.parametrize("section", ["terms", "rulings"])
def test_a_section_that_an_edition_drops_is_gone_from_the_flow_too(section):
    flow = """format: 1
game: game
terms: {goal: 4}
rulings: {torn: {status: printed}}
start: a
nodes:
  a: {question: Hit?, do: [{roll: d6, as: die}], if: die >= goal, ruling: torn, yes: b, no: b}
  b: {end: Over}
"""
    write("rules/game.yaml", "format: 1\nterms: {old: 1}\nrulings: {old: {status: printed}}")
    write("rules/club.yaml", f"format: 1\nextends: game\ndrop: [{section}]")
    write("rules/flow.yaml", flow)
    workspace = editor_of("rules")
    write("rules/flow.yaml", f"{flow}\n# edited")
    assert_agrees(workspace, "flow.yaml")


def test_an_edit_of_a_sheet_shows_in_the_flow():
    workspace = editor_with({})
    for cost in (3, 4):
        write("rules/costs.csv", f"n,cost\n1,{cost}\n")
        list(workspace.check_in_steps(None))
        (table,) = just_checked(workspace.root / "flow.yaml", None, FINDER).rules.tables.values()
        assert table.cells[0][0].value == cost


def test_a_link_that_becomes_a_file_is_another_sub_flow():
    write("elsewhere.yaml", SUB_FLOW)
    workspace = editor_with({})
    Path("rules/sub.yaml").unlink()
    Path("rules/sub.yaml").symlink_to(Path("elsewhere.yaml").resolve())
    write("rules/flow.yaml", f"{FLOW}# edited")
    assert_agrees(workspace, "flow.yaml")
    Path("rules/sub.yaml").unlink()
    write("rules/sub.yaml", SUB_FLOW)
    write("rules/flow.yaml", FLOW)
    assert_agrees(workspace, "flow.yaml")


def test_a_broken_step_in_a_sub_flow_hides_no_error_of_the_flow():
    broken = SUB_FLOW.replace("ruling: guess", "do: [7]")
    flow = FLOW + "terms: {wet: {is: 1, ruling: none}}"
    assert_agrees(editor_with({"sub.yaml": broken, "flow.yaml": flow}), "flow.yaml")


def try_slips(seeds):
    names = ["armageddon.yaml", "handgemenge.yaml", "trampelwuerfe.yaml", "elefant-trampeln.yaml"]
    texts = {name: (PACKS / "armageddon" / name).read_text(encoding="utf-8") for name in names}
    words = sorted(set(re.findall(r"[a-z_]+", " ".join(texts.values()))))
    shutil.copytree(PACKS / "armageddon", "rules", ignore=lambda _, found: set(found) - set(names))
    workspace = editor_of("rules")
    for rng in map(random.Random, seeds):
        name = rng.choice([*names, names[-1], names[-1]])
        new_term = texts[name].replace("\nterms:\n", f"\nterms:\n  {rng.choice(words)}: 1\n")
        write(f"rules/{name}", rng.choice([new_term, mutated(texts[name], rng)]))
        assert_agrees(workspace, names[-1])
        write(f"rules/{name}", texts[name])


def test_slips_in_the_elephant_and_below_it(borne):
    try_slips(range(12))
    assert 3 <= borne.count("elefant-trampeln") < 12


def try_random_flow(seed):
    rng = random.Random(seed)
    (files, _), (donor, _) = worded_sample(seed), worded_sample(seed + 1)
    shared = ["settings", "dice", "tables", "rulings", "modifiers", "terms"]
    for section in {"state", *rng.sample(shared, rng.randint(4, 6))} & files[MAIN].keys():
        entries = files[MAIN].pop(section)
        for game in GAMES:
            files[game][section] = files[game].get(section, {}) | entries
    edit = random_edit(files, donor, rng)
    edited, name = as_house_rule(files, edit) if seed % 2 else (edit.files, MAIN)
    write_files(edited | files, Path(str(seed)))
    workspace = editor_of(str(seed))
    write_files(edited, Path(str(seed)))
    assert_agrees(workspace, name)


def test_edits_of_random_flows(borne):
    for seed in range(16):
        try_random_flow(seed)
    assert borne.count(Path(MAIN).stem) >= 3
