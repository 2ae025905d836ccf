"""Odds in the terminal, as a CSV file and as plots."""

import csv
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import ROOT, cli, cli_json, load_data, write

from trampel.cli.terminal import progress

ATTACKS = ROOT / "tests/bench/problems/attack-sequence.yaml"
RISK = ("odds", "risk", "--vary", "attackers=1..3")


def rows_of(data, separator=","):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def texts_of(path):
    return ["".join(text.itertext()) for text in ElementTree.parse(path).findall(".//{*}text")]


def test_the_terminal_shows_at_least_and_folds_tiny_ends():
    printed = cli("odds", ATTACKS.with_name("sum.yaml")).stdout
    assert re.search(r"exactly +at least\n  ≤ 46 +0.09 % +100.00 %", printed)
    assert re.search(r"\n  70 +5.18 % +52.59 % +█{24}", printed)
    assert re.search(r"\n  ≥ 94 +0.09 % +0.09 %.*\n$", printed)


def test_a_sweep_is_a_table_a_grid_or_a_list():
    assert re.search(r"\n +2 +36.27 % +63.73 % +0.59\n", cli(*RISK).stdout)
    assert re.search(r"\n +3 +91.64 % +65.60 %\n", cli(*RISK, "--vary", "defenders=1,2").stdout)
    assert [cell["given"] for cell in cli_json(*RISK)] == [{"attackers": count} for count in (1, 2, 3)]


def test_a_refused_cell_is_marked_and_only_a_table_of_refusals_fails():
    partly = cli("odds", "risk", "--vary", "attackers=1,2000")
    assert partly.exit_code == 0
    assert re.search(r"2000 +× \(1\).*\n\n\(1\) .*at most 1000", partly.stdout)
    assert cli("odds", "risk", "--vary", "attackers=2000", "-o", "odds.csv").exit_code == 1
    assert not Path("odds.csv").exists()


@pytest.mark.parametrize(
    ("lang", "separator", "row"),
    [("en", ",", ["1", "0.106095679012"]), ("de", ";", ["1", "0,106095679012"])],
)
def test_a_csv_follows_the_language(lang, separator, row):
    cli(*RISK, "-o", "odds.csv", "--lang", lang)
    assert rows_of(Path("odds.csv").read_bytes(), separator)[1][:2] == row


@pytest.mark.parametrize("lang", ["de", "en"])
def test_no_separator_stands_unquoted_in_a_field(lang):
    load_data({"end": {"end": "Halt; then flee"}})
    for flow in ("craps", "flow.json"):
        cli("odds", flow, "-o", "odds.csv", "--lang", lang)
        for line in Path("odds.csv").read_text(encoding="utf-8-sig").splitlines():
            assert re.sub('"[^"]*"', "", line) in (";;;;", ",,,,")


def test_a_csv_lists_every_number():
    cli("odds", ATTACKS, "-o", "odds.csv")
    heading, _, *rows = rows_of(Path("odds.csv").read_bytes())
    assert heading == ["Of", "Value", "Chance", "at least", "Mean"]
    assert [row[1] for row in rows] == [str(number) for number in range(121)]
    assert rows[0][3:] == ["1", "9.722222222222"]


def flow_with_words(words):
    draw = {"action": "Draw", "do": [{"draw": "words", "as": "word"}], "next": "end"}
    state = {"words": {"type": "list", "of": "text", "default": words}}
    return load_data({"draw": draw, "end": {"end": "End"}}, state=state, vars={"word": {"type": "text"}})


def test_users_text_stays_text():
    risky = [
        "=1+1",
        "+SUM(A1)",
        "-x",
        "@a",
        "1:2",
        "3-5",
        "1/2",
        "007",
        "1e3",
        "Mai 3",
        "3 May",
        "WAHR",
        "5%",
    ]
    risky += ["2024-01-01T10:00:00", "Mon Jan 5 2020"]
    plain = ["2d6", "2 Verluste", "a;b", 'say "no", twice', "Mai", "<b>&", "x #pagebreak()"]
    flow = flow_with_words(risky + plain)
    odds = flow.odds(measures=["word"])
    written = {row[1] for row in rows_of(flow.export(odds).data)[2:]}
    assert written == {f"'{word}" for word in risky} | set(plain)
    assert set(risky + plain) <= set(texts_of(io.BytesIO(flow.export(odds, "svg").data)))


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (("odds", ATTACKS), {"answer, mean 9.72", "exactly", "at least", "100 %"}),
        (RISK, {"Attacking armies", "The attacker wins", "Attacking armies left, mean"}),
        ((*RISK, "--vary", "defenders=1,2", "--lang", "de"), {"91,64 %", "Der Angreifer siegt"}),
    ],
)
def test_plots(words, shown):
    for name in ("plot.svg", "plot.png", "plot.pdf"):
        assert cli(*words, "-o", name).exit_code == 0
    assert shown <= set(texts_of("plot.svg"))
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    assert Path("plot.pdf").read_bytes().startswith(b"%PDF")


def test_a_file_and_a_plot_say_what_is_assumed():
    for name in ("odds.csv", "odds.svg"):
        cli("odds", "elefant-trampeln", "elefant-gegen-krieger", "--vary", "capacity=4,5", "-o", name)
        assert "what the print does not say" in Path(name).read_text(encoding="utf-8")


def test_outputs_that_cannot_be_written_are_refused_before_the_work():
    assert "csv, svg, png or pdf" in cli(*RISK, "-o", "odds.xlsx").stderr
    assert "one or two" in cli(*RISK, "--vary", "a=1", "--vary", "b=1", "-o", "odds.png").stderr
    assert "twice" in cli(*RISK, "--vary", "attackers=5").stderr


def test_a_table_of_the_rules_is_not_overwritten():
    write("luck.csv", "Roll;Luck\n1-6;1\n")
    load_data({"end": {"end": "{luck(1)}"}}, tables={"luck": {"file": "luck.csv"}})
    assert cli("odds", "flow.json", "-o", "luck.csv").exit_code == 1
    assert Path("luck.csv").read_text(encoding="utf-8") == "Roll;Luck\n1-6;1\n"


def test_only_long_work_shows_progress(monkeypatch):
    assert cli("odds", "craps").stderr == ""
    monkeypatch.setattr(progress, "_SECONDS_OF_SILENCE", -1)
    assert cli(*RISK).stderr == "Working: 0 of 3\n"


def test_a_chance_that_is_not_worked_out_is_no_zero():
    roll = {"question": "Again?", "do": [{"roll": "d6", "as": "die"}, {"set": {"gold": "gold + die - 3"}}]}
    nodes = {"roll": roll | {"if": "die < stop", "yes": "roll", "no": "end"}, "end": {"end": "End"}}
    load_data(nodes, state={"stop": {"type": "int"}, "gold": {"type": "int", "default": 0}})
    printed = cli("odds", "flow.json", "--vary", "stop=1,6", "--measure", "gold > 0").stdout
    assert re.search(r"1 +100.00 % +50.00 %\n +6 +100.00 % +–\n\n– stands for", printed)


def test_a_measure_without_values_says_why():
    roll = {"question": "Again?", "do": [{"roll": "d6", "as": "die"}, {"set": {"gold": "gold + die - 3"}}]}
    nodes = {"roll": roll | {"if": "die < stop", "yes": "roll", "no": "end"}, "end": {"end": "End"}}
    load_data(nodes, state={"stop": {"type": "int"}, "gold": {"type": "int", "default": 0}})
    asking = ("odds", "flow.json", "--measure", "gold", "--with")
    assert "both up and down" in cli(*asking, "stop=6", "-o", "gold.svg").stdout
    assert "both up and down" in " ".join(texts_of("gold.svg"))
    assert "nothing to measure" in cli(*asking, "stop=7").stdout


def test_outcomes_keep_the_order_of_the_flow_whichever_comes_about_first():
    decide = {"question": "Enough?", "if": "men > 1", "yes": "win", "no": "lose"}
    load_data(
        {"decide": decide, "win": {"end": "Win"}, "lose": {"end": "Lose"}}, state={"men": {"type": "int"}}
    )
    assert re.search("men +Win +Lose", cli("odds", "flow.json", "--vary", "men=1,2").stdout)


def test_no_word_along_an_axis_is_left_out():
    grounds = [f"a rather long name of a ground, number {number}" for number in "abcdefghijkl"]
    flow = load_data({"end": {"end": "End"}}, state={"ground": {"type": "text"}})
    texts = texts_of(io.BytesIO(flow.export(flow.sweep({"ground": [*grounds, "a\x01"]}), "svg").data))
    assert " ".join(texts).count("rather") == len(grounds)
