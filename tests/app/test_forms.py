"""The form in which a field is set up: its examples, and what is typed into it."""

import json
from pathlib import Path

import pytest
from helpers import ELEPHANT, cli, edit, field, figure, write
from reader import Reader

from trampel.web import Catalog

FORD = """
    format: 1
    title: Ford
    state:
      depth: {type: int, min: 0, default: 4, label: Depth}
      loads: {type: list, of: int, default: [], label: Loads}
      carts:
        type: list
        default: []
        fields:
          owner: {type: player}
    settings:
      limit: {type: int, default: 4, label: Limit, status: assumed, reason: A guess.}
    checks:
      shallow: {require: depth < 9, message: Too deep.}
    start: cross
    nodes:
      cross: {question: Safe?, if: depth + sum(loads) + len(carts) < limit, yes: over, no: over}
      over: {end: Across}
"""


@pytest.fixture
def reader():
    write("rules/ford.yaml", FORD)
    return Reader(Catalog(Path("rules")))


def example_buttons(reader):
    return [button.text for button in reader.part("examples").all("button")][:-1]


def test_an_example_shows_its_title_or_else_its_name(reader):
    write("rules/a.yaml", "# title (de): Bei <Flut>\n# title (en): At high tide\ndepth: 8\n")
    write("rules/b.yaml", "#Titel: Watt \ndepth: 0\n")
    write("rules/low-tide.yaml", "# Not a title: a remark.\ndepth: 1\n")
    assert example_buttons(reader.open("ford", lang="de")) == ["Bei <Flut>", "Watt", "low tide"]
    assert example_buttons(reader.open("ford", lang="en")) == ["At high tide", "Watt", "low tide"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("slip.yaml", "depth: tief", "takes a whole number, not 'tief'"),
        ("slip.yaml", "depth: 9", "Too deep."),
        ("slip.yaml", "depth: 1\nlods: [1]", "did you mean"),
        ("states/slip.yaml", "dept: 1", "slip.yaml:1:1: error"),
    ],
)
def test_an_example_with_a_mistake_is_named_with_its_line(reader, name, text, cause):
    write(f"rules/{name}", text)
    errors = reader.open("ford").text("example-errors")
    assert "slip.yaml:" in errors and cause in errors
    assert example_buttons(reader) == []


def test_settings_and_the_examples_of_other_flows_are_no_mistakes(reader):
    write("rules/club.yaml", "limit: 5")
    write("rules/lake.yaml", FORD.replace("depth < 9", "depth < 99"))
    write("rules/states/deep.yaml", "depth: 20")
    assert reader.open("ford").part("example-errors") is None
    assert Reader(Catalog(Path("rules/ford.yaml"))).open("ford").part("example-errors") is None


@pytest.mark.slow
@pytest.mark.usefixtures("node", "reader")
def test_publish_tells_of_an_example_that_it_leaves_out():
    write("rules/slip.yaml", "depth: 9")
    result = cli("publish", "rules", "-o", "site")
    assert result.exit_code == 0
    assert "is not offered" in result.stderr and "slip.yaml:1:8: error: Too deep." in result.stderr


@pytest.mark.parametrize("typed", ["17, 18", "17 18", " 17  +18 ", "17,18,"])
def test_numbers_in_a_list_need_no_commas(reader, typed):
    reader.open("ford").fill("Loads", typed).tap("Apply")
    assert reader.data("state") == {"loads": [17, 18]}


@pytest.mark.parametrize("typed", ["1 000", "17; 18", "17 or 18"])
def test_an_unclear_list_is_refused_with_a_word_of_commas(reader, typed):
    reader.open("ford").fill("Loads", typed).tap("Apply")
    assert f"not '{typed}' (put commas between several items)" in reader.text("findings")


def test_a_name_with_a_comma_is_refused_at_once(reader):
    reader.open("ford").fill("Another player", "Lee, Di").tap("Apply")
    assert "without commas, not 'Lee, Di'" in reader.text("findings")
    assert reader.tap("Add").data("state") == {"carts": [{"owner": "a"}]}


def remedies(reader):
    """The words on the controls that the problem line leads to."""
    keys = json.loads(next(reader.part("verdict-bar").all("button")).attributes["data-remedies"])
    controls = [element for element in reader.page.all() if element.attributes.get("data-key") in keys]
    return [(control.parent if control.tag == "input" else control).text for control in controls]


def test_a_problem_leads_to_the_value_that_its_check_reads(reader):
    assert remedies(reader.open("ford", {"depth": 9})) == ["Depth"]


def test_a_problem_leads_to_the_missing_value_or_to_a_list_that_is_too_short(reader):
    edit("rules/ford.yaml", "min: 0, default: 4", "min: 0")
    edit("rules/ford.yaml", "default: []\n", "min: 1\n")
    assert remedies(reader.open("ford", {"carts": []})) == ["Depth"]
    assert remedies(reader.open("ford", {"depth": 1, "carts": []})) == ["Add"]


def test_a_problem_of_one_record_leads_to_that_record_alone():
    state = field(ELEPHANT, figure("warrior", moving=True))
    assert remedies(Reader(Catalog(None)).open("elefant-trampeln", state)) == ["moving in"]
