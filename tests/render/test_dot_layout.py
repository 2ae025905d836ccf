"""`render --layout dot` has Graphviz lay a chart out, and loses nothing of it."""

import random
import shutil
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest
from generators import any_chart
from helpers import cli, load_data, needs
from svg import NS

import trampel


@pytest.fixture
def dot():
    needs(shutil.which("dot"), "Graphviz's dot")


def letters_of(data):
    texts = ElementTree.fromstring(data).iter(f"{NS}text")
    return "".join("".join(word for text in texts for word in text.itertext()).split())


def test_the_title_the_marks_and_the_legend_are_kept(dot):
    nodes = {"a": {"action": "Charge", "ruling": "guess", "next": "b"}, "b": {"end": "Over"}}
    reason = "The card is silent on it. " * 20
    flow = load_data(nodes, title="Assault", rulings={"guess": {"status": "assumed", "reason": reason}})
    data = flow.render(layout="dot").data
    assert all(words in letters_of(data) for words in ("Assault", "Charge(R1)", reason.replace(" ", "")))
    assert ElementTree.fromstring(data).find(f"{NS}title").text == "Assault"
    # A long reason is wrapped, and does not stretch the picture.
    assert int(ElementTree.fromstring(data).get("width")) < 1000


@pytest.mark.parametrize("text", ['<<img src="a.png"/>>', "<b>x</b>", 'x" image="a.png', "<!-- x -->"])
def test_a_text_is_never_markup(text, dot):
    nodes = {"a": {"action": text, "next": {"to": "b", "label": text}}, "b": {"end": "Over"}}
    data = load_data(nodes, title=text).render(layout="dot").data
    assert letters_of(data).count(text.replace(" ", "")) == 3


@pytest.mark.parametrize("seed", range(10))
def test_no_arrow_is_lost(seed, dot):
    flow = load_data(any_chart(random.Random(seed), 12))
    drawn = flow.render(layout="dot").data
    # A first box that arrows lead back to gets one more, from a box "Start".
    assert drawn.count(b'class="edge"') == flow.render("dot").data.count(b" -> ") + drawn.count(b">Start<")


@pytest.mark.parametrize("format", ["svg", "png", "pdf"])
def test_only_an_unchanged_drawing_is_replaced(format, dot):
    words = ["render", "craps", "--format", format]
    path = Path(f"craps.{format}")
    assert cli(*words).exit_code == 0
    own = path.read_bytes()
    assert [cli(*words, "--layout", "dot").exit_code for _ in range(2)] == [0, 0]
    assert own != path.read_bytes() == trampel.load("craps").render(format, layout="dot").data

    changed = path.read_bytes() + b"mine"
    path.write_bytes(changed)
    assert "would-overwrite" in cli(*words, "--layout", "dot").stderr
    assert path.read_bytes() == changed


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("craps --page a4", "no pages to print"),
        ("craps --portrait", "no pages to print"),
        ("craps -o craps.mmd", "svg, pdf or png, but not mermaid"),
        ("craps --format html", "svg, pdf or png, but not html"),
        ("craps risk -o both.pdf", "makes no booklet"),
    ],
)
def test_what_cannot_be_laid_out_by_dot_is_refused(words, cause):
    done = cli("render", *words.split(), "--layout", "dot")
    assert (done.exit_code, list(Path().iterdir())) == (2, [])
    assert cause in " ".join(done.stderr.split())


def test_an_unknown_layout_is_refused():
    with pytest.raises(trampel.InputError, match="no layout 'neato'"):
        trampel.load("craps").render(layout="neato")


@pytest.mark.parametrize(("lang", "advice"), [("en", "install it with"), ("de", "installiere es mit")])
def test_without_graphviz(lang, advice, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(trampel.DrawingError, match=advice) as caught:
        trampel.load("craps", lang=lang).render(layout="dot")
    assert caught.value.id == "no-graphviz"
