"""The interview as one file."""

import random
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from browsers import HEIGHT, WIDTH
from helpers import cli, load, load_data
from playwright.sync_api import expect

import trampel
from trampel.engine.api import recap_of


class Screens(HTMLParser):
    """Each screen's text, and its links by their class."""

    def __init__(self, html):
        super().__init__()
        self.texts = {}
        self.links = {}
        self._screen = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "section":
            self._screen = attributes["id"]
            self.texts[self._screen] = ""
            self.links[self._screen] = []
        elif tag == "a":
            self.links[self._screen].append(
                (attributes.get("class", ""), attributes["href"].removeprefix("#"))
            )

    def handle_endtag(self, tag):
        if tag == "section":
            self._screen = None

    def handle_data(self, text):
        if self._screen:
            self.texts[self._screen] += text

    def targets(self, screen, kind):
        return [target for classes, target in self.links[screen] if classes == kind]


WAY = "button wide way"
INTO = "button wide"
BACK = "button primary wide"


def screens_of(flow):
    return Screens(flow.render("html").data.decode())


@pytest.mark.parametrize(
    "name",
    ["elefant-trampeln", "quadriga-rollen", "quadriga-zug", "handgemenge", "craps", "volley-of-arrows"],
)
def test_random_walks_read_as_the_engines_interview(name):
    flow = trampel.load(name, lang="de")
    screens = screens_of(flow)
    for seed in range(30):
        rng = random.Random(seed)
        run = flow.start(ask=True)
        (screen,) = screens.targets("home", "")
        for _ in range(60):
            read = screens.texts[screen]
            while "Erledigt, weiter" in screens.texts[screen]:
                (screen,) = screens.targets(screen, WAY)
                read += screens.texts[screen]
            for news in recap_of(run).news:
                assert news.step.kind != "action" or news.step.text in read
            if run.request is None:
                assert run.steps[-1].text in read
                break
            assert all(words in read for words in [run.request.text, *run.request.labels])
            option = rng.randrange(len(run.request.options))
            screen = screens.targets(screen, WAY)[option]
            run.answer(run.request.options[option])


def ends_after(screens, first):
    found = [first]
    for screen in found:
        found += [target for target in screens.targets(screen, WAY) if target not in found]
    return [screen for screen in found if not screens.targets(screen, WAY)]


def test_the_pack_is_small_fetches_nothing_and_each_sub_flow_leads_back_to_its_call():
    cli("render", "armageddon", "-o", "referee.html")
    html = Path("referee.html").read_text(encoding="utf-8")
    assert len(html.encode()) < 500_000
    assert re.findall(r"<script|<img|src=|url\(|@import|href=\"(?!#|data:)", html) == []
    ids = re.findall(r' id="([^"]*)"', html)
    assert len(ids) == len(set(ids))
    screens = Screens(html)
    assert {target for links in screens.links.values() for _, target in links} <= set(screens.texts)
    calls = [(screen, inner) for screen in screens.texts for inner in screens.targets(screen, INTO)]
    assert len(calls) > 10
    for screen, inner in calls:
        assert {tuple(screens.targets(end, BACK)) for end in ends_after(screens, inner)} == {(screen,)}


def tangle(size):
    """Each question enters one row of actions at another place, and each of those calls a long sub-flow."""
    ask = {"question": "Q?", "if": "true"}
    inner = {f"q{n}": ask | {"yes": f"q{n + 1}", "no": f"q{size}"} for n in range(size)}
    load_data(inner | {f"q{size}": {"end": "Back"}}, "inner.json")
    nodes = {f"q{n}": ask | {"yes": f"a{n}", "no": f"q{n + 1}"} for n in range(size)}
    nodes |= {
        f"a{n}": {"action": f"Do {n}", "do": [{"call": "inner"}], "next": f"a{n + 1}"} for n in range(size)
    }
    return load_data(nodes | {f"q{size}": {"end": "No"}, f"a{size}": {"end": "Done"}})


def test_its_size_grows_in_step_with_the_chart():
    small, large = (len(tangle(size).render("html").data) for size in (60, 120))
    assert large < 2.3 * small


def test_where_copies_would_be_too_many_the_players_choose_the_way_back():
    screens = screens_of(tangle(60))
    caller = next(screen for screen, text in screens.texts.items() if "Do 59" in text)
    (inner,) = screens.targets(caller, INTO)
    (choice,) = screens.targets(ends_after(screens, inner)[0], BACK)
    assert caller in screens.targets(choice, WAY)


def test_it_has_tables_and_the_settings_in_force_and_keeps_text_as_text():
    flow = load("""
        format: 1
        title: "</style><script>x</script>"
        settings:
          bonus: {type: int, default: 1, label: Bonus, status: assumed, reason: A guess.}
        tables:
          luck: {title: Luck & <b>, grid: "Roll | Luck\\n1-3 | 0\\n4+ | 1"}
        start: "a\\"b"
        nodes:
          "a\\"b": {question: Lucky?, if: luck(bonus) > 0, yes: won, no: lost}
          won: {end: Won}
          lost: {end: Lost}
    """)
    html = trampel.interview(flow, settings={"bonus": 2}).data.decode()
    assert "<script>" not in html
    assert "Bonus: 2 (assumed)" in html
    assert re.search(r"Luck & <b>.*1-3.*4\+", Screens(html).texts["s0-0"], re.S)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_walked_with_scripts_off(browser, scheme):
    cli("render", "armageddon", "-o", "referee.html", "--set", "capacity=5")
    viewport = {"width": WIDTH, "height": HEIGHT}
    with browser.new_context(java_script_enabled=False, viewport=viewport, color_scheme=scheme) as context:
        page = context.new_page()
        page.goto(Path("referee.html").resolve().as_uri())
        for name in ("Elephant (trampling)", "No", "No", "4c.", "Yes", "No", "No", "Yes", "9b.", "See"):
            page.get_by_role("link", name=re.compile(f"^{re.escape(name)}")).click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Throws")
        for name in ("No", "Back to", "None of these", "No"):
            page.get_by_role("link", name=re.compile(f"^{name}")).last.click()
        expect(page.get_by_role("heading", level=2)).to_contain_text("Trampling is over")
        expect(page.get_by_role("figure")).to_have_count(1)
        page.get_by_text("The numbers in force").locator("visible=true").click()
        expect(page.locator("aside:visible")).to_contain_text("Room in a hex: 5")
        expect(page.locator("body")).to_have_css(
            "color", "rgb(28, 36, 48)" if scheme == "light" else "rgb(233, 235, 239)"
        )
