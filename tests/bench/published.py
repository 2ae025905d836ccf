"""The published site: its size, and its first tap beside the start of bare Pyodide."""

import gzip
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import line

import trampel
from trampel.publishing.runtime import runtime_folder

sys.path.append(str(Path(__file__).parents[1] / "support"))
from web_space import WebSpace

ROUNDS = 7
#: Bare Pyodide in a worker, as the site has it.
BARE_PAGE = """<script type="module">
    new Worker("worker.js", {type: "module"}).onmessage = () => (window.doneAt = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
    loadPyodide().then((pyodide) => postMessage(pyodide.runPython("1 + 1")));"""
#: Taps the first chart as soon as the scripts run, and notes when Python's page for it is on the screen.
FIRST_TAP = """
    addEventListener("DOMContentLoaded", () => {
        new MutationObserver(() => {
            if (document.querySelector(".adders")) window.doneAt ??= performance.now();
        }).observe(document.body, {childList: true, subtree: true});
        document.querySelector("[data-key='open elefant-trampeln']").click();
    });
"""
LATER_TAPS = """async () => {
    const times = [];
    for (let tap = 0; tap < 5; tap++) {
        const start = performance.now();
        document.querySelector(".adders button").click();
        await new Promise((done) => addEventListener("trampel-idle", done, {once: true}));
        times.push(performance.now() - start);
    }
    return times;
}"""
THROTTLE = """
import os, signal, sys, time
while True:
    os.killpg(int(sys.argv[1]), signal.SIGSTOP)
    time.sleep(0.03)
    os.killpg(int(sys.argv[1]), signal.SIGCONT)
    time.sleep(0.01)
"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def visit(browser, url, script=""):
    """As for the first time: nothing is cached."""
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.add_init_script(script)
        page.goto(url)
        while not page.evaluate("window.doneAt"):
            assert page.evaluate("performance.now()") < 300_000, f"{url} does not start"
            page.wait_for_timeout(250)
        found = {"done": page.evaluate("window.doneAt")}
        if script:
            found |= {
                "shown": page.evaluate(FIRST_PAINT),
                "tap": statistics.median(page.evaluate(LATER_TAPS)),
            }
        return found


def compare(name, browser, url, rounds):
    pairs = [
        (visit(browser, f"{url}/bare/"), visit(browser, f"{url}/site/", FIRST_TAP)) for _ in range(rounds)
    ]
    bare = statistics.median(bare["done"] for bare, _ in pairs)
    site = {key: statistics.median(site[key] for _, site in pairs) for key in ("shown", "done", "tap")}
    print(f"  medians: bare Pyodide {bare:.0f} ms, start page {site['shown']:.0f} ms,", end=" ")
    print(f"first tap {site['done']:.0f} ms, a later tap {site['tap']:.0f} ms")
    line(f"{name}: start page / bare Pyodide", site["shown"] / bare)
    line(f"{name}: first tap / bare Pyodide", site["done"] / bare)


@contextmanager
def slowed(browser):
    """Chromium's own throttling spares workers, so the browser is halted for three quarters of the time."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    group = os.getpgid(next(process["id"] for process in processes if process["type"] == "browser"))
    assert group != os.getpgrp()
    with subprocess.Popen([sys.executable, "-c", THROTTLE, str(group)]) as throttle:
        try:
            yield
        finally:
            throttle.kill()
            throttle.wait()
            os.killpg(group, signal.SIGCONT)


def run():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        files = trampel.publish(folder / "site")
        megabytes = sum(len(gzip.compress(path.read_bytes())) for path in files) / 1e6
        line("megabytes, compressed", megabytes)
        shutil.copytree(runtime_folder(None), folder / "bare")
        (folder / "bare/index.html").write_text(BARE_PAGE, encoding="utf-8")
        (folder / "bare/worker.js").write_text(BARE_WORKER, encoding="utf-8")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        with WebSpace(folder) as space:
            compare("full speed", browser, space.url, ROUNDS)
            with slowed(browser):
                compare("a quarter of the speed", browser, space.url, 3)
