"""The web page in Chromium, at a phone's width, against `trampel serve`."""

import subprocess
from contextlib import contextmanager

import pytest
from helpers import TRAMPEL, cli, edit, field, figure, played
from playwright.sync_api import expect

import trampel


@contextmanager
def serving(*words):
    with subprocess.Popen(
        [*TRAMPEL, "serve", *words, "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def url(browser):
    with serving() as url:
        yield url


class Player:
    def __init__(self, page, url, chart):
        self.page, self.taps = page, 0
        page.goto(url)
        self.tap(chart, "link", exact=False)

    @contextmanager
    def changing(self):
        """Waits until the page has been replaced."""
        self.page.evaluate("document.body.classList.add('old')")
        yield
        self.page.wait_for_selector("body:not(.old) main")
        self.page.wait_for_load_state()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360

    def tap(self, name, role="button", within=None, exact=True):
        self.taps += 1
        with self.changing():
            (within or self.page).get_by_role(role, name=name, exact=exact).last.click()

    def add(self, *names, owner=None):
        if owner:
            self.tap(owner, within=self.page.get_by_role("group", name="Add for"))
        for name in names:
            self.tap(name, exact=not name.startswith("riding"))

    def assert_same_as(self, run):
        """The lines of the page are those of the command line."""
        expect(self.page.locator("#verdict")).to_be_visible()
        lines = [line.strip() for line in run.text().splitlines()]
        shown = self.page.locator(
            "#trace li, #losses li, #afterwards li, #assumptions li"
        ).all_text_contents()
        assert sorted(shown) == sorted(
            line for line in lines[2:] if line and not line.endswith(":") and not line.startswith("Outcome")
        )
        assert f"Outcome: {self.page.locator('#verdict').text_content()}" in lines


def test_the_elephant_in_few_taps_with_undo_reload_back_and_odds(page, url):
    player = Player(page, url, "Elephant (trampling)")
    player.add("elephant")
    expect(page.get_by_role("status")).to_contain_text("must be moving in")
    player.add("moving in", "warrior", "warrior", "riding elephant")
    player.add("warrior", "warrior", "warrior", owner="blau")
    expect(page.get_by_role("status")).to_have_text("Room used on the ground: 5 of 4")
    assert player.taps == 10
    player.tap("Play it through")
    expect(page.locator(".who")).to_have_text("blau")
    player.tap("Odds", "link")
    expect(page.locator("main")).to_contain_text("0.74 %")
    page.go_back()
    for roll in ("13", "5"):
        player.tap(roll)
    player.tap("Undo", "link")
    player.tap("18")
    page.reload()
    expect(page.locator("#node-melee")).to_have_class("node call taken")
    player.tap("12")
    mover = figure("elephant", "rot", moving=True)
    state = field(
        mover, figure("warrior", "rot", rides="rot-elephant-1", count=2), figure("warrior", count=3)
    )
    player.assert_same_as(played(trampel.load("elefant-trampeln"), state, [13, 18, 12]))


def test_the_team_by_the_rulebook(page, url):
    player = Player(page, url, "Quadriga (trampling)")
    player.add(*["team horse"] * 4, "moving in")
    player.add("archer", owner="blau")
    player.tap("we decide by our rulebook")
    page.get_by_label("Speed").fill("4")
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#now")).to_contain_text("by your rulebook?")
    player.tap("The figure falls")
    player.tap("Undo", "link")
    page.reload()
    player.tap("The animal dies")
    state = field(figure("team_horse", "rot", moving=True, count=4), figure("archer"), speed=4)
    player.assert_same_as(
        played(trampel.load("quadriga-trampeln"), state, ["animal_dies"], settings={"combat": "ask"})
    )


def test_the_chariot_and_a_shared_link(page, url):
    player = Player(page, url, "Quadriga (rolling) ARMAGEDDON")
    player.add("chariot", "moving in", "warrior", "riding chariot")
    player.add("warrior", "warrior", owner="gelb")
    page.get_by_label("Speed").fill("3")
    player.tap("Play it through")
    for name, role in (("3", "button"), ("Undo", "link"), ("12", "button"), ("16", "button")):
        player.tap(name, role)
    player.page = page.context.new_page()
    player.page.goto(page.url)
    crew = figure("warrior", "rot", rides="rot-chariot-1")
    state = field(figure("chariot", "rot", moving=True), crew, figure("warrior", "gelb", count=2), speed=3)
    player.assert_same_as(played(trampel.load("quadriga-rollen"), state, [12, 16]))


def test_craps_by_keyboard_and_by_chance(page, url):
    player = Player(page, url, "Craps")
    for _ in range(20):
        if page.evaluate("document.activeElement.textContent") != "4":
            page.keyboard.press("Tab")
    with player.changing():
        page.keyboard.press("Enter")
    expect(page.locator("#now")).to_be_focused()
    while not page.locator("#verdict").count():
        player.tap("Roll for me")
    answers = page.evaluate("new URLSearchParams(location.search).get('answers')").split(",")
    assert answers[0] == "4"
    player.assert_same_as(played(trampel.load("craps"), {}, answers))


def test_files_examples_german_and_just_asking(page, url):
    player = Player(page, url, "Elephant (trampling)")
    player.tap("elefanten-im-gedraenge")
    page.get_by_text("Load or save a file").click()
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save").click()
    player.tap("Start from nothing")
    with player.changing():
        page.get_by_label("State file").set_input_files(saving.value.path())
    player.tap("Deutsch", "link")
    expect(page.get_by_role("status")).to_have_text("Raum am Boden: 8 von 4")
    player.tap("Nur fragen", "link")
    player.tap("Ja")
    expect(page.locator("#verdict")).to_contain_text("Kein Trampeln möglich")


def test_an_open_page_follows_the_files(page):
    cli("init", ".")
    with serving(".") as url:
        Player(page, url, "Crossing the bridge")
        edit("bridge.yaml", "yes: turn_back", "yes: turn_bak")
        expect(page.get_by_role("alert")).to_contain_text("bridge.yaml:31:10: error", timeout=20_000)
        edit("bridge.yaml", "turn_bak", "turn_back")
        edit("bridge.yaml", "Is there a storm?", "Any wind?")
        expect(page.locator("#chart")).to_contain_text("Any wind?", timeout=20_000)
