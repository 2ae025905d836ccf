"""What release 1.2 added to the promises. Entries here may be added to, but never changed or removed."""

import json
import shutil
from pathlib import Path

import pytest
from editing import Desktop, edit_command
from helpers import ROOT
from promises import assert_ids_are_kept, assert_json_keys, assert_options, assert_signature
from reader import Device, Reader

import trampel
from trampel.web import Catalog

FROZEN = ROOT / "tests/frozen/3"
OPTIONS = {
    "edit": "--port --no-browser --lang",
    "lsp": "--stdio --lang",
    "publish": "--editor",
    "run": "--why",
    "render": "--layout",
    "init": "--extends",
    "diff": "--odds -o --output",
}


def frozen(name):
    return (FROZEN / name).read_text(encoding="utf-8").strip()


def test_signatures():
    assert_signature("publish", "folder path * editor")
    assert_signature("Flow.start", "self state settings * why")
    assert_signature("Flow.render", "self format * layout")


@pytest.mark.parametrize(("command", "promised"), OPTIONS.items())
def test_options(command, promised):
    assert_options(command, promised)


def test_json_keys():
    assert_json_keys("diff craps craps", {"": "unreached"})
    assert_json_keys("test craps", {"": "overruled"})


@pytest.mark.slow
def test_frozen_files_still_work():
    assert [finding for finding in trampel.validate(FROZEN) if finding.severity == "error"] == []
    for folder in ("armageddon", "examples", "club"):
        results = trampel.run_examples(FROZEN / folder)
        assert (results.passed > 0, results.failed) == (True, 0)
    for path in [*FROZEN.glob("armageddon/*.examples.yaml"), *FROZEN.glob("examples/*.examples.yaml")]:
        assert_ids_are_kept(path)


@pytest.mark.slow
def test_a_frozen_evening_and_a_frozen_link_still_open():
    catalog = Catalog(None)
    assert "1. Craps" in Reader(catalog, Device(frozen("evening.txt"))).open().text("log")
    assert "warrior" in Reader(catalog, Device()).visit(frozen("link.txt")).text()


def test_a_frozen_draft_still_opens(node, page):
    root = Path(shutil.copytree(FROZEN / "club", "club")).resolve().as_posix()
    storage = json.loads(frozen("drafts.txt").replace("ROOT", root))
    page.context.add_init_script(f"Object.assign(localStorage, {json.dumps(storage)})")
    with edit_command("club", "--port", 0) as url:
        Desktop(page.context, url).sees("#text", "# not saved yet")
