"""A published site: offline, with new rules, and with odds that take long."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest
from browsers import Chromium
from helpers import ELEPHANT, cli, cli_json, edit, field, figure, played, write
from phone import PhoneOnASite, assert_same_ruling
from web_space import WebSpace

import trampel
from trampel.formatting import percent

GAMES = {
    "Elephant (trampling)": ("elefant-trampeln", "elefant-gegen-krieger"),
    "Quadriga (trampling)": ("quadriga-trampeln", "gespann-gegen-bogen"),
    "Quadriga (rolling)": ("quadriga-rollen", "wagen-gegen-krieger"),
    "Quadriga (rolling), step 7 swapped": ("quadriga-rollen-swapped", "wagen-gegen-krieger"),
    "Quadriga (whole move)": ("quadriga-zug", "quadriga-gegen-krieger"),
    "Craps: the pass line": ("craps", None),
    "A Risk battle": ("risk", None),
    "Reading the omens": ("omen-cards", None),
    trampel.load("river-assault", lang="en").title: ("river-assault", None),
    trampel.load("volley-of-arrows", lang="en").title: ("volley-of-arrows", None),
    trampel.load("rally", lang="en").title: ("rally", None),
    trampel.load("marsh-troll", lang="en").title: ("marsh-troll", None),
}
EXAMPLE_TITLES = {
    "elefant-gegen-krieger": "Elephant against warriors",
    "gespann-gegen-bogen": "Team against archers",
    "quadriga-gegen-krieger": "Quadriga against warriors",
    "wagen-gegen-krieger": "Chariot against warriors",
}
BRIDGE = """
    format: 1
    title: Bridge
    settings:
      need: {type: int, default: 4, label: Need, status: assumed, reason: A guess.}
    start: cross
    nodes:
      cross: {question: "{need} or more?", do: [{roll: d6, as: die}], if: die >= need, yes: over, no: cross}
      over: {end: Across}
"""
SLOW = """
    format: 1
    title: Slow
    start: roll
    nodes:
      roll:
        question: Many?
        do: [{roll: 20d6, dice_as: dice}]
        if: sum(one for one in dice for other in dice for third in dice) > 28000
        yes: many
        no: few
      many: {end: Many}
      few: {end: Few}
"""
OFFERS_TO_CANCEL = """
    const toast = document.getElementById("working");
    return toast.offsetHeight && getComputedStyle(toast).visibility === "visible";
"""
NOTE_ANSWERS = """
    window.answered = [];
    const post = Worker.prototype.postMessage;
    const note = ({data}) => window.answered.push(Boolean(data.answer));
    Worker.prototype.postMessage = function (message) {
        this.addEventListener("message", note);
        post.call(this, message);
    };
"""


def check_odds(phone, name, state):
    printed = cli("odds", name, *filter(None, [state]), "--json")
    phone.tap("Odds")
    if printed.exit_code:
        assert json.loads(printed.stdout)["error"]["id"] == "needs-a-person"
        assert phone.texts("[role=alert]")
        return
    chances = [percent(Fraction(chance), "en") for chance in json.loads(printed.stdout)["outcomes"].values()]
    assert phone.texts("section:first-of-type .chance") == chances
    phone.tap("Back to the game")


def play_to_the_end(phone, rng):
    while not phone.texts("#verdict"):
        buttons = phone.texts(".pad .primary") or phone.texts(".options button")
        phone.tap(rng.choice(buttons), within=".pad")


def test_after_one_visit_all_charts_are_played_with_no_server(any_browser, bundled_site):
    with WebSpace(bundled_site) as space:
        phone = PhoneOnASite(any_browser, f"{space.url}/club/referee")
        any_browser.open(f"{phone.url}/")
        phone.wait_until_kept()
    phone.reload()
    for title, (name, state) in GAMES.items():
        phone.tap(title, *([EXAMPLE_TITLES[state]] if state else []), "Play")
        check_odds(phone, name, state)
        play_to_the_end(phone, random.Random(1))
        answers = phone.parameter("answers").split(",")
        assert_same_ruling(phone, played(trampel.load(name), state, answers))
        phone.tap("All charts")
    assert {item["name"] for item in cli_json("list") if not item["sub_flow"]} == {
        name for name, _ in GAMES.values()
    }
    any_browser.open(phone.run("return document.querySelector('#site a').href"))
    assert "Elephant (trampling)" in phone.text("#home")


def test_the_field_outlasts_a_restart_and_a_link_opens_elsewhere(browser, page, bundled_site_url):
    phone = PhoneOnASite(Chromium(page), bundled_site_url)
    phone.open("elefant-trampeln", field(ELEPHANT, figure("horse"))).tap("warrior")
    link = page.url
    rows = phone.rows()
    page.goto("about:blank")
    page.goto(f"{bundled_site_url}/")
    phone.wait_for("#evening", "4")
    phone.tap("Elephant (trampling)")
    assert phone.rows() == rows
    with browser.new_context() as context:
        other = PhoneOnASite(Chromium(context.new_page()), bundled_site_url)
        other.browser.open(link)
        other.rest()
        assert other.rows() == rows


def test_it_can_be_put_on_the_home_screen_and_asks_no_other_host(page, bundled_site_url):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    phone = PhoneOnASite(Chromium(page), bundled_site_url).open()
    phone.wait_until_kept()
    problems = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    assert all(url.startswith((bundled_site_url, "blob:")) for url in asked)


def test_files_in_old_encodings_and_with_slips_are_read_as_on_a_laptop(page, bundled_site_url):
    phone = PhoneOnASite(Chromium(page), bundled_site_url).open("elefant-trampeln")
    phone.tap("Load or save a file")
    text = "Spieler:\tJörg\nFiguren:\n  - {Art: Elefant, Besitzer: Jörg, zieht: ja, Anzahl: %d}\n"
    for count, encoding in enumerate(["cp1252", "utf-16"], 1):
        phone.browser.choose_file(write(f"{count}.yaml", (text % count).encode(encoding)))
        phone.wait_for(".stepper b", str(count))
        assert phone.rows()[0][0] == "elephant Jörg"
    for slip in (text.replace("Elefant", "Elefnat") % 1, "Figuren: [\n"):
        phone.browser.choose_file(write("slip.yaml", slip))
        phone.wait_for("[role=alert]", cli_json("run", "elefant-trampeln", "slip.yaml")["error"]["message"])


@pytest.fixture
def club(node):
    write("rules/bridge.yaml", BRIDGE)
    write("rules/slow.yaml", SLOW)
    assert cli("publish", "rules", "-o", "site", "--set", "need=5").exit_code == 0
    with WebSpace(Path().resolve()) as space:
        yield space


def come_online(phone):
    phone.run("dispatchEvent(new Event('online'))")


@pytest.mark.parametrize(
    ("way_on", "to_a_new_game"), [("Start again", []), ("All charts", ["Bridge", "Start again"])]
)
def test_new_rules_wait_for_the_end_of_a_game_even_over_a_restart(page, club, way_on, to_a_new_game):
    phone = PhoneOnASite(Chromium(page), f"{club.url}/site").open()
    phone.wait_until_kept()
    phone.tap("Bridge", "Play", "4")
    edit("rules/bridge.yaml", "Across", "On the other bank")
    cli("publish", "rules", "-o", "site", "--set", "need=3")
    come_online(phone)
    page.get_by_text("There are new rules").wait_for()
    page.goto("about:blank")
    page.goto(f"{phone.url}/")
    page.get_by_text("There are new rules").wait_for()
    phone.tap("Bridge", "5")
    assert (phone.parameter("answers"), phone.text("#verdict")) == ("4,5", "Across")
    with page.expect_event("load"):
        phone.touch(way_on)
    phone.rest()
    club.stop()
    phone.reload()
    phone.tap(*to_a_new_game, "3")
    assert phone.text("#verdict") == "On the other bank"


def republish():
    edit("rules/bridge.yaml", "title: Bridge", "title: Ford")
    cli("publish", "rules", "-o", "site", "--set", "need=5")


def test_a_game_is_abandoned_for_new_rules_only_after_a_warning(page, club):
    phone = PhoneOnASite(Chromium(page), f"{club.url}/site").open()
    phone.wait_until_kept()
    phone.tap("Bridge", "Play", "3")
    republish()
    come_online(phone)
    page.get_by_text("There are new rules").wait_for()
    abandon = page.get_by_text("Abandon the game, and take the new rules")
    assert not abandon.is_visible()
    page.get_by_text("There are new rules").click()
    assert page.get_by_text("cannot go on under its old rules").is_visible()
    with page.expect_event("load"):
        abandon.click()
    phone.rest()
    assert phone.texts("#rules-gone")


def test_an_interview_in_another_tab_holds_new_rules_back_until_the_evening_is_over(page, club):
    first = PhoneOnASite(Chromium(page), f"{club.url}/site").open()
    first.wait_until_kept()
    first.tap("Bridge", "Just ask", "No", "All charts")
    republish()
    tab = page.context.new_page()
    tab.set_default_timeout(60_000)
    second = PhoneOnASite(Chromium(tab), first.url).open("slow", view="field")
    tab.get_by_text("There are new rules").wait_for()
    second.run(
        "localStorage.setItem(Object.keys(localStorage).find((key) => key.includes('last change')), 0)"
    )
    with tab.expect_event("load"):
        come_online(second)
    second.rest()
    second.tap("All charts", "Ford")


def test_a_half_uploaded_site_is_not_taken(page, club):
    phone = PhoneOnASite(Chromium(page), f"{club.url}/site").open()
    phone.wait_until_kept()
    republish()
    # In the order in which they are fetched. Each is mended before the next is met.
    cut_short = [next(Path("site").glob(f"rules-*/{name}")) for name in ("rules.bin", "start.en.html")]
    contents = [path.read_bytes() for path in cut_short]
    for path in cut_short:
        path.write_bytes(b"<")
    for path, content in zip(cut_short, contents, strict=True):
        with page.expect_response(f"**/{path.name}"):
            come_online(phone)
        phone.reload()
        phone.tap("Bridge", "All charts")
        path.write_bytes(content)
    with page.expect_event("load"):
        come_online(phone)
    phone.wait_for("#charts", "Ford")


def test_a_runtime_that_came_cut_short_is_not_kept(page, club):
    (script,) = Path("site").glob("python-*/pyodide.asm.js")
    whole = script.read_bytes()
    script.write_bytes(whole[:1000])
    phone = PhoneOnASite(Chromium(page), f"{club.url}/site").open()
    assert page.get_by_text("could not start").is_visible()
    script.write_bytes(whole.replace(b"\n", b"\r\n"))
    come_online(phone)
    phone.wait_until_kept()
    club.stop()
    phone.reload()
    phone.tap("Bridge", "Play", "6")
    assert phone.text("#verdict") == "Across"


def test_long_odds_leave_the_screen_alive_and_can_be_cancelled(any_browser, club):
    phone = PhoneOnASite(any_browser, f"{club.url}/site").open("slow", view="play")
    phone.run(NOTE_ANSWERS)
    phone.touch("Odds")
    phone.wait_until(OFFERS_TO_CANCEL)
    phone.tap("Cancel", "Roll for me")
    assert phone.texts("#verdict")
    # Had the odds run on to their limit, the worker would have sent a page for them too.
    assert phone.run("return window.answered") == [False, True]
