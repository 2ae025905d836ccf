"""From an edit to new findings and a new chart, beside Mermaid; and validate beside yamllint."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import interleaved, line, times

import trampel

sys.path.append(str(Path(__file__).parents[1] / "support"))
from drawn_charts import load_mermaid
from editing import Desktop, edit_command
from helpers import PACKS
from web_space import WebSpace

ROUNDS = 15
CLUB = "format: 1\nextends: armageddon\nsettings: {kill_base: {default: 13}}\n"
#: Each sample waits this long, so that it shares the cores with nothing that the one before has left to do.
IDLE_MS = 2500
#: This types at the cursor. It gives the milliseconds until the findings come, until the chart shows the
#: typed words, and of the longest frame meanwhile.
EDIT = """async ([typed, words]) => {
    const folder = document.querySelector('script[type=module]').src.replace('editor.js', '');
    const { view } = await import(`${folder}text.js`);
    const { events } = await import(`${folder}files.js`);
    const start = performance.now();
    const when = (type, holds) => new Promise(done => events.addEventListener(type, function look() {
        if (!holds()) return;
        events.removeEventListener(type, look);
        done(performance.now() - start);
    }));
    let [frame, longest, isOver] = [start, 0, false];
    (function watch() {
        longest = Math.max(longest, performance.now() - frame);
        frame = performance.now();
        if (!isOver) requestAnimationFrame(watch);
    })();
    const both = Promise.all([
        when('findings', () => true),
        when('chart', () => document.getElementById('chart').textContent.includes(words)),
    ]);
    view.dispatch(view.state.replaceSelection(typed));
    const [findings, chart] = await both;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    isOver = true;
    return { findings, chart, longest };
}"""
DRAW = """async source => {
    const start = performance.now();
    document.body.innerHTML = (await mermaid.render(`chart${Math.floor(start)}`, source)).svg;
    return performance.now() - start;
}"""


def long_chart(size):
    """Questions in a row, of which every third may go back and every other may end."""
    lines = ["format: 1", "start: q0", "", "nodes:"]
    for place in range(size * 2 // 3):
        other = f"e{place}" if place % 2 else f"q{place - 4 if place % 3 == 0 and place > 4 else place + 1}"
        lines.append(f"  q{place}: {{question: Is it {place}?, yes: q{place + 1}, no: {other}}}")
        lines += [f"  e{place}: {{end: End {place}}}"] * (place % 2)
    return "\n".join([*lines, f"  q{size * 2 // 3}: {{end: Done}}", ""])


def edits(desk, mermaid, chart, last_words, start):
    """Times two kinds of edit in turns with Mermaid: one more word in a box, and one more box.

    Each edit is undone, so that the chart stays the one that Mermaid draws. No edit comes twice.
    """
    source = trampel.load(chart).render("mermaid").data.decode()
    samples = {"Mermaid": [], "word": [], "box": []}

    def once_idle(page, script, given):
        desk.page.wait_for_timeout(IDLE_MS)
        return page.evaluate(script, given)

    def timed_and_undone(old, new, shown):
        desk.select(old)
        sample = once_idle(desk.page, EDIT, [new, shown])
        desk.replace(new, old)
        return sample

    for round in range(ROUNDS):
        word, box = f"w{round}", f"b{round}"
        samples["word"].append(timed_and_undone(last_words, f"{word} {last_words}", word))
        with_box = f"start: {box}\n\nnodes:\n  {box}: {{action: {box}, next: {start}}}"
        samples["box"].append(timed_and_undone(f"start: {start}\n\nnodes:", with_box, box))
        if mermaid:
            samples["Mermaid"].append(once_idle(mermaid, DRAW, source))
    return samples


def median(samples, key):
    return statistics.median(sample[key] for sample in samples)


def elephant(name, desk, mermaid):
    desk.press("elefant-trampeln.yaml")
    desk.sees("#tab-examples[data-badge*='/']", "Examples")
    start = desk.text.partition("\nstart: ")[2].split()[0]
    samples = edits(desk, mermaid, "elefant-trampeln", "Are any warriors or horses there", start)
    drawing = statistics.median(samples["Mermaid"])
    for kind in ("word", "box"):
        both = statistics.median(max(sample["findings"], sample["chart"]) for sample in samples[kind])
        times(
            {
                "Mermaid": drawing / 1000,
                "findings": median(samples[kind], "findings") / 1000,
                "both": both / 1000,
            }
        )
        line(f"Mermaid / {name}, one more {kind}", drawing / both)


def three_hundred_boxes(name, desk):
    desk.press("long.yaml")
    desk.sees("#chart", "Is it 7?")
    samples = edits(desk, None, "long/long.yaml", "Is it 7?", "q0")["box"]
    times({key: median(samples, key) / 1000 for key in ("findings", "chart", "longest")})
    line(f"{name}: chart / findings", median(samples, "chart") / median(samples, "findings"))


def validate_beside_yamllint():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    programs = Path(sys.executable).parent
    commands = {
        "validate": [programs / "trampel", "validate", "armageddon"],
        "yamllint": [programs / "yamllint", PACKS / "armageddon"],
    }
    found = interleaved(
        {name: partial(subprocess.run, words, capture_output=True) for name, words in commands.items()}, 15
    )
    times(found)
    line("trampel validate / yamllint", found["validate"] / found["yamllint"])


def run():
    validate_beside_yamllint()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.chdir(folder)
        shutil.copytree(PACKS / "armageddon", "elephant")
        shutil.copytree(PACKS / "armageddon", "club")
        Path("club/club.yaml").write_text(CLUB)
        Path("long").mkdir()
        Path("long/long.yaml").write_text(long_chart(300))
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        mermaid = browser.new_page()
        load_mermaid(mermaid, os.environ["MERMAID_JS"])
        for rules, measure in {
            "elephant": partial(elephant, mermaid=mermaid),
            "club": partial(elephant, mermaid=mermaid),
            "long": three_hundred_boxes,
        }.items():
            with edit_command(rules, "--port", 0) as url, browser.new_context(locale="en") as context:
                measure(f"{rules}, with the server", Desktop(context, url))
            trampel.publish(f"sites/{rules}", rules, editor=True)
            with WebSpace("sites") as space, browser.new_context(locale="en") as context:
                measure(f"{rules}, in the browser alone", Desktop(context, f"{space.url}/{rules}/edit/"))
