"""`--with`, and being asked for the values that a state lacks."""

import pytest
from helpers import at_a_terminal, cli, cli_json, write

import trampel

FORD = """
    format: 1
    state:
      load: {type: int, min: 0, max: 9, label: {de: Last, en: Load}}
      river: {type: enum, values: {low: {label: seicht}, high: }}
      unused: {type: int}
    accept: {unused: A test.}
    start: a
    nodes:
      a:
        question: Across?
        do: [{roll: d6, as: total}]
        if: total > load and river == 'low'
        yes: across
        no: wait
      across: {end: Across}
      wait: {end: Wait}
"""


@pytest.fixture(autouse=True)
def ford(own_folder):
    write("ford.yaml", FORD)
    write("cart.yaml", "Last: 5\nriver: low\n")


def test_values_go_over_the_state_file_however_it_spells_them():
    assert cli_json("odds", "ford.yaml", "cart.yaml", "--with", "load=2")["outcomes"]["across"] == "2/3"
    run = cli_json("run", "ford.yaml", "--with", "LAST=2", "--with", "river=seicht", "--answers", "3")
    assert (run["outcome"], run["state"]) == ("across", {"load": 2, "river": "low"})
    assert trampel.load("ford.yaml").start("cart.yaml", values={"load": 0}).state["load"] == 0


def test_the_command_to_go_on_with_keeps_them():
    assert (
        "cart.yaml --with load=2 --answers" in cli("run", "ford.yaml", "cart.yaml", "--with", "load=2").stdout
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ford.yaml cart.yaml --with load=10", "at most 9"),
        ("ford.yaml cart.yaml --with laod=1", "did you mean"),
        ("ford.yaml cart.yaml --set load=1", "give it with --with"),
        ("quadriga-rollen wagen-gegen-krieger --with capacity=5", "change it with --set"),
    ],
)
def test_slips(words, message):
    result = cli("run", *words.split())
    assert (result.exit_code, message in result.output) == (1, True), result.output


@pytest.mark.slow
def test_a_terminal_asks_for_what_is_needed_until_it_fits():
    done = at_a_terminal(["ford.yaml", "--lang", "de"], "12\n\n2\nseicht\n6\n")
    assert done.stdout.count("» Last?") == 3
    assert "[0 bis 9]" in done.stdout
    assert "[seicht oder high]" in done.stdout
    assert "unused" not in done.stdout
    assert (done.returncode, "Ergebnis: Across" in done.stdout) == (0, True)


@pytest.mark.slow
def test_with_no_answer_it_is_an_error_as_without_a_terminal():
    done = at_a_terminal(["ford.yaml"], "2\n\x04")
    assert (done.returncode, "`river` is missing" in done.stderr) == (1, True)
