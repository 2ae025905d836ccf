"""The editor's findings, chart and panels keep up with edits, in a browser."""

import re
from contextlib import ExitStack

import pytest
from editing import FORD, Desktop, edit_command
from helpers import write
from playwright.sync_api import expect


@pytest.fixture
def open_editor(node, editor_context):
    """Gives a function that starts `trampel edit` on the test's folder, and opens its page."""
    with ExitStack() as stack:
        yield lambda: Desktop(editor_context, stack.enter_context(edit_command("--port", 0)))


def test_a_quick_typist_loses_no_value_of_the_state(open_editor):
    write(
        "ford.yaml",
        FORD.replace("state:", "state:\n  help: {type: int, min: 0, default: 0}").replace(
            "die >=", "die + help >="
        ),
    )
    desk = open_editor()
    desk.press("Play")
    first, second = (desk.play.locator("input[inputmode], input[type=number]").nth(place) for place in (0, 1))
    first.fill("1")
    # All this happens before the answer to the first change can come.
    second.evaluate("""input => {
        input.focus();
        input.value = 3;
        input.dispatchEvent(new Event("input", {bubbles: true}));
    }""")
    expect(desk.play.locator("body")).to_have_attribute("data-url", re.compile("help[^,]*1"))
    expect(second).to_have_value("3")
    straight_to_the_odds = """(input, text) => {
        input.value = text;
        input.dispatchEvent(new Event("change", {bubbles: true}));
        parent.document.getElementById("tab-odds").click();
    }"""
    second.evaluate(straight_to_the_odds, "12")
    expect(desk.play.locator("#findings")).to_contain_text("12")
    expect(desk.page.locator("#tab-play")).to_have_attribute("aria-selected", "true")
    second.evaluate(straight_to_the_odds, "3")
    expect(desk.play.locator("body")).to_contain_text("33.33")
    desk.page.reload()
    desk.wait_until_ready()
    desk.press("Play")
    expect(second).to_have_value("3")


def set_up(desk, name, number):
    desk.play.locator("input[inputmode]").first.fill(str(number))
    desk.page.keyboard.press("Tab")
    expect(desk.play.locator("body")).to_have_attribute("data-url", re.compile(f"{name}[^,]*{number}"))


def test_play_names_a_value_that_an_edit_has_made_unfit(open_editor):
    write("ford.yaml", FORD)
    desk = open_editor()
    desk.press("Play")
    set_up(desk, "load", 3)
    desk.replace("max: 3", "max: 2")
    desk.sees("#left-out", "load: 3")
    desk.page.keyboard.press("Control+z")
    expect(desk.page.locator("#left-out")).to_be_hidden()


def test_play_follows_a_renaming_its_undoing_and_a_new_house_rule(open_editor):
    write("ford.yaml", FORD)
    desk = open_editor()
    desk.press("Play")
    set_up(desk, "load", 3)
    page = desk.play.locator("body")
    desk.select("+ loa")
    desk.page.keyboard.press("F2")
    desk.page.keyboard.type("burden\n")
    expect(page).to_have_attribute("data-url", re.compile("burden[^,]*3"))
    set_up(desk, "burden", 2)
    desk.select("start")
    desk.page.keyboard.press("Control+z")
    expect(page).to_have_attribute("data-url", re.compile("load[^,]*2"))
    expect(desk.page.locator("#left-out")).to_be_hidden()
    desk.press("New", "A house rule")
    desk.page.fill("dialog input", "Deep")
    desk.answer("Create")
    desk.sees("#chart", "The ford (Deep)")
    desk.press("Odds")
    expect(page).to_contain_text("Load: 2")


def test_swapped_names_are_compared_again_once_they_are_saved(open_editor):
    write("ford.yaml", FORD)
    desk = open_editor()
    desk.press("Play")
    set_up(desk, "load", 3)
    for old, new in [("load", "third"), ("need", "load"), ("third", "need")]:
        desk.select(f"  {old[:-1]}")
        desk.page.keyboard.press("F2")
        desk.page.keyboard.type(f"{new}\n")
        desk.sees("#text", f"  {new}: {{type")
    desk.press("Changes")
    desk.sees("#changes", "may mean something else than in the saved rules")
    desk.press("Save")
    desk.sees("#status", "All is saved")
    desk.replace("d6", "d8")
    desk.sees("#changes", "You are over16.67 %37.50 %")


def test_the_drafts_of_a_renaming_can_be_discarded_together(open_editor):
    write("ford.yaml", FORD)
    write("ford.examples.yaml", "format: 1\nexamples: [{name: Wet, answers: [1], expect: {outcome: wet}}]\n")
    desk = open_editor()
    desk.select("no: we")
    desk.page.keyboard.press("F2")
    desk.page.keyboard.type("soaked\n")
    expect(desk.page.locator("#files .unsaved")).to_have_count(2)
    desk.page.reload()
    desk.wait_until_ready()
    desk.press("Discard draft")
    desk.answer("All")
    expect(desk.page.locator("#files .unsaved")).to_have_count(0)
    desk.sees("#text", "no: wet")
    desk.page.keyboard.press("Control+z")
    expect(desk.page.locator("#files .unsaved")).to_have_count(2)


def test_the_list_of_charts_follows_a_draft_that_replaces_one(open_editor):
    write("ford.yaml", FORD)
    write("deep.yaml", "format: 1\nextends: ford\ntitle: Deep\n")
    write("club.yaml", "format: 1\nextends: armageddon\n# none\n")
    desk = open_editor()
    desk.press("club.yaml")
    desk.replace("# none", "replace: {ford: deep}")
    desk.sees("#flows", "ford.yaml (replaced by deep.yaml)")
    desk.page.keyboard.press("Control+z")
    expect(desk.page.locator("#flows")).not_to_contain_text("replaced")
    desk.press("deep.yaml")
    desk.page.keyboard.press("Control+a")
    desk.page.keyboard.press("Delete")
    expect(desk.page.locator("#flows")).not_to_contain_text("deep.yaml")
    desk.page.keyboard.press("Control+z")
    expect(desk.page.locator("#flows option:checked")).to_have_text("deep.yaml")


def test_a_begun_card_is_told_what_it_lacks(open_editor):
    write("ford.yaml", FORD)
    desk = open_editor()
    desk.sees("#chart", "Across?")
    desk.replace(FORD[FORD.index("start:") :], "")
    desk.sees("#chart-status", "no chart until it has `start` and `nodes`")
    desk.page.keyboard.type("start: a")
    desk.sees("#chart-status", "The last chart without errors")


def test_the_panels_ask_about_a_chart_even_while_a_file_comes(open_editor):
    write("club.yaml", "format: 1\nextends: armageddon\n")
    desk = open_editor()
    desk.sees("#chart", "Elephant")
    # The chart does not come, so the panels are filled before it is known which is shown next.
    desk.page.route("**/desk?*", lambda route: job_of(route.request) == "chart" or route.continue_())
    desk.drop("Toll.mmd", "flowchart TD\n a{Pay?} -->|yes| b([Pass])\n a -->|no| c([Stay])")
    desk.sees("#files", "toll.yaml")
    with desk.page.expect_response(lambda response: job_of(response.request) == "page") as answered:
        desk.press("Play")
    assert answered.value.ok


def job_of(request):
    return "/desk?" in request.url and request.post_data_json["job"]


def test_errors_are_listed_before_warnings(open_editor):
    write("ford.yaml", FORD.replace("need + load", "need").replace("yes: over", "yes: ovr"))
    desk = open_editor()
    desk.sees("#findings li.warning >> nth=0", "load")
    desk.sees("#findings li >> nth=0", "ovr")


def test_a_slow_check_says_so_and_typing_leaves_no_backlog(open_editor):
    write("ford.yaml", FORD)
    desk = open_editor()
    desk.sees("#findings[aria-busy=false]", "No problems")
    held = []
    desk.page.route("**/lsp*", lambda route: held.append(route))
    desk.select("need + load")
    for _ in range(3):
        desk.page.keyboard.type("w ", delay=300)
    expect(desk.page.locator("#findings .good")).to_be_hidden()
    with desk.page.expect_request("**/lsp*") as next_exchange:
        held[0].continue_()
    assert next_exchange.value.post_data.count("textDocument/completion") == 1
