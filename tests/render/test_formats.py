"""Each format, with text that the format itself could mistake."""

import io
import os
import subprocess
import xml.etree.ElementTree as ElementTree

import pygraphviz
import pytest
from helpers import TRAMPEL, load_data, needs
from pypdf import PdfReader
from svg import NS

import trampel
from trampel.render import paint

TEXTS = [
    "\\N <b>bold</b> &lt;",
    "\"quoted\" 'too' `tick`",
    "[a] {b} (c) #1; %% |",
    "*star* _low_ $$x$$ end\\",
    'a\\"b',
]


@pytest.fixture
def awkward():
    ids = ["phase:1", "end", "node", "graph", "a b", "last"]
    nodes = {
        id: {"question": text, "yes": after, "no": after}
        for id, text, after in zip(ids, TEXTS, ids[1:], strict=False)
    }
    return load_data(nodes | {"last": {"end": "Ende"}}, title='A "title": <i>&')


def svg_texts(data):
    return [
        "".join(text.itertext()).replace("\xa0", " ")
        for text in ElementTree.fromstring(data).iter(f"{NS}text")
    ]


def pdf_pages(data):
    """Each page's size, its text, and its smallest letters in points."""
    found = []
    for page in PdfReader(io.BytesIO(data)).pages:
        sizes = []
        text = page.extract_text(
            visitor_text=lambda t, cm, tm, _, size, into=sizes: (
                t.strip() and into.append(abs(size * tm[0] * cm[0]))
            )
        )
        found.append(((round(page.mediabox.width), round(page.mediabox.height)), text, min(sizes)))
    return found


def test_svg(awkward):
    data = awkward.render("svg").data
    root = ElementTree.fromstring(data)
    assert set(TEXTS) <= set(svg_texts(data))
    assert (root.find(f"{NS}title").text, root.find(f"{NS}rect").get("fill")) == (
        'A "title": <i>&',
        "#ffffff",
    )
    assert TEXTS[0] in root.find(f"{NS}desc").text
    assert b'id="node-phase.x3a1"' in data


def test_dot(awkward):
    graph = pygraphviz.AGraph(string=awkward.render("dot").data.decode())
    assert graph.number_of_edges() == 10
    assert set(TEXTS) <= set(svg_texts(graph.draw(format="svg", prog="dot")))


def test_pdf(awkward):
    ((_, text, _),) = pdf_pages(awkward.render("pdf").data)
    assert all(typed.replace(" ", "") in text.replace(" ", "").replace("\u2060", "") for typed in TEXTS)


def test_mermaid_through_mermaids_own_parser(awkward, page):
    page.add_script_tag(path=needs(os.environ.get("MERMAID_JS"), "MERMAID_JS, the path of mermaid.min.js"))
    draw = """async source => {
        document.body.innerHTML = (await mermaid.render('chart', source)).svg;
        const texts = [...document.querySelectorAll('.node')].map(node => node.textContent);
        return [texts, document.querySelectorAll('.flowchart-link').length];
    }"""
    texts, edges = page.evaluate(draw, awkward.render("mermaid").data.decode())
    assert set(TEXTS) <= set(texts)
    assert edges == 10
    for name in ("elefant-trampeln", "quadriga-trampeln", "quadriga-rollen"):
        source = trampel.load(name, lang="de").render("mermaid", conditions=True).data.decode()
        assert page.evaluate(draw, source)[1] == source.count("-->")


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("elefant-trampeln", 2),
        ("quadriga-trampeln", 1),
        ("quadriga-rollen", 1),
        ("quadriga-rollen-swapped", 1),
    ],
)
def test_cards_fit_a4_at_8_points(name, count, lang):
    drawing = trampel.load(name, lang=lang).render("pdf", page="a4")
    pages = pdf_pages(drawing.data)
    assert ([size for size, *_ in pages], drawing.warnings) == ([(595, 842)] * count, ())
    assert all(8 <= smallest < 12 for *_, smallest in pages)


def test_the_elephant_card_turns_over_with_connectors():
    (size, front, _), (_, back, _) = pdf_pages(
        trampel.load("elefant-trampeln").render("pdf", page="letter").data
    )
    assert size == (612, 792)
    assert ("A: go on" in front, "9a." in front, "A: from page 1" in back, "9a." in back) == (
        True,
        False,
        True,
        True,
    )


def test_small_print_gets_a_warning_until_the_chart_turns_over():
    nodes = {f"n{n}": {"action": "Step", "next": f"n{n + 1}"} for n in range(30)} | {"n30": {"end": "End"}}
    assert [warning.id for warning in load_data(nodes).render("pdf", page="a4").warnings] == ["small-print"]
    nodes["n15"]["turn_over"] = True
    assert load_data(nodes).render("pdf", page="a4").warnings == ()


@pytest.mark.parametrize("format", ["svg", "pdf", "png", "dot", "mermaid"])
def test_same_bytes_and_no_noise(format):
    command = [*TRAMPEL, "render", "elefant-trampeln", "--format", format, "-o", "-"]
    first, second = (
        subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert (first.stdout, first.stderr) == (second.stdout, b"")


def test_without_graphviz(awkward, monkeypatch):
    monkeypatch.setattr(paint, "find_spec", lambda _: None)
    monkeypatch.setenv("PATH", "")
    assert all(awkward.render(format).data for format in ("svg", "dot", "mermaid"))
    with pytest.raises(trampel.DrawingError, match="pip install pygraphviz"):
        awkward.render("pdf")


def test_with_dot_on_the_path(awkward, monkeypatch):
    needs(paint.shutil.which("dot"), "Graphviz's dot on the PATH")
    monkeypatch.setattr(paint, "find_spec", lambda _: None)
    assert "Ende" in pdf_pages(awkward.render("pdf", page="a4").data)[0][1]


def test_past_the_time_limit(awkward, monkeypatch):
    monkeypatch.setattr(paint, "SECONDS", 0)
    with pytest.raises(trampel.LimitError):
        awkward.render("png")
