"""Each format, with text that the format itself could mistake."""

import io
import os
import re
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ElementTree

import pytest
from helpers import TRAMPEL, load_data, needs
from pdf import pdf_pages
from pypdf import PdfReader
from svg import NS

import trampel
from trampel.render.formats import CHART_FORMATS

#: The painter makes the other formats, which are binary.
TEXT_FORMATS = [name for name in CHART_FORMATS if name not in ("pdf", "png")]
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


def test_svg(awkward):
    data = awkward.render("svg").data
    root = ElementTree.fromstring(data)
    assert set(TEXTS) <= set(svg_texts(data))
    assert root.find(f"{NS}title").text == 'A "title": <i>&'
    assert root.find(f"{NS}rect").get("fill") == "#ffffff"
    assert TEXTS[0] in root.find(f"{NS}desc").text
    assert b'id="node-phase.x3a1"' in data


def test_dot(awkward):
    needs(shutil.which("dot"), "Graphviz's dot")
    drawn = awkward.render("svg", layout="dot").data
    assert drawn.count(b'class="edge"') == 10
    assert {*TEXTS, 'A "title": <i>&'} <= set(svg_texts(drawn))


@pytest.mark.parametrize("layout", [None, "dot"])
def test_pdf(awkward, layout):
    if layout:
        needs(shutil.which("dot"), "Graphviz's dot")
    (page,) = pdf_pages(awkward.render("pdf", layout=layout).data)
    printed = page.text.replace(" ", "").replace("\u2060", "")
    assert all(typed.replace(" ", "") in printed for typed in TEXTS)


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


@pytest.mark.parametrize(
    ("lang", "format", "size", "words"),
    [
        ("en", "gif", None, "there is no format 'gif'; choose from svg, pdf, png, dot, mermaid"),
        ("de", "gif", None, "das Format 'gif' gibt es nicht; möglich sind svg, pdf, png, dot, mermaid"),
        ("en", "svg", "a4", "a page size (a3, a4, a5 or letter) goes with PDF"),
        ("de", "pdf", "a6", "eine Seitengröße (a3, a4, a5 oder letter) gibt es nur für PDF"),
    ],
)
def test_a_format_or_page_size_that_cannot_be_drawn(lang, format, size, words):
    with pytest.raises(trampel.InputError) as caught:
        trampel.load("craps", lang=lang).render(format, page=size)
    assert caught.value.id == "bad-value"
    assert words in str(caught.value)


@pytest.mark.slow
@pytest.mark.parametrize("format", CHART_FORMATS)
def test_same_bytes_and_no_noise(format):
    command = [*TRAMPEL, "render", "elefant-trampeln", "--format", format, "-o", "-"]

    def run_with_hash_seed(seed):
        return subprocess.run(
            command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": seed}
        )

    first = run_with_hash_seed("1")
    assert first.stdout == run_with_hash_seed("2").stdout
    assert first.stderr == b""


def test_without_the_painter(awkward, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert all(awkward.render(format).data for format in TEXT_FORMATS)
    with pytest.raises(trampel.DrawingError, match="pip install typst") as caught:
        awkward.render("pdf")
    assert caught.value.id == "no-typst"


def one_action(text):
    return load_data({"a": {"number": "4a", "action": text, "next": "b"}, "b": {"end": "Last box"}})


@pytest.mark.parametrize("text", ["Move left \\ right \\ back", '#panic("x") $a$ ] *b* // c', "= <h> @ref"])
def test_text_is_data_to_the_painter(text):
    (page,) = pdf_pages(one_action(text).render("pdf").data)
    assert text in page.text
    assert "Last box" in page.text


def test_a_pdf_brings_its_own_font():
    page = PdfReader(io.BytesIO(one_action("Слон, ελέφαντας").render("pdf").data)).pages[0]
    names = {
        font.get_object()["/BaseFont"].partition("+")[2] for font in page["/Resources"]["/Font"].values()
    }
    assert names == {"LiberationSans", "LiberationSans-Bold"}


def test_letters_that_no_font_has_get_a_warning():
    (warning,) = one_action("Rune \U0010fffd").render("png").warnings
    assert (warning.id, "\U0010fffd" in warning.message) == ("missing-letters", True)


def test_a_number_and_its_text_each_have_their_own_place_in_an_svg():
    root = ElementTree.fromstring(one_action("Two").render().data)
    (line,) = [text for text in root.iter(f"{NS}text") if "".join(text.itertext()) == "4a. Two"]
    number, text = line
    assert line.get("textLength") is None
    assert float(text.get("x")) - float(line.get("x")) - float(number.get("textLength")) > 2


def test_other_scripts_are_centred_and_keep_their_direction():
    root = ElementTree.fromstring(one_action("האם הפיל נמצא?").render().data)
    (line,) = [text for text in root.iter(f"{NS}text") if text.get("text-anchor") == "middle"]
    assert "".join(line.itertext()) == "\u202b4a. האם הפיל נמצא?\u202c"


@pytest.mark.parametrize("text", ["האם הפיל נמצא?", "Say פיל", "هل الفيل (3 أو 4)؟", "大象 👨‍👩‍👧‍👦 ช้าง"])
def test_any_script_is_painted(text):
    assert "Last box" in pdf_pages(one_action(text).render("pdf").data)[0].text


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("heading", [{}, {"question": "How many?"}])
@pytest.mark.parametrize("match", [{}, {"match": "first"}])
def test_a_reader_is_told_that_the_first_case_counts(format, heading, match):
    cases = [{"question": "Many?", "next": "done"}, {"question": "Some?", "next": "done"}]
    flow = load_data({"count": {"cases": cases, **heading, **match}, "done": {"end": "Done"}})
    drawn = flow.render(format).data.decode().replace("\xa0", " ")
    told = [
        "first case" in drawn,
        bool(re.search(r"2\S+ Some", drawn)),
        "first case" in flow.start().request.text,
    ]
    assert told == [bool(match)] * 3
