"""Packs the VS Code extension, and tries it in code-server with a real `trampel lsp`.

python tests/support/in_code_server.py CODE_SERVER [SCREENSHOT]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from helpers import ROOT, TRAMPEL
from playwright.sync_api import expect, sync_playwright

FLOW = """format: 1
start: ask
nodes:
  ask: {question: Ready?, yes: go, no: stay}
  go: {end: Go on}
  stay: {end: Stay}
"""
PACK = ["npx", "--yes", "@vscode/vsce@3.2", "package", "--skip-license", "--allow-missing-repository"]


def install(code_server, home):
    extension = shutil.copytree(ROOT / "app" / "vscode", home / "extension")
    subprocess.run(["npm", "install", "--silent"], cwd=extension, check=True)
    subprocess.run(PACK, cwd=extension, check=True)
    settings = {"trampel.command": TRAMPEL, "workbench.startupEditor": "none"}
    for scope in ("User", "Machine"):
        (home / "data" / scope).mkdir(parents=True)
        (home / "data" / scope / "settings.json").write_text(json.dumps(settings))
    subprocess.run([*code_server, "--install-extension", *extension.glob("*.vsix")], check=True)


def command(page, name):
    page.keyboard.press("F1")
    page.keyboard.type(name)
    page.locator(".quick-input-list .monaco-list-row", has_text=name).first.click()


def edit(page):
    page.get_by_role("treeitem", name="card.yaml").click()
    page.get_by_role("button", name="Show the chart").click()
    chart = page.frame_locator("iframe.webview").frame_locator("#active-frame")
    chart.locator("[data-node=stay]").click()
    expect(chart.locator(".at-cursor")).to_have_attribute("data-node", "stay")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(" here")
    expect(chart.locator("svg")).to_contain_text("Stay here")
    page.keyboard.press("Home")
    page.keyboard.type("x")
    expect(page.locator(".squiggly-error")).to_have_count(1)
    expect(chart.locator("body.old")).to_contain_text("Stay here")
    command(page, "View: Focus Problems")
    expect(page.locator(".markers-panel")).to_contain_text("did you mean 'xstay'")


def main(program, screenshot=None):
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        home = Path(name)
        os.environ["PATH"] = f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"
        # Without a gallery, code-server asks no other host about the extension.
        os.environ["EXTENSIONS_GALLERY"] = "{}"
        code_server = [program, "--user-data-dir", home / "data", "--config", home / "config.yaml"]
        install(code_server, home)
        (home / "rules").mkdir()
        (home / "rules" / "card.yaml").write_text(FLOW)
        options = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"]
        words = [*code_server, *options, "--disable-workspace-trust", home / "rules"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line)))
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
            )
            page = browser.new_page()
            try:
                page.goto(url)
                edit(page)
            finally:
                if screenshot:
                    page.screenshot(path=screenshot)
                server.terminate()
    print("The extension shows findings and the chart.")


if __name__ == "__main__":
    main(*sys.argv[1:])
