"""What release 1.1 added to the promises. Entries here may be added to, but never changed or removed."""

import re
from html import unescape

import pytest
from browsers import Chromium
from helpers import ROOT, cli, write
from phone import PhoneOnASite
from promises import assert_ids_are_kept, assert_json_keys, assert_options, assert_signature
from reader import Reader

import trampel
from trampel.web import Catalog, create_app

FROZEN = ROOT / "tests/frozen/2"
QUESTION = "answers measures best player max_states max_seconds values progress"
SIGNATURES = {
    "load": "flow * to_draw",
    "booklet": "flows * settings conditions page landscape",
    "interview": "flows * settings conditions",
    "import_chart": "file * lang",
    "publish": "folder path * settings game lang runtime",
    "Flow.start": "self state settings * values",
    "Flow.render": "self format * landscape",
    "Flow.odds": f"self state settings * {QUESTION}",
    "Flow.sweep": f"self vary state settings * {QUESTION} workers",
    "Flow.export": "self odds format *",
}
OPTIONS = {
    "run": "--with --assumptions",
    "render": "--landscape --portrait",
    "import": "-o --output --lang --json",
    "odds": "--with --vary -o --output --workers --assumptions --max-seconds",
    "serve": "--allow-host",
    "publish": "-o --output --runtime --set --settings --game --lang --json",
}
KEYS = {
    "run craps": {"request": "takes faces"},
    "run omen-cards --seed 1": {"steps 6": "answer_label"},
    "odds risk --vary attackers=1,-1": {"0": "given outcomes measures", "1": "given error"},
    "explore craps": {"": "all_orders"},
    "diff craps craps": {"": "all_orders"},
}


@pytest.mark.parametrize(("name", "promised"), SIGNATURES.items())
def test_signatures(name, promised):
    assert_signature(name, promised)


@pytest.mark.parametrize(("command", "promised"), OPTIONS.items())
def test_options(command, promised):
    assert_options(command, promised)


@pytest.mark.parametrize(("command", "promised"), KEYS.items(), ids=list(KEYS))
def test_json_keys(command, promised):
    assert_json_keys(command, promised)


def test_members():
    flow = trampel.load("elefant-trampeln")
    run = flow.start("elefant-gegen-krieger")
    run.answer("blau-archer-1")
    roll = run.request.roll
    run.answer(3)
    sweep = flow.sweep({"capacity": [4]}, "elefant-gegen-krieger")
    imported = trampel.import_chart(write("chart.mmd", "flowchart TD\n  A --> B\n"))
    members = [
        (trampel.Run, run, "state path steps losses assumptions"),
        (
            trampel.TraceStep,
            run.steps[0],
            "flow node kind number text answer reason depth quiet answer_label",
        ),
        (trampel.Loss, run.losses[0], "id record_list label fields"),
        (trampel.Assumption, run.assumptions[0], "id status text"),
        (trampel.Request, run.request, "offers is_fact roll"),
        (object, roll, "dice lowest highest needs_each_die takes hints"),
        (trampel.Sweep, sweep, "cells as_list"),
        (object, sweep.cells[0], "given odds error"),
        (object, sweep.cells[0].odds.measures["own_losses"], "at_least rest"),
        (trampel.ImportedFlow, imported, "text warnings"),
    ]
    for kind, value, names in members:
        assert isinstance(value, kind)
        assert set(names.split()) <= set(dir(value))


def test_frozen_files_still_work():
    assert [finding for finding in trampel.validate(FROZEN) if finding.severity == "error"] == []
    results = trampel.run_examples(FROZEN).as_dict()
    assert (results["passed"], results["failed"]) == (92, 0)
    assert trampel.run_examples(FROZEN / "own", game=FROZEN / "own/club.yaml").as_dict()["passed"] == 2
    assert cli("render", FROZEN / "own", "-o", "own.html").exit_code == 0


def test_the_bundled_packs_keep_their_ids():
    for path in [*FROZEN.glob("armageddon/*.examples.yaml"), *FROZEN.glob("examples/*.examples.yaml")]:
        assert_ids_are_kept(path)


def frozen_link():
    return (FROZEN / "link.txt").read_text(encoding="utf-8").strip()


@pytest.mark.slow
def test_a_frozen_link_still_opens_with_its_evening():
    page = create_app(Catalog(None)).test_client().get(frozen_link())
    assert page.status_code == 200
    assert "<li>blau: 2 × Krieger</li>" in page.text
    home = (
        create_app(Catalog(None)).test_client().get(unescape(re.search(r'data-home="([^"]*)"', page.text)[1]))
    )
    assert "ein Spiel in „Craps" in home.text


def test_a_frozen_link_still_opens_on_a_site(page, bundled_site_url):
    page.goto(f"{bundled_site_url}/#{frozen_link()}")
    PhoneOnASite(Chromium(page), bundled_site_url).wait_for("#losses", "blau: 2 × Krieger")


def test_a_saved_field_comes_back_with_its_settings():
    saved = (FROZEN / "armageddon/states/saved.yaml").read_text(encoding="utf-8")
    reader = Reader(Catalog(None)).open("elefant-trampeln").load(saved)
    assert (reader.data("settings"), len(reader.data("state")["figures"])) == ({"stand_base": 11}, 4)
