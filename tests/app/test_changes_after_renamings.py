"""The editor lists a renaming once, and beside it only what else has changed."""

import json
import random
import shutil
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import pytest
from helpers import PACKS, write

from trampel.editor.desk import Desk
from trampel.engine.api import InputError
from trampel.engine.api.assistance import Place, SymbolIndex, Workspace, rename
from trampel.packs import FINDER

FIGHT = """format: 1
state:
  troop: {type: enum, values: [levy, guard], default: levy}
  foe: {type: enum, values: [levy, ogre], default: ogre}
settings:
  need: {type: int, default: 5, status: printed}
  easy: {type: int, default: 2, status: printed}
terms:
  at_least(number): die >= number
measures: {thrown: die}
start: strike
nodes:
  strike:
    question: Does the guard win?
    do: [{roll: d6, as: die}]
    if: at_least(easy if troop == guard or foe == levy else need)
    yes: won
    no: lost
  won: {end: Won}
  lost: {end: Lost}
"""
SAME_CHANCES = "Each outcome keeps its chance."


class Editor:
    """Renames through the language server's function, and keeps the list of renamings as the page does."""

    def __init__(self, name="fight.yaml"):
        self.root = Path("rules").resolve()
        self.path = self.root / name
        self.desk = Desk(self.root)
        self.workspace = Workspace(self.root, FINDER, "en")
        self.renamings = []

    @property
    def text(self):
        return "\n".join(self.workspace.finder.read(self.path).lines)

    def replace(self, old, new):
        assert old in self.text
        edited = {self.path: self.text.replace(old, new).encode()}
        self.workspace.set_buffers({**self.workspace.finder.buffers, **edited})

    def rename_at(self, place, old, new):
        self.workspace = self.workspace.edited(rename(self.workspace, place, new))
        self.renamings.append([old, new])

    def rename(self, old, new):
        """Renames the first thing that is called so."""
        *lines, start = self.text[: self.text.index(old)].split("\n")
        self.rename_at(Place(self.path, len(lines) + 1, len(start) + 1, len(start) + 1), old, new)

    def changes(self, flow=True, **state):
        """Returns the reason and the rows under each title."""
        drafts = {
            path.relative_to(self.root).as_posix(): data.decode()
            for path, data in self.workspace.finder.buffers.items()
        }
        url = f"/flow/draft?{urlencode({'state': json.dumps(state)})}"
        arguments = {"flow": self.path.as_posix() if flow else None, "url": url, "renamings": self.renamings}
        arguments["since_save"] = len(self.renamings)
        request = {"job": "changes", "arguments": arguments, "drafts": drafts, "lang": "en"}
        groups = json.loads(self.desk.answer(json.dumps(request)))["groups"]
        return {title: (reason, [tuple(row[:3]) for row in rows]) for title, reason, rows in groups}


@pytest.fixture
def editor():
    write("rules/fight.yaml", FIGHT)
    return Editor()


def assert_only_renamed(groups, *names):
    (title, (_, rows)), (title_of_chances, (verdict, chances)) = groups.items()
    assert title_of_chances.endswith(": fight")
    assert (title, sorted(row[1:] for row in rows)) == ("Renamed", sorted(names))
    assert (verdict.endswith(SAME_CHANCES), "Only" in verdict, chances) == (True, False, [])


@pytest.mark.parametrize(
    "name", ["troop", "levy", "guard", "need", "at_least", "thrown", "die", "strike", "won"]
)
def test_a_renaming_is_one_row(editor, name):
    editor.rename(name, "other")
    assert_only_renamed(editor.changes(), (name, "other"))


def test_a_change_inside_a_renamed_box_is_shown(editor):
    editor.rename("strike", "blow")
    editor.rename("troop", "unit")
    editor.replace("roll: d6", "roll: d8")
    _, (_, [(subject, before, now)]), (state, chances) = editor.changes(unit="guard").values()
    assert ("Does the guard win?" in subject, "d6" in before, "d8" in now) == (True, True, True)
    assert state == "unit: guard; foe: ogre"
    assert ("Won", "83.33 %", "87.50 %") in chances


def test_a_name_that_is_used_again_changes_no_chance(editor):
    editor.rename("guard", "elite")
    editor.rename("levy", "guard")
    assert_only_renamed(editor.changes(troop="guard"), ("guard", "elite"), ("levy", "guard"))


def test_a_name_on_the_way_is_not_listed(editor):
    for old, new in [("need", "goal"), ("goal", "hard"), ("easy", "goal")]:
        editor.rename(old, new)
    assert_only_renamed(editor.changes(), ("need", "hard"), ("easy", "goal"))


def test_an_undone_renaming_is_not_listed(editor):
    editor.rename("need", "goal")
    assert_only_renamed(editor.changes(), ("need", "goal"))
    editor.replace("goal", "need")
    assert editor.changes() == {}
    editor.rename("easy", "goal")
    assert_only_renamed(editor.changes(), ("easy", "goal"))


def test_a_saved_renaming_is_not_listed(editor):
    editor.rename("need", "goal")
    editor.changes()
    write(editor.path, editor.text)
    editor.rename("easy", "need")
    assert_only_renamed(editor.changes(), ("easy", "need"))


def test_the_renaming_of_something_else_hides_no_change(editor):
    editor.renamings.append(["need", "easy"])
    editor.replace("else need", "else easy")
    assert "Renamed" not in (groups := editor.changes())
    assert ("Won", "33.33 %", "83.33 %") in [row for _, rows in groups.values() for row in rows]


def test_a_new_name_that_the_saved_rules_use_otherwise_leaves_them_as_they_are(editor):
    editor.replace("easy if", "2 if")
    editor.replace("  easy: {type: int, default: 2, status: printed}\n", "")
    editor.rename("die", "easy")
    *_, (verdict, _) = editor.changes().values()
    assert verdict.endswith(SAME_CHANCES)


def test_a_new_name_that_would_break_the_saved_rules_hides_no_change(editor):
    editor.replace("terms:\n  at_least(number): die >= number\n", "")
    editor.replace("at_least(", "die >= (")
    editor.replace("roll: d6", "roll: d8")
    editor.rename("need", "at_least")
    assert ("Won", "33.33 %", "50.00 %") in [row for _, rows in editor.changes().values() for row in rows]


def test_a_name_that_is_part_of_an_id_in_the_saved_rules_stays_there():
    team = """format: 1
state:
  team: {type: list, fields: {kind: {type: enum, values: [horse, ox]}}, default: [{kind: horse}, {kind: ox}]}
start: hit
nodes:
  hit: {question: Lead?, do: [{draw: team, as: victim}], if: "victim.id == 'horse-1'", yes: lead, no: other}
  lead: {end: Lead}
  other: {end: Other}
"""
    write("rules/fight.yaml", team)
    editor = Editor()
    editor.replace("victim.id == 'horse-1'", "victim.kind == horse")
    editor.rename("horse", "steed")
    *_, (verdict, _) = editor.changes().values()
    assert verdict.endswith(SAME_CHANCES)


def test_two_ends_that_swap_their_ids_keep_their_chances(editor):
    for old, new in [("won", "third"), ("lost", "won"), ("third", "lost")]:
        editor.rename(old, new)
    *_, (verdict, _) = editor.changes().values()
    assert verdict.endswith(SAME_CHANCES)


def test_a_word_that_has_changed_its_meaning_is_not_compared_with_itself(editor):
    for old, new in [("levy", "third"), ("guard", "levy"), ("third", "guard")]:
        editor.rename(old, new)
    *_, (verdict, chances) = editor.changes(troop="guard").values()
    assert ("'guard' may mean something else" in verdict, chances) == (True, [])


def test_a_name_that_is_taken_back_is_compared(editor):
    editor.rename("guard", "elite")
    editor.rename("elite", "guard")
    editor.replace("roll: d6", "roll: d8")
    *_, (_, chances) = editor.changes(troop="guard").values()
    assert ("Won", "83.33 %", "87.50 %") in chances


def test_a_changed_default_is_named_for_each_side(editor):
    editor.replace("default: levy", "default: guard")
    *_, (state, _) = editor.changes().values()
    assert state == "foe: ogre. Only before: troop: levy. Only now: troop: guard"


@pytest.mark.slow
@pytest.mark.parametrize("pack", ["armageddon", "examples"])
def test_any_renamings_in_a_pack_are_its_only_changes(pack):
    shutil.copytree(PACKS / pack, "rules", ignore=shutil.ignore_patterns("*.examples.*", "states"))
    editor, chance = Editor(), random.Random(1)
    while len(editor.renamings) < 6:
        definitions = SymbolIndex(editor.workspace.check().names).definitions
        place, definition = chance.choice(sorted(definitions.items()))
        with suppress(InputError):
            editor.rename_at(place, definition.name, f"name_{len(editor.renamings)}")
    ((title, (_, rows)),) = editor.changes(flow=False).items()
    assert (title, sorted(list(row[1:]) for row in rows)) == ("Renamed", sorted(editor.renamings))
