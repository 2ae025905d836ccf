"""`extends`."""

import pytest
from helpers import ELEPHANT, field, figure, load, played, write

import trampel

CROWD = field(ELEPHANT, figure("warrior", count=3))
HEAD = "format: 1\nextends: elefant-trampeln\n"


def assumed(run):
    return {found["id"] for found in run.as_dict()["assumptions"]}


def test_a_term_and_a_setting_reach_into_sub_flows():
    flow = load(HEAD + "terms:\n  animal_gp: 0\nsettings:\n  kill_base: {default: 5}\n")
    run = played(flow, CROWD, [5])
    assert run.as_dict()["removed"] == ["e1"]
    assert [found.id for found in run.assumptions if found.status == "house"] == ["kill_base"]


def test_what_a_house_rule_changes_never_passes_for_print():
    flow = load(HEAD + "settings:\n  elephant_gp: {default: 7}\nterms:\n  overcrowded: room(ground) > 3\n")
    assert "elephant_gp" in assumed(played(flow, CROWD, [3]))
    assert flow.start(CROWD).assumptions[0].status == "house"
    assert b">H1<" in flow.render().data
    reworded = load(HEAD + "nodes:\n  crowded: {question: Too full?}\n").start(CROWD)
    assert "4. Too full? Yes" in reworded.text()
    assert not any(id.startswith("house-rule") for id in assumed(reworded))


def test_keys_merge_drop_or_give_way_to_another_kind():
    assert load(HEAD + "nodes:\n  blocked: {drop: [if]}\n").start(CROWD).request.kind == "question"
    flow = load(HEAD + "nodes:\n  any_gear: {end: Stop}\n")
    assert (flow.start(CROWD).outcome, flow.warnings) == ("any_gear", [])
    with pytest.raises(trampel.InputError, match=r"flow.yaml:4:13.*'next' does not belong"):
        load(HEAD + "nodes:\n  blocked: {next: crowded}\n")


def test_a_misspelt_override_is_reported():
    path = write(
        "flow.yaml", HEAD + "terms:\n  overcrowdd: room(ground) > 3\nnodes:\n  crowdd: {yes: finished}\n"
    )
    assert [(f.id, f.line) for f in trampel.validate(path)] == [("unknown-name", 4), ("missing-key", 6)]


def test_house_rules_stack():
    write("game.yaml", "format: 1\nextends: armageddon\nsettings:\n  capacity: {default: 5}\n")
    write("base.yaml", HEAD + "game: game\n")
    assert load("format: 1\nextends: base\n").start(CROWD).outcome == "not_needed"
    assert trampel.validate(".") == []


def test_only_a_house_rule_may_redefine_a_name():
    with pytest.raises(trampel.InputError, match="also defined at"):
        load("format: 1\ngame: armageddon\nterms:\n  overcrowded: true\nstart: a\nnodes:\n  a: {end: A}\n")


def kinds(lines):
    return f"state:\n  figures:\n    fields:\n      kind:\n        values:\n          {lines}\n"


GIANT = kinds("giant: {label: Riese, role: warrior, room: 3}")


def test_a_kind_is_added_in_a_line_to_a_game_or_to_a_flow():
    game = write("game.yaml", f"format: 1\nextends: armageddon\n{GIANT}")
    for flow in (trampel.load("elefant-trampeln", game=game), load(HEAD + GIANT)):
        run = played(flow, field(ELEPHANT, figure("Riese")), [3])
        assert [loss.id for loss in run.losses] == ["blau-giant-1"]
        assert run.assumptions[0].status == "house"
        assert flow.start(CROWD).assumptions[0].status != "house"


def test_a_changed_attribute_loses_its_old_ruling_and_keeps_the_rest():
    flow = load(HEAD + kinds("elephant: {room: 1}"))
    run = flow.start(field(ELEPHANT | {"kind": "Elefant"}, figure("warrior", count=3)))
    assert run.outcome == "not_needed"
    assert (run.assumptions[0].status, "room-inferred" in assumed(run)) == ("house", False)
