"""Tables: inline and from files, as people paste and save them."""

import csv
import io
import textwrap
from fractions import Fraction

import pytest
from helpers import cli, load, load_data, marked, played, write
from hypothesis import given
from hypothesis import strategies as st

import trampel
from trampel.web import Catalog, create_app

GRID = """\
Roll | 1:2  | 1:1  | 2:1
≤2   | rout | rout | hold
3-5  | rout | hold | win
6+   | hold | win  | win
"""
ROWS = [[cell.strip() for cell in line.split("|")] for line in GRID.splitlines()]
RESULTS = "{type: enum, values: {rout: {label: {de: Flucht, en: rout}}, hold: , win: }}"


def flow_with(source, value="combat(total, ratio)", of=RESULTS):
    return f"""\
format: 1
state:
  ratio: {{type: enum, values: ["1:2", "1:1", "2:1"], default: "1:1"}}
rulings:
  guess: {{status: assumed, reason: The table is a guess.}}
tables:
  combat:
    title: Combat results
    ruling: guess
    of: {of}
    {source}
start: fight
nodes:
  fight:
    question: Roll on the table
    do:
      - roll: 1d6
        as: total
    value: {value}
    answers:
      win: won
    otherwise: lost
  won: {{end: Won}}
  lost: {{end: Lost}}
"""


def inline(grid):
    return "grid: |\n" + textwrap.indent(grid, "      ").rstrip()


def cells_of(flow):
    return flow.start(ask=True).request.tables[0]


def test_a_ruling_names_the_cell_and_the_tables_ruling():
    run = played(load(flow_with(inline(GRID)), lang="de"), {"ratio": "1:2"}, [4])
    assert "\nCombat results, 4 bei 1:2: Flucht\n" in run.text()
    assert [assumption.id for assumption in run.assumptions] == ["guess"]


def test_a_table_that_scores_dice_is_not_read_out_for_every_face():
    text = played(trampel.load("volley-of-arrows", lang="en"), {}, [2, "6+1"]).text()
    assert "2 points" in text
    assert "Wounds by die" not in text


def test_odds():
    flow = load(flow_with(inline(GRID)))
    chances = [flow.odds({"ratio": ratio}).outcomes.get("won", 0) for ratio in ("1:2", "1:1", "2:1")]
    assert chances == [0, Fraction(1, 6), Fraction(4, 6)]
    assert [assumption.id for assumption in flow.odds().assumptions] == ["guess"]


def joined(separator, before="", after=""):
    return "".join(f"{before}{separator.join(row)}{after}\n" for row in ROWS)


MARKDOWN = "## Results\n\n" + joined(" | ", "| ", " |").replace("\n", "\n|:--|:-:|---|--:|\n", 1)
SHEETS = {
    "bars": GRID,
    "markdown": MARKDOWN.replace("3-5", "**3-5**"),
    "tabs": joined("\t"),
    "tabs with an empty corner": joined("\t").removeprefix("Roll"),
    "commas": joined(", "),
    "quoted": joined('";"', '"', '"'),
    "title, margins and empty rows": "Results;;;;;\n;;;;;\n;;Ratio;;;\n" + joined(";", ";", ";") + ";;;;;\n",
    "separator named": "sep=;\n" + joined(";"),
    "marked as text": joined(";").replace("3-5", "'3-5").replace("1:2", '="1:2"'),
    "labels and spelling": joined(";").replace("rout", "FLUCHT"),
}


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_every_way_of_writing_gives_the_same_cells(sheet):
    write("combat.csv", sheet.encode())
    for source in (inline(sheet), "file: combat.csv"):
        table = cells_of(load(flow_with(source)))
        assert [table.header[1:], *table.rows] == [ROWS[0][1:], *ROWS[1:]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    sheet = joined(";").replace("≤", "<=").replace("Roll", "Würfel").replace("\n", "\r\n")
    write("combat.csv", sheet.encode(encoding))
    assert cells_of(load(flow_with("file: combat.csv"))).header[0] == "Würfel"


TEXT = st.text('ab,;"| é', min_size=1, max_size=5).map(lambda text: f"x{' '.join(text.split())}x")


@given(st.lists(st.tuples(TEXT, TEXT), min_size=3, max_size=3), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_saves_reads_back(cells, separator):
    rows = [[key, *row] for key, row in zip(["1, 3", "2", "4+"], cells, strict=True)]
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, quoting=csv.QUOTE_ALL).writerows([["Roll", "a", "b"], *rows])
    write("combat.csv", saved.getvalue().encode())
    assert cells_of(load(flow_with("file: combat.csv", "combat(total, 'A')", "text"))).rows == rows


FAULTS = [
    (GRID.replace("3-5 ", "§4-5 "), "key-gap", "no row for 3, which `total` might be"),
    (GRID.replace("≤2 ", "§2  "), "key-gap", "no row for 1"),
    ("Roll;1:2;§1:1\n1+;win;win\n", "key-gap", "no column for '2:1'"),
    (GRID.replace("6+ ", "§5+ "), "overlap", "both take 5"),
    (GRID.replace("3-5  | rout |", "§3-5  |"), "ragged-table", "3 cells, but the header"),
    (GRID.replace("6+ ", "§6+ | win"), "ragged-table", "5 cells"),
    (GRID.replace("| hold | win\n", "| §hodl | win\n"), "unknown-value", "did you mean 'hold'"),
    (GRID.replace("| hold | win\n", "|§| win\n"), "missing-value", "is empty"),
    (GRID.replace("2:1", "§2:2"), "unknown-value", "'2:2' is not possible"),
    (GRID.replace("| 1:1  |", "|§|"), "bad-value", "no heading"),
    (GRID.replace("1:2", "§01:02"), "unknown-value", "time of day"),
    ("§" + GRID.partition("\n")[2], "bad-value", "looks like a key"),
    *(
        (GRID.replace("3-5", f"§{date}"), "bad-value", "looks like a date")
        for date in ["03. Mai", "5-Mar", "Mrz 05", "03.05.2026", "2026-03-05", "3/5/26"]
    ),
]


@pytest.mark.parametrize(("sheet", "id", "words"), FAULTS)
def test_a_fault_gets_its_file_line_and_cause(sheet, id, words):
    for name, text in (("flow.yaml", flow_with(inline(sheet))), ("combat.csv", sheet)):
        write("flow.yaml", flow_with("file: combat.csv"))
        source, line, column = marked(text)
        write(name, source)
        (finding,) = trampel.validate("flow.yaml")
        assert (finding.file, finding.line, finding.column, finding.id) == (name, line, column, id)
        assert words in finding.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (flow_with("file: combat.cvs"), "no file 'combat.cvs' beside this one; did you mean 'combat.csv'"),
        (flow_with("file: combat.xlsx"), "save it as CSV"),
        (flow_with("grid: Roll"), "needs a header and a row"),
        (flow_with(""), "needs its rows"),
        (flow_with(inline(GRID), "combat(total) == 'win' and ratio == ratio"), "write combat(row, column)"),
    ],
)
def test_other_faults(text, words):
    write("combat.csv", GRID)
    write("combat.xlsx", b"PK")
    assert any(words in finding.message for finding in trampel.validate(write("flow.yaml", text)))


def test_a_gap_in_a_file_can_be_accepted_and_stops_a_run():
    write("combat.csv", GRID.replace("3-5", "4-5"))
    flow = load(flow_with("file: combat.csv\n    accept: {key-gap: Never rolled.}"))
    assert flow.warnings == []
    with pytest.raises(trampel.RunError, match="“Combat results” has no row for 3"):
        played(flow, answers=[3])


LISTS = """
    format: 1
    state:
      weapon: {type: text, default: Axe}
      bonus: {type: int, default: 0}
    tables:
      damage:
        of: {type: dice, optional: true}
        grid: |
          Weapon | Damage
          axe    | 1d8
          fist   | –
      modifier:
        grid: |
          Roll     | 1-4 | 5+
          Modifier | −1  | +2
    start: hit
    nodes:
      hit:
        action: Hit
        do:
          - roll: damage(weapon)
            as: total
          - set:
              bonus: modifier(total)
        next: done
      done: {end: Done}
"""


def test_tables_of_one_column_or_one_row():
    flow = load(LISTS)
    lines = [step.text for step in played(flow, answers=[5]).steps]
    assert lines == ["Hit", "damage, Axe: 1d8", "Roll: 5", "modifier, 5: +2", "bonus: 0 → 2", "Done"]
    with pytest.raises(trampel.RunError, match="has no value"):
        flow.start({"weapon": "fist"})


def test_a_long_table_is_no_long_text():
    grid = "Roll | 1:2 | 1:1 | 2:1\n" + "".join(f"{roll} | rout | hold | win\n" for roll in range(1, 201))
    assert len(cells_of(load(flow_with(inline(grid)))).rows) == 200


def test_a_table_that_nothing_uses_is_checked_all_the_same():
    text = flow_with(inline(GRID.replace("3-5", "4-6")), "ratio == '2:1' or total > 9").replace(
        "win:", "yes:"
    )
    assert {"key-gap", "overlap"} <= {found.id for found in trampel.validate(write("flow.yaml", text))}


@pytest.mark.parametrize("format", ["svg", "dot", "mermaid"])
def test_the_table_is_printed_with_its_chart(format):
    drawn = load(flow_with(inline(GRID)), lang="de").render(format).data.decode().replace("\xa0", " ")
    drawn = drawn.replace("#160;", " ")
    assert drawn.count("Flucht") == 3
    assert "Combat results" in drawn
    assert "The table is a guess" in drawn


def test_an_interview_shows_the_table():
    write("flow.yaml", flow_with(inline(GRID)))
    assert "  3-5  | rout | hold | win\n" in cli("run", "flow.yaml", "--ask").stdout


def test_a_house_rule_replaces_a_table_and_is_marked():
    old = load(flow_with(inline(GRID)).replace("    ruling: guess\n", ""), "base.yaml")
    write("club/combat.csv", GRID.replace("rout | hold | win", "rout | win | win"))
    new = load("format: 1\nextends: ../base\ntables:\n  combat: {file: combat.csv}\n", "club/rule.yaml")
    assert [assumption.status for assumption in played(new, answers=[3]).assumptions] == ["house"]
    difference = trampel.diff(old, new)
    assert [(change.kind, change.name) for change in difference.changes if not change.wording] == [
        ("table", "combat 3-5")
    ]
    assert (difference.differing, difference.examples[0].answers) == (1, ["3"])


def test_the_page_follows_a_tables_file_and_stays_in_its_folder(tmp_path):
    write("rules/combat.csv", GRID)
    write("rules/flow.yaml", flow_with("file: combat.csv"))
    write("secret.csv", "Secret;Value\nword;1\n")
    write("rules/nosy.yaml", flow_with("file: ../secret.csv"))
    client = create_app(Catalog(tmp_path / "rules")).test_client()

    def page(name):
        return client.get(f"/flow/{name}?view=ask", follow_redirects=True).text

    assert '<th scope="row">3-5</th>' in page("flow")
    write("rules/combat.csv", GRID.replace("3-5", "3..5 "))
    assert '<th scope="row">3–5</th>' in page("flow")
    assert "there is no file" in page("nosy")


@pytest.mark.parametrize(
    ("strengths", "column"),
    [
        ("3, 2", "1:1 (3 against 2)"),
        ("1, 9", "1:2 (1 against 9)"),
        ("9, 0", "2:1 (9 against 0)"),
        ("9, 2, -1", "1:1 (9 against 2, shifted by −1)"),
        ("2, 2, 5", "2:1 (2 against 2, shifted by +5)"),
    ],
)
def test_two_strengths_choose_the_column_of_their_ratio(strengths, column):
    flow = load(flow_with(inline(GRID), f"combat(total, {strengths})"), lang="en")
    assert f"Combat results, 4 at {column}:" in played(flow, {}, [4]).text()


@pytest.mark.parametrize(("heading", "words"), [("1:3", "from low to high"), ("02:01", "a time")])
def test_ratios_must_rise(heading, words):
    with pytest.raises(trampel.InputError, match=words):
        load(flow_with(inline(GRID.replace("2:1", heading)), "combat(total, 1, 1)"), lang="en")


def test_a_number_that_is_needed_keeps_its_plus_sign():
    source = flow_with(inline("Roll | Needed\n1-6 | 4+"), "combat(total)", "int").replace("win:", "4:")
    run = played(load(source, lang="en"), {}, [2])
    assert (run.outcome, "Combat results, 2: 4+" in run.text()) == ("won", True)


@pytest.mark.parametrize(
    ("heading", "cell", "warnings"), [("a", "03. Mai", 1), ("01:01", "win", 1), ("1:10", "1/2", 0)]
)
def test_a_date_is_noticed_where_any_text_will_do(heading, cell, warnings):
    grid = inline(f"Roll | b | {heading}\n1-6 | win | {cell}")
    found = trampel.validate(write("flow.yaml", flow_with(grid, "combat(total, 'b')", "text")))
    assert [finding.id for finding in found].count("looks-like-date") == warnings


def test_only_a_spreadsheets_apostrophe_is_dropped():
    flow = load(flow_with(inline("Roll | Text\n'1-6 | 'Tis done"), "combat(total)", "text"))
    assert cells_of(flow).rows == [["1-6", "'Tis done"]]


def test_a_cell_is_told_once_and_is_no_reason_for_an_answer_that_it_did_not_give():
    nodes = {
        "a": {"question": "Does it stand?", "if": "blow(1) != 'falls'", "yes": "b", "no": "b"},
        "b": {"end": "Done"},
    }
    tables = {"blow": {"title": "Blow", "of": "text", "grid": "Roll | Result\n1 | kills\n2 | falls"}}
    assert "Blow, 1: kills\nDoes it stand? Yes\n" in load_data(nodes, tables=tables).start({}).text()
