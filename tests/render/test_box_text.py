"""Lists and small print in a box."""

from pathlib import Path

import pytest
import yaml
from helpers import cli, load_data
from pdf import pdf_pages
from svg import NS, boxes, text_bounds

from trampel.render import diagram_of, draw
from trampel.render.backends.painter import paged_pdf
from trampel.render.paging.page_breaks import sheets_of
from trampel.render.paging.paper import PAPER_SIZES, SMALLEST_SCALE

LONG_ITEM = "The one that stands nearest to the monster, counted in steps along the shortest way there"
SMALL_PRINT = "Hidden foes count too, even those that stand behind a wall or in the water."


def lines_of_first_box(data):
    """The words and the bounds of each line, which must all lie within the box."""
    box = boxes(data)[0]
    lines = [("".join(text.itertext()), text_bounds(text)) for text in box.group.iter(f"{NS}text")]
    for _, line in lines:
        assert box.bounds.left < line.left < line.right < box.bounds.right
        assert box.bounds.top < line.top < line.bottom < box.bounds.bottom
    return box.bounds, lines


def action(text, **keys):
    return load_data({"a": {"action": text, "next": "b", **keys}, "b": {"end": "End"}}, lang="en")


@pytest.mark.parametrize("marker", ["a)", "1.", "12)", "-", "•", "–"])
def test_a_list_is_flush_left_with_a_hanging_indent(marker):
    flow = action(f"Choose:\n{marker} {LONG_ITEM}\n{marker} Any\n-2 if none")
    box, lines = lines_of_first_box(flow.render().data)
    heading, first, *hanging, second, last = (bounds for _, bounds in lines)
    assert heading.centre.x == pytest.approx(box.centre.x, abs=0.2)
    assert last.centre.x == pytest.approx(box.centre.x, abs=0.2)
    assert first.left == second.left
    (indent,) = {line.left - first.left for line in hanging}
    assert 5 < indent < 20
    assert f"{marker} Any\\l-2 if none\\n".encode() in flow.render("dot").data


def test_the_number_of_a_box_stands_above_a_list_that_begins_its_text():
    _, lines = lines_of_first_box(action("a) The nearest\nb) Any", number="3").render().data)
    assert [words.strip() for words, _ in lines] == ["3.", "a) The nearest", "b) Any"]
    assert lines[1][1].left == lines[2][1].left


def test_small_print_stands_below_the_text_and_is_legible():
    diagram = diagram_of(action("Choose", note=SMALL_PRINT)._procedure.presenter(None, "en"))
    _, lines = lines_of_first_box(draw(diagram, "svg").data)
    assert " ".join(words for words, _ in lines) == f"Choose {SMALL_PRINT}"
    (sheet,) = sheets_of(diagram, PAPER_SIZES["a4"], landscape=False)
    (page,) = pdf_pages(paged_pdf([sheet._replace(scale=SMALLEST_SCALE)]).data)
    assert 7 <= page.smallest_font_size < 8


@pytest.mark.parametrize("format", ["dot", "mermaid"])
def test_small_print_comes_back_from_an_export(format, own_folder):
    nodes = {"a": {"number": "1", "action": "Choose", "note": SMALL_PRINT, "ruling": "guess", "next": "b"}}
    rulings = {"guess": {"status": "assumed", "reason": "The print is torn"}}
    flow = load_data(nodes | {"b": {"end": "End"}}, rulings=rulings)
    name = "chart.dot" if format == "dot" else "chart.mmd"
    Path(name).write_bytes(flow.render(format).data)
    assert cli("import", name, "-o", "again.yaml").exit_code == 0
    first, _ = yaml.safe_load(Path("again.yaml").read_text())["nodes"].values()
    assert (first["action"], first["note"], first["ruling"]) == ("Choose", SMALL_PRINT, "r1")
