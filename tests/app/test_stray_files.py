"""Files that Notepad has misnamed are pointed out, and other programs' files fail nothing."""

import pytest
from helpers import cli, write

import trampel

FLOW = """\
format: 1
state:
  depth: {type: int, default: 1}
start: q
nodes:
  q: {question: Deep?, if: depth > 1, yes: e, no: e}
  e: {end: Across}
"""
EXAMPLES = "format: 1\nexamples:\n  - {name: One, state: deep, expect: {outcome: e}}\n"
FOREIGN = {
    "mkdocs.yml": "site_name: Club\nmarkdown_extensions:\n  - emoji:\n      index: !!python/name:a.b\n",
    "compose.yaml": "version: '3'\nx-base: &base {image: a}\nservices:\n  web:\n    <<: *base\n",
    "_quarto.yml": "title: Club\nformat: html\nproject: {type: book}\n",
    "tsconfig.json": '{"extends": "@tsconfig/node20", "compilerOptions": {}}',
    "package.json": '{"name": "club", "version": "1.0.0"}',
    "playbook.yml": "- hosts: all\n",
    "pods.yaml": "kind: Pod\n---\nkind: Service\n",
}


@pytest.mark.parametrize(
    ("misnamed", "words"),
    [
        ("furt.yaml", ["run", "furt.yaml"]),
        ("furt.yaml", ["validate", "furt"]),
        ("deep.yaml", ["odds", "flow.yaml", "deep.yaml"]),
        ("club.yaml", ["run", "flow.yaml", "--game", "club.yaml"]),
        ("club.yaml", ["run", "flow.yaml", "--settings", "club.yaml"]),
        ("base.yaml", ["run", "house.yaml"]),
        ("cells.csv", ["run", "table.yaml"]),
        ("states/deep.yaml", ["test", "flow.yaml"]),
        ("house.examples.yaml", ["test", "house.yaml"]),
        ("chart.mmd", ["import", "chart.mmd"]),
        ("rules/furt.yaml", ["render", "rules", "-o", "out.pdf"]),
        ("rules/furt.yaml", ["serve", "rules"]),
        ("rules/furt.yaml", ["validate", "--strict", "rules", "flow.yaml"]),
    ],
    ids=str,
)
def test_a_file_with_txt_at_its_end_is_named(misnamed, words):
    write("flow.yaml", FLOW)
    write("flow.examples.yaml", EXAMPLES)
    write("house.yaml", "format: 1\nextends: base\n")
    write("table.yaml", FLOW + "tables:\n  t: {file: cells.csv}\n")
    write(f"{misnamed}.txt", FLOW)
    result = cli(*words)
    assert result.exit_code
    assert f"'{misnamed}.txt' was saved with `.txt` at its end" in " ".join(result.output.split())


def test_other_programs_files_are_listed_and_fail_nothing():
    write("flow.yaml", FLOW)
    for name, text in FOREIGN.items():
        write(name, text)
    result = cli("validate", "--strict", ".")
    assert result.exit_code == 0
    assert all(name in result.stdout for name in FOREIGN)
    assert result.stdout.endswith("No problems.\n")
    assert cli("render", ".", "--format", "svg", "-o", "out/").exit_code == 0


@pytest.mark.parametrize("name", [".pre-commit-config.yaml", ".github/dependabot.yml"])
def test_a_hidden_file_may_be_named(name):
    write(name, "repos:\n  - repo: local\n")
    result = cli("validate", "--strict", name)
    assert (result.exit_code, result.stdout.startswith("Not checked")) == (0, True)


def test_a_file_that_is_named_must_be_ours():
    assert [finding.id for finding in trampel.validate(write("deep.yaml", "tiefe: 2\n"))] == ["wrong-kind"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", FLOW.replace("format: 1\n", "")),
        ("a.yaml", "Format: 1\nAnfang: a\nKnoten: {a: {Ende: E}}\n"),
        ("a.yaml", "strat: a\nnode: {a: {end: E}}\n"),
        ("a.yaml", "extends: flow\nKnoten: {}\n"),
        ("a.yaml", "dept: 2\n"),
        ("a.yaml", "depth: !2\n"),
        ("a.yaml", "depth: [2\n"),
        ("a.examples.yaml", "Beispiele: []\n"),
        ("states/a.yaml", "tiefe: 2\n"),
        (".a.yaml", FLOW.replace("yes: e", "yes: f")),
    ],
)
def test_a_file_of_ours_with_a_slip_fails(name, text):
    write("flow.yaml", FLOW)
    write(name, text)
    result = cli("validate", name if name.startswith(".") else ".")
    assert result.exit_code
    assert f"{name}:" in result.stdout
