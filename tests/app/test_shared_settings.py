"""Settings that are given once for several charts."""

from pathlib import Path

import pytest
from helpers import cli, edit, write

from trampel import InputError
from trampel.web import Catalog

FLOW = 'format: 1\nsettings:\n{settings}start: done\nnodes:\n  done: {{end: "Pay {{a}}"}}\n'
A = "  a: {type: int, default: 0, max: 9, label: Gebühr, status: printed}\n"
B = "  b: {type: int, default: 0, status: printed}\n"


@pytest.fixture(autouse=True)
def rules(own_folder):
    write("rules/one.yaml", FLOW.format(settings=A))
    write("rules/both.yaml", FLOW.format(settings=A.replace("9", "20") + B))


@pytest.mark.parametrize("layers", [[{"a": 7, "b": 2}], [{"b": 2, "a": 1}, {"gebuehr": 7}], ["club.yaml"]])
def test_each_chart_of_a_page_takes_the_settings_that_it_has(layers):
    write("club.yaml", "A: 7\nb: 2\n")
    served = Catalog(Path("rules"), settings=layers).registry().served
    assert served["one"].first_settings == {"a": 7}
    assert served["both"].first_settings == {"a": 7, "b": 2}


def test_each_drawn_chart_takes_the_settings_that_it_has():
    assert cli("render", "rules", "--set", "a=7", "--set", "b=2").exit_code == 0
    assert all("Pay 7" in Path(name).read_text(encoding="utf-8") for name in ("one.svg", "both.svg"))


@pytest.mark.parametrize("command", ["publish rules -o site", "render rules"])
@pytest.mark.parametrize(("setting", "named"), [("c=1", "'c'"), ("a=15", "15")])
def test_a_setting_that_no_chart_has_or_that_one_refuses_is_an_error(command, setting, named):
    result = cli(*command.split(), "--set", "b=2", "--set", setting)
    assert (result.exit_code, named in result.stderr) == (1, True)


def test_an_unknown_setting_in_a_file_is_reported_with_its_line():
    with pytest.raises(InputError) as raised:
        Catalog(Path("rules"), settings=[write("club.yaml", "a: 7\nc: 2\n")])
    assert [finding.line for finding in raised.value.findings] == [2]


def test_a_chart_that_is_edited_to_refuse_a_setting_shows_why():
    catalog = Catalog(Path("rules"), settings=[{"a": 7}])
    edit("rules/one.yaml", "max: 9", "max: 5")
    assert "7" in catalog.flows()["one"].errors[0].message
