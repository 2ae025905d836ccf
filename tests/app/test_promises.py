"""What the first release promised. Entries here may be added to, but never changed or removed."""

import pytest
from helpers import ROOT, cli
from promises import assert_ids_are_kept, assert_json_keys, assert_options, assert_signature

import trampel
from trampel.web import Catalog, create_app

FROZEN = ROOT / "tests/frozen/1"
SIGNATURES = {
    "load": "flow * game lang",
    "validate": "paths * flow game settings lang",
    "run_examples": "paths * game lang",
    "diff": "old new * old_settings new_settings bounds max_states workers progress",
    "Flow.start": "self state settings * ask",
    "Flow.render": "self format * settings run conditions page",
    "Flow.odds": "self state settings * answers measures best player max_states",
    "Flow.explore": "self settings * bounds max_states workers progress",
    "Run.answer": "self answer *",
    "Run.auto": "self seed *",
}
RULES = "--set --settings --game --lang"
OPTIONS = {
    "list": "--lang --json",
    "run": f"--answers --auto --seed --ask --diagram {RULES} --json",
    "validate": f"--strict --flow {RULES} --json",
    "render": f"-o --output --format --page --conditions {RULES} --json",
    "test": "--game --lang --json",
    "init": "--from",
    "odds": f"--answers --measure --best --for --max-states {RULES} --json",
    "explore": f"--bounds --max-states --workers {RULES} --json",
    "diff": f"--old-set --new-set --bounds --max-states --workers {RULES} --json",
    "serve": f"--port --host {RULES}",
}
ELEPHANT = "elefant-trampeln elefant-gegen-krieger"
FINDING = "file line column severity id message"
KEYS = {
    "list": {"0": "name pack title sub_flow examples"},
    f"run {ELEPHANT} --answers blau-archer-1": {
        "": "status outcome request path removed state answers assumptions steps",
        "request": "kind player options labels text fact dice min max single_dice needs",
        "assumptions 0": "id status text",
        "steps 0": "flow node kind number text answer reason depth quiet",
    },
    "run craps --answers 1": {
        "": "error findings steps",
        "error": "id message file line column",
        "findings 0": FINDING,
    },
    "validate empty.yaml": {"0": FINDING},
    "render craps": {"": "files warnings"},
    "test examples": {"": "passed failed examples edges never_taken", "examples 0": "name flow findings"},
    f"odds {ELEPHANT} --best panic": {
        "": "outcomes never_ends measures picks best assumptions positions",
        "measures panic": "mean values",
        "best": "expression for value player options",
    },
    "explore quadriga-rollen --bounds small": {
        "": "bounds candidates states positions holes never_taken",
        "bounds": "name text",
        "holes 0": "id message file line column count state answers",
        "never_taken 0": "flow node exit target file line column",
    },
    "diff quadriga-rollen quadriga-rollen-swapped --bounds small": {
        "": "changes wording_only bounds states differing examples refusal",
        "changes 0": "kind name wording old new",
        "examples 0": "kind state answers old new",
    },
}


@pytest.mark.parametrize(("name", "promised"), SIGNATURES.items())
def test_signatures(name, promised):
    assert_signature(name, promised)


def test_members():
    flow = trampel.load("quadriga-rollen")
    run, odds, holes = (
        flow.start("wagen-gegen-krieger"),
        flow.odds("wagen-gegen-krieger", best="own_losses"),
        flow.explore(bounds="small"),
    )
    members = [
        (trampel.Flow, flow, "name title outcomes warnings"),
        (trampel.Run, run, "request outcome answers undo text as_dict"),
        (trampel.Request, run.request, "kind player options labels text as_dict"),
        (trampel.Drawing, flow.render(), "data warnings"),
        (trampel.Odds, odds, "outcomes never_ends measures best as_dict"),
        (object, odds.measures["own_losses"], "values mean"),
        (object, odds.best, "value options"),
        (trampel.Exploration, holes, "states holes as_dict"),
        (object, holes.holes[0], "finding state answers count"),
        (trampel.Finding, holes.holes[0].finding, f"{FINDING} as_dict"),
        (trampel.Difference, trampel.diff(flow, flow), "wording_only states differing refusal as_dict"),
        (trampel.TestResults, trampel.run_examples("craps"), "failed as_dict"),
    ]
    for kind, value, names in members:
        assert isinstance(value, kind)
        assert set(names.split()) <= set(dir(value))
    errors = (
        trampel.InputError,
        trampel.AnswerError,
        trampel.RunError,
        trampel.LimitError,
        trampel.DrawingError,
    )
    assert all(issubclass(error, trampel.TrampelError) for error in errors)


@pytest.mark.parametrize(("command", "promised"), OPTIONS.items())
def test_options(command, promised):
    assert_options(command, promised)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "promised"), KEYS.items(), ids=list(KEYS))
def test_json_keys(command, promised):
    assert_json_keys(command, promised)


@pytest.mark.slow
def test_frozen_files_still_work():
    assert [finding for finding in trampel.validate(FROZEN) if finding.severity == "error"] == []
    results = trampel.run_examples(FROZEN).as_dict()
    assert (results["passed"], results["failed"]) == (75, 0)
    assert cli("render", FROZEN / "armageddon").exit_code == 0


@pytest.mark.parametrize(
    "path",
    sorted([*FROZEN.glob("armageddon/*.examples.yaml"), *FROZEN.glob("examples/*.examples.yaml")]),
    ids=lambda path: path.name,
)
def test_the_bundled_packs_keep_their_ids_and_take_the_old_states(path):
    assert_ids_are_kept(path)


def test_a_frozen_link_still_opens():
    response = (
        create_app(Catalog(None)).test_client().get((FROZEN / "link.txt").read_text(encoding="utf-8").strip())
    )
    assert response.status_code == 200
    assert "<li>blau: 2 × Krieger</li>" in response.text
