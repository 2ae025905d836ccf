"""Seeded evenings with links, bookmarks, second tabs, restarts and new rules, held against a simple model.

No field, setting or verdict may be lost without a way back, and no game may change its rules.
"""

import json
import random
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from browsers import HEIGHT, WIDTH, Chromium
from helpers import write
from phone import Phone, PhoneOnASite, slow_server
from web_space import WebSpace

import trampel

FORD = """
    format: 1
    title: Ford
    settings:
      luck: {type: enum, values: [poor, rich], default: poor, label: Luck, status: printed, prominent: true}
    state:
      place: {type: text, default: ""}
      men: {type: list, default: [], fields: {kind: {type: enum, values: [scout]}}}
    start: wade
    nodes:
      wade: {action: Wade in by rules %(name)s, do: [{roll: d6, as: first}], next: cross}
      cross:
        question: Across?
        do: [{roll: d6, as: die}]
        if: die >= %(need)d or place == "bridge" or (place == "ferry" and luck == "rich")
        yes: over
        no: drown
      drown: {action: Drown, do: [{remove: "men[:1]"}], next: lost}
      over: {end: Across by rules %(name)s}
      lost: {end: Lost by rules %(name)s}
"""
#: The site has taken the published edition, or holds it back for an open game.
KNOWS_THE_EDITION = """
    const {dataset} = document.documentElement;
    const isTaken = document.getElementById("edition")?.textContent.includes(arguments[0]);
    return dataset.kept === "true" && dataset.python === "ready" && (isTaken || "newRules" in dataset);
"""
NEEDS = {"A": 5, "B": 2}


def rules_text(name):
    return FORD % {"name": name, "need": NEEDS[name]}


@pytest.fixture(scope="module")
def editions(node, tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions")
    for name in NEEDS:
        rules = write(folder / f"rules-{name}/ford.yaml", rules_text(name))
        trampel.publish(folder / name, rules.parent, lang="en")
    return folder


@dataclass(frozen=True)
class Host:
    kind: type
    url: str
    publish: object


@pytest.fixture(params=["served", "published"])
def host(request):
    if request.param == "served":
        write("rules/ford.yaml", rules_text("A"))
        with slow_server(Path("rules").resolve()) as server:
            yield Host(Phone, server.url, lambda name: write("rules/ford.yaml", rules_text(name)))
        return
    folder = request.getfixturevalue("editions")

    def publish(name):
        shutil.copytree(folder / name, "site", dirs_exist_ok=True, copy_function=shutil.copy)

    publish("A")
    with WebSpace(Path().resolve()) as space:
        yield Host(PhoneOnASite, f"{space.url}/site", publish)


@dataclass(frozen=True)
class Table:
    """The model of what the device keeps."""

    men: int = 0
    luck: str = "poor"
    answers: tuple = ()
    #: The rules that the game began under.
    rules: str = ""

    @property
    def verdict(self):
        if len(self.answers) < 2:
            return ""
        return f"{'Across' if self.answers[1] >= NEEDS[self.rules] else 'Lost'} by rules {self.rules}"


class Evening:
    """Acts in the browser and on the model alike."""

    def __init__(self, context, host, rng):
        self._context = context
        self._host = host
        self._rng = rng
        self._published = "A"
        self.stack = [Table()]
        self.verdicts = []
        self.phone = self._new_tab("ford")
        self._bookmarks = [self._address(self.phone)]

    @property
    def table(self):
        return self.stack[-1]

    def _new_tab(self, flow=None, state=None, url=None):
        page = self._context.new_page()
        page.set_default_timeout(60_000)
        tab = self._host.kind(Chromium(page), self._host.url)
        if url:
            page.goto(url)
        else:
            tab.open(flow, state)
        if self._host.kind is PhoneOnASite:
            tab.wait_until(KNOWS_THE_EDITION, json.loads(Path("site/trampel-edition.txt").read_bytes())["id"])
        tab.rest()
        return tab

    def _address(self, phone):
        return phone.run("return location.href")

    def _to(self, **changes):
        self.stack.append(replace(self.table, **changes))

    def _change_field(self, phone, button):
        """The page asks exactly if the change ends an open game."""
        phone.tap("Set up", button)
        is_open = bool(self.table.answers) and not self.table.verdict
        assert bool(phone.texts("#question")) == is_open
        if is_open:
            phone.tap("Abandon the game")

    def add(self, phone=None):
        self._change_field(phone or self.phone, "scout")
        self._to(men=self.table.men + 1, answers=(), rules="")

    def clear(self):
        if self.table.men:
            self._change_field(self.phone, "Start from nothing")
            self._to(men=0, answers=(), rules="")

    def change_setting(self):
        luck = "rich" if self.table.luck == "poor" else "poor"
        self.phone.tap("Settings", luck)
        self._to(luck=luck)

    def play(self):
        self.phone.tap("Play")
        if self.table.verdict:
            self.phone.tap("Ford", within="#go-on")
            self._to(men=max(self.table.men - self.table.verdict.startswith("Lost"), 0), answers=(), rules="")
        elif not self.phone.texts("#rules-gone"):
            rules = self.table.rules or self.phone.text("#recent")[-1]
            roll = self._rng.randint(1, 6)
            self.phone.tap(str(roll), within=".pad")
            self._to(answers=(*self.table.answers, roll), rules=rules)
            self.verdicts += filter(None, [self.table.verdict])

    def go_back(self):
        if len(self.stack) > 1:
            self.phone.tap("Set up", "Go back")
            self.stack.pop()

    def open_a_link(self):
        """A friend's link is played with, and then left or taken."""
        if len(self.stack) == 1:
            return
        tab = self._new_tab("ford", {"men": [{"kind": "scout", "count": 40}]})
        tab.tap("scout")
        if self._rng.random() < 0.5:
            tab.tap("Make this my evening")
            self._to(men=41, luck="poor", answers=(), rules="")
        self._close(tab)

    def open_a_bookmark(self):
        self._bookmarks.append(self._address(self.phone))
        tab = self._new_tab(url=self._rng.choice(self._bookmarks))
        if tab.texts("#offer"):
            tab.tap("Set up", "scout")
        self._close(tab)

    def use_a_second_tab(self):
        self.phone.tap("Set up")
        tab = self._new_tab("ford")
        self.add(tab)
        self._close(tab)

    def _close(self, tab):
        tab.browser.page.close()
        self.phone.browser.page.bring_to_front()
        # It follows the other tab, and a site takes new rules if that one has ended the game.
        self.phone.rest()
        self.phone.tap("Set up")

    def restart(self):
        for page in self._context.pages:
            page.close()
        self.phone = self._new_tab().tap("Ford")

    def publish(self):
        self._published = "B" if self._published == "A" else "A"
        self._host.publish(self._published)
        self.restart()

    def check(self):
        phone = self.phone
        phone.tap("Play")
        assert not phone.texts("#offer")
        assert phone.text("#verdict") == self.table.verdict
        assert phone.parameter("answers") == ",".join(map(str, self.table.answers))
        assert ("rich" in phone.parameter("settings")) == (self.table.luck == "rich")
        logged = [
            line.partition("Ford: ")[2].removesuffix(" (taken back)") for line in phone.texts("#log strong")
        ]
        assert logged[::-1] == self.verdicts
        phone.tap("Set up")
        assert sum(count for _, count in phone.rows()) == self.table.men


ACTIONS = {
    "add": 3,
    "clear": 1,
    "change_setting": 1,
    "play": 8,
    "go_back": 2,
    "open_a_link": 1,
    "open_a_bookmark": 1,
    "use_a_second_tab": 1,
    "restart": 1,
    "publish": 2,
}


@pytest.mark.parametrize("seed", [0])
def test_a_random_evening_loses_nothing_and_no_game_changes_its_rules(browser, host, seed):
    rng = random.Random(seed)
    actions = [name for name, times in ACTIONS.items() for _ in range(times)]
    rng.shuffle(actions)
    with browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, locale="en") as context:
        evening = Evening(context, host, rng)
        for action in ["add", *actions]:
            getattr(evening, action)()
            evening.check()


def test_a_tab_follows_another_and_keeps_what_is_being_typed(browser, host):
    with browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, locale="en") as context:
        evening = Evening(context, host, random.Random(0))
        first = evening.phone.tap("scout", "Play")
        second = evening._new_tab("ford").tap("Play").tap("1", within=".pad")
        first.wait_for("#now", "Across?")
        first.rest()
        first.tap("6", within=".pad")
        assert not first.texts("#offer")
        second.wait_for("#log", "Across by rules A")

        first.tap("Ford", within="#go-on")
        first.run("document.querySelector('#values input').focus()")
        first.browser.type("Old mill")
        # As a frozen tab does, it now misses the event, and catches up when it is shown again.
        first.run("addEventListener('storage', (event) => event.stopImmediatePropagation(), true)")
        second.tap("Set up", "scout")
        first.run("document.dispatchEvent(new Event('visibilitychange'))")
        first.wait_for(".stepper b", "2")
        assert first.run("return document.activeElement.value") == "Old mill"


def test_the_browsers_back_takes_the_evening_along_and_a_double_tap_goes_back_once(phone):
    phone.open("elefant-trampeln").tap("horse", "ram", "Start from nothing")
    phone.back()
    assert len(phone.tap("All charts", "Elephant (trampling)").rows()) == 2
    phone.tap("Start from nothing")
    phone.run("const back = document.querySelector('#discarded button'); back.click(); back.click()")
    phone.rest()
    assert len(phone.rows()) == 2


def test_the_chosen_language_is_kept(phone):
    phone.open().tap("Deutsch")
    phone.browser.open("about:blank")
    phone.browser.open(f"{phone.url}/")
    phone.wait_for("#charts-heading", "Welche Karte?")
