"""Types the bundled flows into the language server, and holds its findings against `validate`.

python tests/support/prefixes.py STRIDE   types every prefix, and compares every STRIDE-th
"""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from lsp_client import QuickEditor

import trampel
from trampel.packs import FINDER

FLOWS = [path for path in FINDER.flows().values() if FINDER.peek_kind(path) == "flow"]


def type_in(flow, lengths, compared):
    """Types these prefixes. The flow's game and sub-flows are the bundled ones."""
    name = f"my-{flow.name}"
    for sheet in flow.parent.glob("*.csv"):
        shutil.copy(sheet, sheet.name)
    text = flow.read_text(encoding="utf-8")
    Path(name).touch()
    editor = QuickEditor(name)
    for length in lengths:
        editor.type(text[:length])
        if length in compared:
            compare(editor, Path(name).resolve(), text[:length])


def compare(editor, path, text):
    """Holds the findings against `validate`, and makes each request at the end of the text."""
    path.write_text(text, encoding="utf-8")
    expected = [found for found in trampel.validate(Path.cwd()) if found.file == str(path)]
    shown = [
        (found["code"], found["range"]["start"]["line"] + 1, found["message"]) for found in editor.diagnostics
    ]
    assert shown == [(found.id, found.line, found.message) for found in expected], (path.name, len(text))
    end = {"line": text.count("\n"), "character": len(text.rpartition("\n")[2])}
    editor.ask("textDocument/completion", position=end)
    editor.ask("textDocument/hover", position=end)
    editor.ask("textDocument/documentSymbol")
    whole = {"start": {"line": 0, "character": 0}, "end": end}
    editor.ask("textDocument/codeAction", range=whole, context={"diagnostics": []})


def lengths_of(flow, stride=1):
    return range(1, len(flow.read_text(encoding="utf-8")) + 1, stride)


def in_a_new_folder(flow):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        type_in(flow, lengths_of(flow), lengths_of(flow, int(sys.argv[1])))
    print(flow.name, len(lengths_of(flow)), flush=True)
    return len(lengths_of(flow))


if __name__ == "__main__":
    with ProcessPoolExecutor() as processes:
        print(sum(processes.map(in_a_new_folder, FLOWS)), "prefixes of", len(FLOWS), "flows typed")
