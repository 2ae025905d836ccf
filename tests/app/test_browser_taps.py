"""Quick taps, double taps and typing: with a server that is 150 ms away, and on a published site."""

import json
import time

import pytest
from browsers import HEIGHT
from helpers import ELEPHANT, field, figure, write
from phone import row

import trampel

CHART = "elefant-trampeln"
CROWD = field(ELEPHANT, figure("warrior", count=3), figure("archer"))
RIDDEN = field(ELEPHANT, figure("warrior", "rot", rides="e1"), figure("horse"), figure("archer"))
#: Clicks twice at one place, whatever is there by then. The test's own pace cannot stretch the gap.
DOUBLE_TAP = """
    const [x, y, gap] = arguments;
    const touch = () => {
        const target = document.elementFromPoint(x, y);
        target.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true, clientX: x, clientY: y}));
        target.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
    };
    window.hasTappedTwice = false;
    touch();
    setTimeout(() => {
        touch();
        window.hasTappedTwice = true;
    }, gap);
"""


def double_tap(phone, name, milliseconds, within="body"):
    phone.run(DOUBLE_TAP, *phone.place_of(name, within), milliseconds)
    phone.wait_until("return window.hasTappedTwice")
    phone.rest()


@pytest.mark.parametrize("gap", [0, 0.2])
def test_quick_taps_all_count_and_keep_their_order(phone, gap):
    phone.open(CHART)
    for name in ("warrior", "warrior", "blau", "warrior", "warrior", "warrior", "gelb", "archer"):
        phone.touch(name, ".owners, .adders")
        time.sleep(gap)
    phone.rest()
    assert phone.rows() == [["warrior rot", 2], ["warrior blau", 3], ["archer gelb", 1]]


def test_a_typed_name_gets_the_next_figure(phone):
    phone.open(CHART)
    phone.fill("Another player", "Jörg Müller")
    phone.touch("warrior")
    phone.tap("archer")
    assert phone.rows() == [["warrior Jörg Müller", 1], ["archer Jörg Müller", 1]]


def test_a_redraw_leaves_the_caret_alone(phone):
    phone.open(CHART, view="settings")
    phone.fill("Base to kill", "13\t")
    phone.rest()
    phone.browser.type("10\t")
    phone.rest()
    assert json.loads(phone.parameter("settings")) == {"kill_base": 13, "stand_base": 10}


def test_text_that_is_typed_during_a_redraw_stays(phone):
    phone.open(CHART, view="settings")
    phone.fill("Base to kill", "13\t1")
    phone.rest()
    phone.browser.type("4\n")
    phone.rest()
    assert json.loads(phone.parameter("settings")) == {"kill_base": 13, "stand_base": 14}


@pytest.mark.parametrize("milliseconds", [50, 250, 450])
def test_a_double_tap_gives_one_answer(phone, milliseconds):
    phone.open(CHART, CROWD, view="play")
    double_tap(phone, "archer 1 (blau)", milliseconds)
    assert phone.parameter("answers") == "blau-archer-1"
    phone.open("craps", view="play", answers="4")
    double_tap(phone, "6", milliseconds)
    assert phone.parameter("answers") == "4,6"


@pytest.mark.parametrize("milliseconds", [50, 450])
def test_taking_off_twice_takes_nothing_else(phone, milliseconds):
    phone.open(CHART, RIDDEN)
    double_tap(phone, "One less", milliseconds, row(3))
    assert [count for _, count, *_ in phone.rows()] == [1, 1, 0, 1]


def test_one_more_and_one_less_leave_the_riders_seated(phone):
    phone.open(CHART, RIDDEN)
    rows = phone.rows()
    phone.touch("One more", row(1))
    phone.tap("One less", within=row(1))
    assert phone.rows() == rows


def test_the_tapped_button_keeps_its_place_and_the_focus(phone):
    phone.open(CHART, CROWD)
    for name, within in [
        ("paralysed", row(2)),
        ("One more", row(4)),
        ("elephant", ".adders"),
        ("petrified", row(4)),
    ]:
        place = phone.touch(name, within)
        focused = phone.run("return document.activeElement.dataset.key")
        phone.rest()
        assert phone.place_of(name, within) == pytest.approx(place, abs=1)
        assert phone.run("return document.activeElement.dataset.key") == focused
    assert phone.rows()[1:3] == [["warrior blau", 1, "paralysed"], ["warrior blau", 2]]


def test_a_failed_request_keeps_the_screen_and_the_taps(served_phone, bundled_server):
    phone = served_phone.open(CHART, CROWD)
    rows = phone.rows()
    bundled_server.is_down = True
    is_busy = """
        document.querySelector(".adders button").click();
        return document.documentElement.getAttribute("aria-busy");
    """
    assert phone.run(is_busy) == "true"
    phone.tap("horse")
    assert phone.run("return document.getElementById('offline').offsetHeight") > 0
    assert phone.rows() == rows
    bundled_server.is_down = False
    phone.tap("Try again")
    assert phone.rows() == [*rows, ["warrior rot", 1], ["horse rot", 1]]
    assert phone.run("return document.getElementById('offline').offsetHeight") == 0


def test_single_dice_are_tapped_or_typed_and_a_wrong_entry_stays(phone):
    phone.open("risk", view="play")
    for face in "633":
        phone.touch(face)
    phone.rest()
    assert phone.parameter("answers") == "6+3+3"
    phone.fill("Your own dice", "79\n")
    phone.wait_for("[role=alert]", "79")
    assert phone.run("return [document.activeElement.name, document.activeElement.value]") == ["typed", "79"]
    phone.fill("Your own dice", "2,1\n")
    phone.rest()
    assert phone.parameter("answers") == "6+3+3,2+1"


def test_the_evening_outlasts_the_start_page_and_a_bare_address(phone):
    phone.open(CHART, CROWD, view="settings")
    phone.fill("Room in a hex", "5")
    phone.tap("All charts", "Craps: the pass line")
    phone.open()
    phone.tap("Quadriga (rolling)")
    assert "6 of 5" in phone.text("[role=status]")
    phone.tap("All charts", "Begin a new evening", "Yes, set this evening aside")
    phone.open()
    phone.tap("Quadriga (rolling)")
    assert "0 of 4" in phone.text("[role=status]")


def test_a_refused_file_changes_nothing(phone):
    phone.open(CHART, CROWD)
    rows = phone.rows()
    phone.tap("Load or save a file")
    slip = "Spieler: rot\nFiguren:\n  - {Art: Elefant, Besitzer: Rto, zieht: ja}\n"
    for content, words in [(slip, "feld.yaml:3:"), (b"#" * 2_000_000, "256 kB")]:
        phone.browser.choose_file(write("feld.yaml", content))
        phone.wait_for("[role=alert]", words)
        assert phone.rows() == rows
    phone.tap("Settings")
    phone.back()
    assert phone.rows() == rows


def test_it_needs_nothing_that_an_old_iphone_lacks(page, bundled_server):
    page.add_init_script("""
        const Modern = FormData;
        window.FormData = function (form) { return new Modern(form); };
        Object.defineProperty(SubmitEvent.prototype, "submitter", {get: () => undefined});
        for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
    """)
    page.goto(f"{bundled_server.url}/flow/{CHART}")
    page.get_by_role("button", name="warrior", exact=True).click()
    page.get_by_role("listitem", name="warrior rot").wait_for()


def test_a_question_comes_into_view_wherever_its_tap_was(served_phone):
    run = trampel.load(CHART).start(CROWD)
    while run.request.kind != "roll":
        run.answer(run.request.options[0])
    phone = served_phone.open(CHART, CROWD, view="play", answers=",".join([*run.answers, "4"]))
    phone.tap("we decide by our rulebook")
    top = phone.browser.run("return document.getElementById('question').getBoundingClientRect().top")
    assert 0 <= top < HEIGHT
