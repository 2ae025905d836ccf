"""The docs' commands, files and pictures are true."""

import doctest
import re
import shlex
from typing import get_args

import pytest
from helpers import ROOT, cli, write
from pictures import pictures

import trampel
from trampel.cli import main
from trampel.engine.checking.expressions.functions import USAGES
from trampel.engine.findings import ErrorId, WarningId
from trampel.engine.running.state_data import value_as_word
from trampel.render.formats import FORMATS
from trampel.schemas import schema

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(.*)\n((?s:.*?))^```", re.MULTILINE)


def text_of(*names):
    return "\n".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in names)


def matches(expected, output):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else re.escape(line) + r"\n" for line in expected.splitlines()
    )
    return re.fullmatch(pattern, output)


def run_as_on_windows(block):
    """PowerShell 5 and cmd agree only on plain words and double quotes."""
    for line in block.splitlines():
        assert re.fullmatch(r'py -m (pip|trampel)( [\w.=-]+| "[^"$%]+")+', line)
        if line.startswith("py -m trampel"):
            assert cli(*shlex.split(line)[3:]).exit_code in (0, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_blocks_run(page, monkeypatch):
    if page.name.endswith(".de.md"):
        monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    for kind, option, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert kind in ("yaml", "text", "console", "python", "sh", "bat")
        if kind in ("yaml", "text"):
            assert option.startswith("file=")
            write(option.removeprefix("file="), body.encode())
        elif kind == "bat":
            run_as_on_windows(body)
        elif kind == "python":
            test = doctest.DocTestParser().get_doctest(body, {}, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(test) == (0, body.count(">>>"))
        elif kind == "console":
            for command, _, expected in (
                part.partition("\n") for part in re.split(r"^\$ ", body, flags=re.M)[1:]
            ):
                result = cli(*shlex.split(command)[1:])
                assert matches(expected, result.stdout), f"{command}\n{result.output}"
                assert result.exit_code == int(option.removeprefix("exit=") or 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', BLOCK.sub("", page.read_text(encoding="utf-8"))):
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        assert path.exists(), target
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings
        ], target


def test_pictures_match_the_yaml():
    for path, data in pictures().items():
        assert path.read_bytes() == data, "run python tests/support/pictures.py"


def test_every_option_is_documented():
    options = {
        flag for command in main.commands.values() for option in command.params for flag in option.opts
    }
    assert [
        flag for flag in options if flag.startswith("-") and f"`{flag}" not in text_of("commands.md")
    ] == []


def test_every_function_is_documented():
    assert [name for name in USAGES if f"`{name}(" not in text_of("expressions.md")] == []


def test_every_output_format_is_documented():
    text = text_of("drawing.md")
    rows = [f"| `{name}` | `{entry.suffixes[0]}` |" for name, entry in FORMATS.items()]
    assert [row for row in rows if row not in text] == []


def test_every_format_key_is_documented():
    def keys(value):
        if isinstance(value, dict):
            yield from value.get("properties", ())
            yield from (key for inner in value.values() for key in keys(inner))

    text = text_of("format.md", "dice.md", "tables.md", "analysis.md", "house-rules.md")
    wanted = {key for kind in ("flow", "game", "examples") for key in keys(schema(kind))}
    assert [key for key in wanted if not re.search(rf"`{key}[`:]|\b{key}:", text)] == []


def test_every_id_in_the_source_is_documented():
    ids = {*get_args(ErrorId), *get_args(WarningId)}
    only_on_the_page = {"bad-link", "bad-request", "busy"}
    assert len(ids) > 50
    assert [id for id in ids - only_on_the_page if f"`{id}`" not in text_of("checks.md")] == []


@pytest.mark.parametrize(("lang", "name"), [("en", "armageddon.md"), ("de", "armageddon.de.md")])
def test_the_pack_page_has_every_setting_and_ruling(lang, name):
    text = text_of(name)
    for flow in ("elefant-trampeln", "quadriga-trampeln", "quadriga-rollen"):
        show = trampel.load(flow)._procedure.presenter(None, lang)
        for id, setting in show.rules.settings.items():
            declared = setting.declaration
            default = value_as_word(declared.type, declared.default, show.roster)
            assert f"| `{id}` | {declared.label(lang)} | `{default}` |" in text
        for id, ruling in show.rules.rulings.items():
            assert id == "house-rule" or f" | {ruling.reason(lang)} |" in text
