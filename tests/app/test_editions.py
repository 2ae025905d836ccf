"""A club's edition is one thing to print, play, test and compare."""

import json
import random
import re
from pathlib import Path

import pytest
from helpers import ELEPHANT, cli, field, write
from pdf import pdf_pages
from random_edits import random_edit
from random_flows import MAIN, write_files
from reader import Device, Reader
from worded_flows import worded_sample

import trampel
from trampel.engine.api.tools import DiffSide, FlowPair, change_groups
from trampel.render import diagrams_of_changes, draw_changes
from trampel.web import Catalog

GAME = """
    format: 1
    title: Siege
    state:
      men: {type: int, min: 1, max: 4, default: 2, label: Men}
    settings:
      goal: {type: int, default: 5, status: printed, label: Goal}
      toll: {type: int, default: 1, status: printed, label: Toll}
    terms:
      high(throw): throw + men >= goal
"""
STORM = """
    format: 1
    title: Storm
    game: siege
    start: climb
    nodes:
      climb:
        number: 1
        question: Over the wall?
        do: [{roll: d4, as: throw}]
        if: high(throw)
        yes: won
        no: retreat
      retreat: {action: Fall back, next: lost}
      won: {end: Taken}
      lost: {end: Repelled}
"""
GATE = "format: 1\ntitle: Gate\ngame: siege\nstart: pay\nnodes: {pay: {end: 'Pay {toll}'}}"
CLUB = """
    format: 1
    title: Our siege
    reason: We voted.
    extends: ../game/siege.yaml
    replace: {../game/storm.yaml: our-storm}
    settings: {goal: {default: 6}}
"""
OUR_STORM = """
    format: 1
    title: Storm to the last
    reason: Nobody retreats.
    extends: ../game/storm.yaml
    nodes: {climb: {no: hold}, hold: {action: Hold the ladder, next: lost}}
"""
EXAMPLES = """
    format: 1
    examples:
      - {name: a three, answers: [3], expect: {outcome: won}}
      - {name: a four, answers: [4], expect: {outcome: won}}
"""


@pytest.fixture(autouse=True)
def club():
    files = {"siege": GAME, "storm": STORM, "gate": GATE, "storm.examples": EXAMPLES}
    for name, text in files.items():
        write(f"game/{name}.yaml", text)
    write("club/club.yaml", CLUB)
    write("club/our-storm.yaml", OUR_STORM)


def drawn(*arguments):
    return [
        Path(file).stem
        for file in json.loads(cli("render", *arguments, "-o", "out", "--json").stdout)["files"]
    ]


@pytest.mark.parametrize(
    "given", [["club"], ["club/club.yaml"], ["game", "club"], ["game", "--game", "club/club.yaml"]]
)
def test_each_chart_appears_once_as_the_club_plays_it(given):
    assert drawn(*given) == ["gate", "our-storm"]


def test_only_the_folder_brings_its_own_charts_along():
    write("club/sally.yaml", GATE.replace("siege", "../game/siege.yaml").replace("Gate", "Sally"))
    assert (drawn("club"), drawn("club/club.yaml")) == (["gate", "our-storm", "sally"], ["gate", "our-storm"])
    assert "Whole charts\n  Sally: new" in cli("diff", "club").stdout


def test_a_house_rule_that_replaces_nothing_is_said_to_stand_beside_its_chart():
    write("club/club.yaml", CLUB.replace("replace: {../game/storm.yaml: our-storm}", ""))
    assert "new; it does not replace “Storm”" in cli("diff", "club").stdout


def test_a_new_table_is_listed_with_its_rows():
    table = 'tables: {wall: {title: Wall, grid: "Roll | 1 | 2+\\n1-3 | 0 | 1\\n4 | 1 | 1"}}'
    write("club/club.yaml", CLUB + f"    {table}\n")
    assert "“Wall”: new\n    Roll | 1 | 2+\n    1-3  | 0 | 1\n" in cli("diff", "club").stdout
    cli("diff", "club", "-o", "sheet.pdf")
    assert "Roll 1 2+ 1-3 0 1 4 1 1" in " ".join(pdf_pages(Path("sheet.pdf").read_bytes())[0].text.split())


def test_a_setting_with_its_own_reason_is_a_group_of_its_own():
    write(
        "club/club.yaml", CLUB.replace("{default: 6}", "{default: 6, reason: Too easy.}, toll: {default: 2}")
    )
    listed = cli("diff", "club").stdout
    assert "House rule\nToo easy.\n  Setting “Goal”: 5 → 6\n\n" in listed
    assert "Our siege\nWe voted.\n  Setting “Toll”: 1 → 2\n" in listed


def test_compared_odds_name_what_they_assume():
    write(
        "game/siege.yaml",
        GAME.replace("default: 5, status: printed", "default: 5, status: assumed, reason: A guess."),
    )
    listed = cli("diff", "club", "--odds", write("two.yaml", "men: 2")).stdout
    assert "The odds rest on\n  Only before: assumed, Goal = 5: A guess.\n" in listed


def test_an_edition_is_told_only_of_its_own_untested_arrows():
    write("game/storm.examples.yaml", EXAMPLES.replace("[3]", "[4]"))
    results = trampel.run_examples("club/club.yaml").as_dict()
    assert (results["edges"], [edge["exit"] for edge in results["never_taken"]]) == (2, ["no", "next"])


def test_a_variant_of_a_replaced_flow_is_left_out():
    write("game/storm-b.yaml", "format: 1\nextends: storm\nnodes: {climb: {no: lost}}")
    assert (drawn("game/siege.yaml"), drawn("club")) == (["gate", "storm", "storm-b"], ["gate", "our-storm"])
    assert "Whole charts" not in cli("diff", "club").stdout
    assert trampel.validate("club") == []


def test_a_wider_search_is_announced():
    write("game/siege.yaml", GAME + "    bounds: {full: {men: [1, 2, 3, 4]}, small: {men: [1]}}\n")
    write(
        "club/club.yaml",
        "format: 1\nextends: ../game/siege.yaml\nterms: {'high(t)': 't + min(men, 3) >= goal'}",
    )
    result = cli("diff", "club/club.yaml")
    assert "Storm: no small state shows a difference" in result.stderr
    assert "Storm: 1 of 4 states can get a different ruling" in result.stdout


def test_a_change_that_the_small_states_do_not_reach_is_reported_at_once():
    write("game/siege.yaml", GAME + "    bounds: {full: {men: [1, 4]}, small: {men: [4]}}\n")
    write("club/club.yaml", CLUB.replace("settings: {goal: {default: 6}}", ""))
    result = cli("diff", "club")
    assert (result.exit_code, "effect is unknown" in result.stdout) == (1, True)
    assert "Storm to the last: 1 of 2 states" in cli("diff", "club", "--bounds", "full").stdout


def test_a_chart_of_several_pages_names_the_pages_of_the_sheet():
    boxes = {f"b{number}": {"action": f"Step {number}", "next": f"b{number + 1}"} for number in range(40)}
    write("long.yaml", json.dumps({"format": 1, "start": "b0", "nodes": boxes | {"b40": {"end": "Done"}}}))
    write("short.yaml", "format: 1\nextends: long\nnodes: {b0: {next: b2}}")
    cli("diff", "short.yaml", "-o", "sheet.pdf")
    pages = [page.text for page in pdf_pages(Path("sheet.pdf").read_bytes())]
    assert ("Step 20" in pages[0], re.search(r"page\s+(\d+)", pages[1])[1]) == (False, "3")


def test_the_last_of_a_chain_of_game_files_holds_and_rivals_are_refused():
    write("club/later.yaml", "format: 1\ntitle: Cheaper\nextends: club\nsettings: {toll: {default: 0}}")
    assert "Cheaper\n  Setting “Toll”: 1 → 0" in cli("diff", "club").stdout
    write("club/rival.yaml", "format: 1\nextends: club")
    assert "several game files here change 'siege': later.yaml, rival.yaml" in cli("render", "club").stderr
    assert drawn("club", "--game", "club/rival.yaml") == ["gate", "our-storm"]


def test_the_booklet_begins_with_what_the_club_plays_differently():
    cli("render", "club", "-o", "rules.pdf")
    contents, changes, gate, storm, _ = (page.text for page in pdf_pages(Path("rules.pdf").read_bytes()))
    assert re.search(r"What we play differently.*2.*Gate.*3.*Storm to the last.*4", contents, re.S)
    assert all(words in changes for words in ("We voted.", "Goal", "Nobody retreats.", "Hold the ladder"))
    assert ("H1" in storm, "H1" in gate, "Fall back" in storm) == (True, False, False)


def test_page_numbers_hold_after_a_long_list_of_changes():
    settings = {f"s{number}": {"type": "int", "default": number} for number in range(70)}
    write("club/club.yaml", f"format: 1\nextends: ../game/siege.yaml\nsettings: {json.dumps(settings)}")
    write("game/gate.yaml", GATE.replace("{pay:", "{pay: {action: Go, do: [{call: storm}], next: out}, out:"))
    cli("render", "club/club.yaml", "-o", "rules.pdf")
    pages = [page.text for page in pdf_pages(Path("rules.pdf").read_bytes())]
    number = int(re.search(r"Storm,\s+page\s+(\d+)", "".join(pages))[1])
    assert (number > 4, "Over the wall?" in pages[number - 1]) == (True, True)


def test_a_changed_setting_of_a_check_marks_only_the_boxes_that_use_it():
    write("game/siege.yaml", GAME + "    checks: {few: {require: men < goal + toll}}\n")
    write("club/club.yaml", CLUB)
    card = trampel.load("game/storm.yaml", game="club/club.yaml").render().data.decode()
    texts = [re.sub("<.*?>", "", text) for text in re.findall("<text.*?</text>", card, re.S)]
    assert texts[3:10] == [
        "1. Over the wall?",
        "Roll 1d4",
        "H1 H2",
        "Taken",
        "Hold the ladder",
        "H2",
        "Repelled",
    ]


def test_a_changed_term_marks_only_the_cases_that_use_it():
    write("ours.yaml", "format: 1\nextends: armageddon\nterms: {'roll_falls(a, b, c)': a + b < c}")
    cli("render", "ours.yaml", "--format", "mermaid", "-o", "out")
    card = Path("out/trampelwuerfe.mmd").read_text("utf-8")
    assert re.findall(r"(panics|falls|stands) #40;H1", card) == ["falls", "stands"]


def test_a_changed_setting_is_marked_in_the_charts_that_print_it():
    write("ours.yaml", "format: 1\nextends: armageddon\nsettings: {elephant_gp: {default: 8}}")
    cli("render", "ours.yaml", "--format", "mermaid", "-o", "out")
    marked = [path.stem for path in sorted(Path("out").iterdir()) if "H1" in path.read_text("utf-8")]
    assert marked == ["elefant-trampeln", "trampelwuerfe"]


def test_a_house_rule_is_named_where_only_a_rolls_hints_have_used_it():
    cases = [
        {"question": "Six?", "if": "throw == 4", "next": "won"},
        {"question": "High?", "if": "high(throw)", "next": "won"},
    ]
    box = {"do": [{"roll": "d4", "as": "throw"}], "cases": cases, "match": "first", "otherwise": "lost"}
    nodes = {"climb": box, "won": {"end": "Won"}, "lost": {"end": "Lost"}}
    write("game/ladder.json", json.dumps({"format": 1, "game": "siege", "start": "climb", "nodes": nodes}))
    write("club/club.yaml", CLUB.replace("default: 6", "default: 4"))
    ruling = cli("run", "game/ladder.json", "--game", "club/club.yaml", "--answers", "4").stdout
    assert "1 → Lost" in ruling and "Goal = 4" in ruling


def test_examples_of_the_printed_game_that_a_house_rule_overrules_do_not_fail():
    results = trampel.run_examples("club/club.yaml").as_dict()
    assert (results["passed"], results["overruled"], results["failed"]) == (1, 1, 0)
    write("club/our-storm.examples.yaml", EXAMPLES)
    assert trampel.run_examples("club/club.yaml").failed == 1


def test_an_error_that_a_house_rule_brings_into_an_inherited_example_fails():
    write("club/club.yaml", CLUB + "    terms: {'high(throw)': 1 // (throw - 4) > 0}\n")
    assert trampel.run_examples("club").failed == 1


@pytest.mark.slow
def test_the_page_lists_each_chart_once_and_the_changes():
    write("both/club.yaml", "format: 1\ntitle: Ours\nextends: armageddon\nreplace: {elefant-trampeln: ours}")
    write("both/ours.yaml", "format: 1\ntitle: Our elephant\nextends: elefant-trampeln\nstart: crowded")
    for path in ("both", "both/club.yaml"):
        reader = Reader(Catalog(Path(path)), Device()).open()
        charts = reader.text("charts")
        assert (charts.count("Our elephant"), "Elephant (trampling)" in charts, "rolling" in charts) == (
            1,
            False,
            True,
        )
        assert "The first box Before: 1. " in reader.text("house-rules")
        assert "Our elephant" in reader.open("ours").page.text
    assert "Elephant against warriors" in reader.open("elefant-trampeln").text()
    reader = Reader(Catalog(Path("both")), Device()).open("elefant-trampeln", field(ELEPHANT), view="play")
    assert "house rule: Our elephant" in reader.text("now")


def test_the_page_shows_a_new_table_as_a_table():
    write("ours/club.yaml", 'format: 1\nextends: armageddon\ntables: {wall: {grid: "Roll | 1\\n1-3 | 0"}}')
    page = Reader(Catalog(Path("ours"))).open().page
    assert [cell.text for cell in page.all("th", "td")] == ["Roll", "1", "1-3", "0"]


def test_diff_leads_with_the_changes_and_ends_with_the_counts():
    result = cli("diff", "game", "club/club.yaml", "--odds", write("two.yaml", "men: 2"))
    assert result.exit_code == 1
    assert result.stdout.startswith("Our siege\nWe voted.\n  Setting “Goal”: 5 → 6\n\nStorm to the last\n")
    assert "  Storm: What follows No at “1. Over the wall?”: Fall back → Hold the ladder\n" in result.stdout
    assert "  Taken: 50.00 % → 25.00 %\n" in result.stdout
    assert result.stdout.endswith(
        "\nStorm to the last: 4 of 4 states can get a different ruling. (men: 1 to 4)\n"
    )


def test_the_odds_of_each_state_say_what_it_holds():
    states = ["--odds", write("two.yaml", "men: 2"), "--odds", write("three.yaml", "men: 3")]
    found = re.findall(r"The odds\n(.*)\n.*\n  Taken: (.*)", cli("diff", "club", *states).stdout)
    assert found == [("Men: 2", "50.00 % → 25.00 %"), ("Men: 3", "75.00 % → 50.00 %")]


def test_a_setting_that_a_house_rule_leaves_unused_is_not_in_the_booklet():
    write(
        "club/club.yaml", CLUB.replace("settings: {goal: {default: 6}}", "terms: {'high(throw)': throw > 2}")
    )
    cli("render", "club", "-o", "rules.pdf")
    appendix = pdf_pages(Path("rules.pdf").read_bytes())[-1].text
    assert ("Toll" in appendix, "Goal" in appendix) == (True, False)


def test_diff_gives_the_odds_of_both_sides_as_json():
    state = write("two.yaml", "men: 2")
    (flow,) = json.loads(cli("diff", "club", "--odds", state, "--json").stdout)["flows"]
    single = json.loads(cli("diff", "game/storm.yaml", "club/club.yaml", "--odds", state, "--json").stdout)
    old = json.loads(cli("odds", "game/storm.yaml", state, "--json").stdout)
    assert (flow, single["odds"][0]["old"]) == ({"flow": "storm", **single}, old)


def test_a_change_that_no_chart_uses_changes_no_ruling():
    write("club/club.yaml", "format: 1\nextends: ../game/siege.yaml\nterms: {unheard: 3}")
    result = cli("diff", "club/club.yaml")
    assert (result.exit_code, result.stdout.splitlines()[-1].split(":")[0]) == (
        0,
        "No chart uses what has changed",
    )


def test_the_sheet_marks_what_is_new_changed_and_gone_in_words():
    cli("diff", "club", "-o", "changes.pdf")
    words, chart = (page.text for page in pdf_pages(Path("changes.pdf").read_bytes()))
    assert ("Nobody retreats." in words, "Gate" in chart) == (True, False)
    assert all(mark in chart for mark in ("changed", "No (new)", "No (gone)", "Fall back", "Hold the ladder"))
    cli("diff", "club", "-o", "changes.svg")
    assert "stroke-dasharray" in Path("changes.svg").read_text(encoding="utf-8")
    assert ".svg, .pdf or .png" in cli("diff", "club", "-o", "changes.mmd").stderr


@pytest.mark.parametrize("seed", range(12))
def test_any_edit_of_logic_is_worded_and_drawn(seed):
    files, _ = worded_sample(seed)
    write_files(files, Path("old"))
    rng = random.Random(seed)
    while True:
        write_files(random_edit(files, worded_sample(seed + 1)[0], rng).files, Path("new"))
        if not [finding for finding in trampel.validate(f"new/{MAIN}") if finding.severity == "error"]:
            break
    pair = FlowPair(*(DiffSide(trampel.load(f"{side}/{MAIN}")._procedure, None) for side in ("old", "new")))
    groups = change_groups([pair], "en")
    assert bool(groups) == any(not change.wording for change in pair.changes)
    assert all(row.old != row.new for group in groups for row in group.rows)
    old, new = (side.procedure.presenter(None, "en") for side in (pair.old, pair.new))
    diagrams = list(diagrams_of_changes(old, new, pair.changes))
    assert draw_changes("Changes", groups, diagrams, "svg", "en").data.startswith(b"<svg")


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "name"), [("en", "club"), ("de", "verein")])
@pytest.mark.parametrize("game", ["armageddon", "game/siege.yaml"])
def test_init_starts_an_edition_with_one_rule(game, lang, name):
    assert cli("init", "new", "--extends", game, "--lang", lang).stdout.startswith(f"new/{name}.yaml\n")
    assert trampel.validate("new") == []
    cli("render", "new", "--format", "mermaid", "-o", "out")
    assert any("H1" in card.read_text("utf-8") for card in Path("out").iterdir())


def test_init_extends_only_a_game():
    assert "'risk' is no game file" in cli("init", "new", "--extends", "risk").stderr
    assert not Path("new").exists()


def test_an_edition_replaces_a_chart_of_no_game_and_lends_it_nothing_but_its_title():
    write("bog/siege.yaml", GAME)
    write("bog/gate.yaml", GATE)
    write("bog/club.yaml", "format: 1\ntitle: Ours\nextends: siege\nreplace: {bog: mild-bog}")
    write("bog/bog.yaml", "format: 1\ntitle: Deep bog\nstart: sink\nnodes: {sink: {end: Drowned}}")
    write(
        "bog/mild-bog.yaml",
        "format: 1\ntitle: Mild bog\nextends: bog\nnodes: {sink: {end: Stuck, outcome: stuck}}",
    )
    registry = Catalog(Path("bog")).registry()
    assert sorted(registry.flows) == ["gate", "mild-bog"]
    assert not registry.flows["mild-bog"].procedure.rules.state
    assert [group.title for group in registry.house_rules["en"]] == ["Mild bog"]
    assert cli("render", "bog", "-o", "rules.html").exit_code == 0
    html = Path("rules.html").read_text(encoding="utf-8")
    assert ("<title>Ours" in html, "Stuck" in html, "Drowned" in html) == (True, True, False)
