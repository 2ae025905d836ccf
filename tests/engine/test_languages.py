"""Findings are in the caller's language, and name things as players know them."""

import pytest
from helpers import ELEPHANT, cli, edit, field, figure, load, played, write

import trampel


def messages(flow, state):
    with pytest.raises(trampel.InputError) as caught:
        trampel.load(flow, lang="de").start(state)
    return [finding.message for finding in caught.value.findings]


def test_a_german_field_gets_its_labels():
    write("feld.yaml", "Spieler: rot\nFiguren:\n  - {Art: Kriger, Besitzer: rot, Gutpunkte: 25}\n")
    assert messages("quadriga-trampeln", "feld.yaml") == [
        "„Geschwindigkeit“ fehlt, wird hier aber gebraucht; ergänze die Angabe",
        "'Kriger' gibt es für „Art“ nicht; meinst du 'Krieger'?",
        "„Gutpunkte“: möglich ist höchstens 20, nicht 25",
    ]


def test_without_a_file_the_entry_is_named():
    assert messages("elefant-trampeln", field(ELEPHANT, figure("warrior", gp=25))) == [
        "Eintrag 2 unter „Figuren im Kleinfeld“: „Gutpunkte“: möglich ist höchstens 20, nicht 25"
    ]


BROKEN = "format: 1\nstart: a\nnodes:\n  a: {question: Q, if: 1 + true, yes: b}\n  b: {end: B}\n"


def test_loading_and_validating_speak_german():
    expected = ["die Frage 'a' hat kein `no`", "`true` ist wahr oder falsch, gebraucht wird aber eine Zahl"]
    with pytest.raises(trampel.InputError) as caught:
        load(BROKEN, lang="de")
    for findings in (caught.value.findings, trampel.validate("flow.yaml", lang="de")):
        text = "\n".join(map(str, findings))
        assert all(words in text for words in (*expected, ": Fehler: "))


def test_errors_of_a_run_and_of_an_analysis_speak_german():
    flow = trampel.load("craps", lang="de")
    with pytest.raises(trampel.AnswerError, match="2W6 kann nicht '13' zeigen"):
        flow.start().answer(13)
    with pytest.raises(trampel.AnswerError, match="keine Antwort zum Zurücknehmen"):
        flow.start().undo()
    with pytest.raises(trampel.LimitError, match="über 2 Stellungen"):
        flow.odds(max_states=2)
    (hole,) = trampel.load("quadriga-rollen", lang="de").explore(bounds="small").holes
    assert "als Lücke vermerkt" in hole.finding.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("armageddon.yaml", "of: {type: player}", "of: {type: player"),
        ("elefant-trampeln.yaml", 'number: "2"', 'number: "2'),
    ],
)
def test_a_broken_file_is_not_blamed_on_those_that_use_it(file, right, wrong):
    cli("init", "pack", "--from", "armageddon")
    edit(f"pack/{file}", right, wrong)
    (finding,) = trampel.validate("pack")
    assert (finding.id, finding.file.endswith(file)) == ("yaml-syntax", True)


def test_a_run_gives_its_state_steps_and_losses():
    run = played(
        trampel.load("elefant-trampeln", lang="de"), field(ELEPHANT, figure("warrior", count=3)), [3]
    )
    (loss,) = run.losses
    assert (loss.id, loss.record_list, loss.label) == ("blau-warrior-1", "figures", "Krieger 1 (blau)")
    assert (loss.fields["kind"], "id" in loss.fields) == ("warrior", False)
    assert [record["id"] for record in run.state["figures"]] == ["e1", "blau-warrior-2", "blau-warrior-3"]
    assert [step.answer for step in run.steps if step.kind == "roll"] == ["3"]
    assert run.path[:2] == ["1", "2"]
    assert "capacity" in [assumption.id for assumption in run.assumptions]
