"""A rules editor at a browser, with `trampel edit` or with the editor of a site."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from helpers import TRAMPEL
from playwright.sync_api import expect

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)
FORD = """format: 1
title: The ford
state:
  load: {type: int, min: 0, max: 3, default: 1, label: Load}
settings:
  need: {type: int, default: 3, status: assumed, reason: The card names no number.}
start: cross
nodes:
  cross:  # the only roll
    question: Across?
    do: [{roll: d6, as: die}]
    if: die >= need + load
    yes: over
    no: wet
  over: {end: You are over}
  wet: {end: You are wet}
"""


@contextmanager
def edit_command(*words):
    """Runs `trampel edit`, and gives the address that it prints."""
    command = [*TRAMPEL, "edit", "--no-browser", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.kill()


class Desktop:
    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.play = self.page.frame_locator("#page")
        self.page.goto(url)
        self.wait_until_ready()

    def wait_until_ready(self):
        self.page.wait_for_selector("body[data-ready]")

    def press(self, *labels):
        for label in labels:
            dialog = self.page.locator("dialog[open]")
            within = dialog if dialog.count() else self.page
            within.locator("button").filter(has_text=re.compile(f"^{re.escape(label)}$")).first.click()

    def answer(self, label):
        self.page.locator("dialog[open]").get_by_role("button", name=label, exact=True).click()

    def sees(self, selector, words):
        expect(self.page.locator(selector)).to_contain_text(words)

    def _with_view(self, body, given=None):
        module = "document.querySelector('script[type=module]').src.replace('editor.js', 'text.js')"
        return self.page.evaluate(
            f"async given => {{ const {{ view }} = await import({module}); {body} }}", given
        )

    @property
    def text(self):
        return self._with_view("return view.state.doc.toString()")

    @property
    def line_of_cursor(self):
        return self._with_view("return view.state.doc.lineAt(view.state.selection.main.head).text")

    def select(self, words):
        assert words in self.text
        self._with_view(
            """const anchor = view.state.doc.toString().indexOf(given);
            view.dispatch({selection: {anchor, head: anchor + given.length}, scrollIntoView: true});
            view.focus();""",
            words,
        )

    def replace(self, old, new):
        self.select(old)
        self.page.keyboard.insert_text(new)

    def download(self, label):
        with self.page.expect_download() as started:
            self.press(label)
        return Path(started.value.path()).read_bytes()

    def drop(self, name, text):
        self.page.evaluate(
            """([name, text]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([text], name));
                document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
            }""",
            [name, text],
        )
