"""Each check, with its id and place. `§` marks where the one finding must point."""

import re

import pytest
from helpers import ROOT, marked, write

import trampel

STATE = """\
state:
  n: {type: int, min: 0, max: 9}
  pets:
    type: list
    fields:
      kind: {type: enum, values: [cat, dog]}
"""
END = "  done: {end: Done}\n"
USE = "  use: {question: Any?, if: any(pets) and n > 1, yes: done, no: done}\n"


def chart(nodes, top=""):
    return f"format: 1\n{top}start: a\nnodes:\n{nodes}{END}"


def asking(condition, top=""):
    return chart(
        f"  a:\n    question: Q?\n    if: {condition}\n    yes: use\n    no: use\n{USE}", STATE + top
    )


def doing(steps, top=""):
    return chart(f"  a:\n    action: A\n    do:\n      - {steps}\n    next: use\n{USE}", STATE + top)


def saying(line):
    return chart(f"  a:\n    {line}\n    next: done\n")


PLAIN = "  a: {action: A, next: done}\n"
FLOWS = [
    ("wrong-kind", "§", "empty"),
    ("wrong-kind", "§- a\n- b\n", "no flow"),
    ("format-version", "format: §2\nstart: a\nnodes: {}\n", "update trampel"),
    ("overlap", chart("  a: {question: Q, answers: {1-3: done, §3+: done}}\n"), "both take 3"),
    ("key-gap", chart(f"  a: {{question: Q, value: n, §answers: {{0-7: use}}}}\n{USE}", STATE), "takes 8–9"),
    ("ragged-table", asking("t(n) > 1", "tables:\n  t:\n    grid: |\n      N;V\n      §0+;1;2\n"), "3 cells"),
    (
        "looks-like-date",
        asking(
            "t(n) == 'a'",
            "tables:\n  t:\n    of: text\n    grid: |\n      N;V\n      0;a\n      1+;§3. Mai\n",
        ),
        "date",
    ),
    ("many-sides", doing("roll: §1d666"), "then a d66"),
    ("looks-like-range", asking("n in [§3 - 5, 6]"), "write 3..5"),
    ("limit", saying("action: §" + "x" * 2001), "2,000"),
    ("limit", "a: " + "[" * 31 + "§[" + "]" * 32, "32 deep"),
    ("limit", doing("roll: §101d6"), "100 dice"),
    ("control-character", saying("action: a§\x07b"), "U+0007"),
    ("control-character", saying('action: §"a\\x01b"'), "U+0001"),
    ("indentation", "format: 1\nnodes:\n§\ta: {end: A}\n", "tab"),
    ("indentation", "format: 1\nnodes:\n §\xa0a: {end: A}\n", "no-break space"),
    ("yaml-syntax", saying("action: §Achtung: Feind nah"), '"Achtung: Feind nah"'),
    ("yaml-syntax", saying('action: §"Halt" rufen'), "quotes"),
    ("yaml-syntax", saying('action: §"Halt rufen'), "never closed"),
    ("yaml-syntax", asking("§'dog' in [p.kind for p in pets]"), "put all of it in quotes"),
    (
        "yaml-syntax",
        chart("  a: §{question: Q, if: 3 in [3, 4], yes: done, no: done}\n"),
        "without the braces",
    ),
    ("yaml-syntax", chart("  a:\n    action: A\n   §next: done\n"), "indentation"),
    ("yaml-syntax", "§```yaml\n" + chart(PLAIN), "delete this line"),
    ("yaml-feature", asking("§! n"), "`not`"),
    ("yaml-feature", saying("action: §&Co zieht"), "quotes"),
    ("yaml-feature", saying("action: §*Stern"), "terms"),
    ("yaml-feature", saying("action: A\n    §<<: {number: 1}"), "terms"),
    ("cut-comma", chart("  a: {action: Wenn ja, §ziehe, next: done}\n"), "`action`"),
    ("cut-comma", doing("set: {n: min(n, §3)}"), "`n`"),
    ("cut-comment", saying("action: Ziehe Karte §#3"), "'Ziehe Karte'"),
    ("duplicate-key", chart(PLAIN + "  §a: {end: B}\n"), "line 4"),
    ("duplicate-key", chart("  a: {question: Q, yes: done, §Ja: done, no: done}\n"), "'yes'"),
    ("unknown-key", saying("§acton: A"), "did you mean 'action'?"),
    ("unknown-key", chart("  a: {action: A, §nxet: done}\n"), "did you mean 'next'?"),
    ("unknown-key", doing("§rol: 2d6"), "did you mean 'roll'?"),
    ("missing-key", "§format: 1\nnodes:\n" + END, "`start`"),
    ("missing-key", chart("  §a: {next: done}\n"), "question, action, cases or end"),
    ("missing-key", doing("§remove: pets\n        until: n > 1"), "`chosen_by`"),
    ("missing-key", asking("n > most", "settings:\n  most: {§type: int, default: 1}\n"), "`status`"),
    ("conflicting-keys", asking("n > 1\n    §by: \"'rot'\""), "not both"),
    ("bad-value", saying("action: A\n    quiet: §perhaps"), "true or false"),
    ("bad-value", saying("§action:"), "empty"),
    ("bad-value", asking("x", "vars:\n  x: {type: §boool}\n"), "did you mean 'bool'?"),
    ("bad-value", doing("roll: §2d6kh3"), "cannot be kept"),
    ("out-of-range", asking("x > 1", "vars:\n  x: {type: int, max: 3, default: §4}\n"), "at most 3"),
    ("missing-branch", chart("  §a: {question: Q, yes: done}\n"), "no `no`"),
    ("unknown-target", chart("  a: {action: A, next: §dnoe}\n"), "did you mean 'done'?"),
    (
        "no-exit",
        chart(
            "  a: {question: Q, yes: b, no: done}\n  §b: {action: B, next: c}\n  c: {action: C, next: b}\n"
        ),
        "(b, c)",
    ),
    ("bad-name", asking("n > 1", "terms:\n  §too-many: n > 2\n"), "too_many"),
    ("duplicate-name", asking("n > 1", "terms:\n  §pets: 2\n"), "already"),
    ("expression-syntax", asking("n §= 3"), "=="),
    ("expression-syntax", asking("n > §1.5"), "whole number"),
    ("quoted-text", doing("set:\n          who: §'rot'", "vars:\n  who: {type: player}\n"), "\"'rot'\""),
    ("unknown-name", asking("any(§pest)"), "did you mean 'pets'?"),
    ("unknown-name", asking("len(§dog) > 1"), "quotes"),
    ("unknown-name", asking(">-\n      n > 1 and\n      n < 5 and\n        §nn > 2"), "did you mean 'n'?"),
    ("unknown-name", asking("n > 1\n      and §nn > 2"), "'nn'"),
    ("unknown-name", asking('"n > 1 and §nn > 2"'), "'nn'"),
    ("unknown-name", saying("action: A\n    ruling: §guess"), "`rulings`"),
    ("unknown-field", asking("any(p.§knd == 'dog' for p in pets)"), "did you mean 'kind'?"),
    ("unknown-value", asking("any(p.kind == §'dgo' for p in pets)"), "did you mean 'dog'?"),
    (
        "unknown-value",
        asking("any(p.kind in tame for p in pets)", "terms:\n  tame: ['cat', §'dgo']\n"),
        "'dog'",
    ),
    ("type-mismatch", asking("§n + 1"), "compare it"),
    ("type-mismatch", asking("§pets"), "any("),
    ("type-mismatch", asking("n == §'three'"), "a number"),
    ("type-mismatch", doing("set:\n          §pets: []"), "`update` or `remove`"),
    ("wrong-arguments", asking("§len(pets, n) > 1"), "len(list)"),
    ("wrong-arguments", asking("§over(1, 2)", "terms:\n  over(x): n > x\n"), "over(x)"),
    ("wrong-arguments", doing("call: §sub"), "needs the argument level"),
    ("wrong-arguments", doing("call: sub\n        with: {§levle: 1}"), "did you mean 'level'?"),
    ("term-cycle", asking("x", "terms:\n  x: y\n  y: not §x\n"), "x → y → x"),
    ("unknown-file", doing("call: §subb"), "did you mean 'sub'?"),
    ("unknown-file", "format: 1\nextends: §nowhere\n", "'nowhere'"),
    ("call-cycle", doing("call: §flow"), "flow → flow"),
    ("extends-cycle", "format: 1\nextends: §flow\n", "name of its own"),
    ("unbounded", asking("m > 1", "  §m: {type: int, min: 0}\nbounds:\n  few: {pets: []}\n"), "add `max`"),
    ("unreachable", chart(PLAIN + "  §b: {action: B, next: c}\n  c: {action: C, next: done}\n"), "'b'"),
    (
        "duplicate-number",
        chart("  a: {number: 1, action: A, next: b}\n  §b: {number: 1, action: B, next: done}\n"),
        "line 4",
    ),
    ("unused", chart(PLAIN, "terms:\n  §idle: 1\n"), "the term"),
    ("unused", chart(PLAIN, "state:\n  §idle: {type: int}\n"), "the state"),
    ("unused", chart(PLAIN, "settings:\n  §idle: {type: int, default: 1, status: printed}\n"), "the setting"),
    (
        "missing-translation",
        chart("  a: {action: §{de: A}, next: done}\n", "title: {de: T, en: T}\n"),
        "`en`",
    ),
    ("constant-condition", asking("§1 < 2"), "always true"),
    ("constant-condition", asking("§n > 9"), "always false"),
    ("constant-condition", asking("§n + 10 in [face * 2 for face in 1..3]"), "always false"),
    ("constant-condition", asking("§any(face < n + 2 for face in 1..3)"), "always true"),
    ("constant-condition", asking("§sum(face * n for face in 1..3) > 99"), "always false"),
    ("constant-condition", asking("§n > 3 and n < 2"), "always false"),
    ("constant-condition", asking("§len(pets) == len(pets)"), "always true"),
    (
        "unknown-placeholder",
        asking("n > most", "terms:\n  most: 3\n").replace("Q?", "Over §{mots}?"),
        "{most}",
    ),
    ("unknown-player", asking("who == §'rott'", "  who: {type: player, default: rot}\n"), "'rot'"),
    (
        "indentation",
        chart("  a:\n    action: A\n    next: b\n    §b:\n    action: B\n    next: done\n"),
        "indent it less",
    ),
    ("indentation", doing("set:\n        §n: 1"), "under `set`"),
    ("yaml-syntax", asking("x > 1", "vars:\n  x: {type: int, §min:0}\n"), "space after the colon"),
    (
        "yaml-syntax",
        chart("  a:\n    §{question: Q, if: 3 in [3, 4], yes: done, no: done}\n"),
        "without the braces",
    ),
    ("unknown-key", chart("  a: {action: A, §weiter: done}\n"), "did you mean 'next'?"),
    (
        "unknown-target",
        chart("  a: {action: A, next: §2}\n  b: {number: 2, action: B, next: done}\n"),
        "has the id 'b'",
    ),
    ("bad-value", asking("r > n\n    do:\n      §roll: d6\n      as: r"), "dash"),
    ("bad-value", "format: 1\nextends: elefant-trampeln\nsettings:\n  capacity: §5\n", "{default: 5}"),
    (
        "unknown-name",
        "format: 1\nextends: elefant-trampeln\nsettings:\n  §capasity: {default: 5}\n",
        "'capacity'",
    ),
    ("unknown-name", "format: 1\nextends: elefant-trampeln\nreplace:\n  §handgemege: sub\n", "'handgemenge'"),
    ("unused-accept", saying("action: A\n    accept: {§unreachable: It is not.}"), "delete"),
]
STATES = [
    ("missing-value", "§pets: []\n", "`n`"),
    ("missing-value", "n: 1\npets:\n  - §{id: a}\n", "`kind`"),
    ("bad-value", "n: §many\npets: []\n", "whole number"),
    ("out-of-range", "n: §10\npets: []\n", "at most 9"),
    ("unknown-key", "n: 1\n§pest: []\n", "did you mean 'pets'?"),
    ("unknown-value", "n: 1\npets:\n  - {kind: §dgo}\n", "did you mean 'dog'?"),
    ("duplicate-key", "n: 1\n§N: 2\npets: []\n", "mean the same"),
    ("duplicate-id", "n: 1\npets:\n  - {id: a, kind: dog}\n  - {id: §a, kind: cat}\n", "line 3"),
    ("conflicting-keys", "n: 1\npets:\n  - {id: §a, kind: dog, count: 2}\n", "`count`"),
    ("limit", "n: 1\npets:\n  - {kind: dog, count: §1001}\n", "1000"),
    ("illegal-state", "n: §7\npets: []\n", "Not 7"),
    ("bad-value", "most: §x\n", "`most`"),
]
FILES = ["unreadable", "not-found", "ambiguous-name", "not-checked", "saved-as-text"]


def assert_one_finding(name, id, text, words):
    text, line, column = marked(text)
    findings = trampel.validate(write(name, text.encode()))
    assert [(f.id, f.file, f.line, f.column) for f in findings] == [(id, name, line, column)]
    assert words in findings[0].message


@pytest.mark.parametrize(("id", "text", "words"), FLOWS, ids=[case[0] for case in FLOWS])
def test_flows(id, text, words):
    write("sub.yaml", "format: 1\nargs:\n  level: {type: int}\nstart: done\nnodes:\n" + END)
    assert_one_finding("flow.yaml", id, text, words)


@pytest.mark.parametrize(("id", "text", "words"), STATES, ids=[case[0] for case in STATES])
def test_states_and_settings(id, text, words):
    top = (
        "settings:\n  most: {type: int, default: 1, status: "
        "printed}\nchecks:\n  lucky:\n    require: n != 7\n    message: Not {n}\n"
    )
    write("flow.yaml", asking("n > most", top))
    assert_one_finding("data.yaml", id, text, words)


def test_faults_of_whole_files():
    (binary,) = trampel.validate(write("a.yaml", b"\x89PNG\0\0\x81"))
    assert (binary.id, binary.line, binary.column) == ("unreadable", 1, 1)
    write("folder/other.yaml", "theme: dark\n")
    assert [(f.id, f.line, f.column, f.severity) for f in trampel.validate("folder")] == [
        ("not-checked", 1, 1, "warning")
    ]
    write("craps.yaml", chart(PLAIN))
    for name, id in (("craps", "ambiguous-name"), ("crabs", "not-found"), ("folder", "unreadable")):
        with pytest.raises(trampel.InputError) as caught:
            trampel.load(name)
        assert caught.value.id == id


def test_every_check_in_the_manual_has_a_case():
    manual = (ROOT / "docs/checks.md").read_text(encoding="utf-8").partition("## Accepting")[0]
    assert set(re.findall(r"^\| `([a-z-]+)`", manual, re.M)) == {case[0] for case in FLOWS + STATES} | set(
        FILES
    )


def test_one_pass_finds_each_problem_once():
    path = write(
        "flow.yaml",
        """
        format: 1
        state:
          height: {type: int}
        terms:
          idle: 1
          high: hieght > 3
        start: a
        nodes:
          a:
            question: Achtung: Feind nah?
            if: high
            yes: bb
            no: c
          b:
            action: "Halt" rufen
            nxt: c
          c:
            question: Weiter?
            if: high + 1 > 2 or 'x' > 1
            yes: d
          d: {end: Ende}
        """,
    )
    assert [(f.line, f.id) for f in trampel.validate(path)] == [
        (5, "unused"),
        (6, "unknown-name"),
        (10, "yaml-syntax"),
        (12, "unknown-target"),
        (15, "yaml-syntax"),
        (16, "unknown-key"),
        (17, "missing-branch"),
        (19, "type-mismatch"),
    ]


def test_a_finding_shows_its_line_with_an_underline():
    (finding,) = trampel.validate(write("flow.yaml", chart("  a: {action: A, next: dnoe}\n")))
    assert str(finding).splitlines() == [
        "flow.yaml:4:24: error: there is no node 'dnoe'; did you mean 'done'? [unknown-target]",
        "    4 |   a: {action: A, next: dnoe}",
        "      |                        ^^^^",
    ]


def test_accept_covers_its_own_entry_and_only_warnings():
    nodes = PLAIN + "  b: {end: B, accept: {unreachable: For later.}}\n  c: {end: C}\n"
    assert [(f.id, f.line) for f in trampel.validate(write("flow.yaml", chart(nodes)))] == [
        ("unreachable", 6)
    ]
    path = write("flow.yaml", chart("  a: {action: A, next: x, accept: {unknown-target: No.}}\n"))
    assert [f.id for f in trampel.validate(path)] == ["unknown-target", "unused-accept"]


def test_a_game_files_names_count_as_used_by_the_flows_beside_it():
    write("game.yaml", "format: 1\nstate:\n  n: {type: int}\nterms:\n  big: n > 3\n  idle: n > 4\n")
    write("flow.yaml", chart("  a: {question: Q, if: big, yes: done, no: done}\n", "game: game\n"))
    assert [(f.file, f.line, f.id) for f in trampel.validate(".")] == [("game.yaml", 6, "unused")]


def test_a_state_with_an_unreadable_value_gets_no_second_error():
    path = write("s.yaml", "player: rot\nfigures:\n  - {kind: elephant, owner: rot, gp: 1, 2}\n")
    assert [f.id for f in trampel.validate(path, flow="elefant-trampeln")] == ["cut-comma"]
