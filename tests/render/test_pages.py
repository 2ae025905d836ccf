"""Charts on paper."""

import random
import re
from collections import Counter

import pytest
from generators import any_chart
from helpers import cli, load_data
from pdf import pdf_pages
from svg import collisions, drawn_graph, merged_lines

import trampel
from trampel.render import diagram_of
from trampel.render.backends.svg import svg
from trampel.render.paging.page_breaks import sheets_of
from trampel.render.paging.paper import PAPER_SIZES

A4 = (595, 842)


def steps(count):
    nodes = {f"n{n}": {"action": f"Step {n}.", "next": f"n{n + 1}"} for n in range(count)}
    return nodes | {f"n{count}": {"end": "End"}}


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
    assert [page.size for page in pages] == [A4] * count
    assert drawing.warnings == ()
    assert all(8 <= page.smallest_font_size < 12 for page in pages)


def test_the_elephant_card_turns_over_with_connectors():
    front, back = pdf_pages(trampel.load("elefant-trampeln").render("pdf", page="letter").data)
    assert front.size == (612, 792)
    assert "A: go on" in front.text
    assert "9a." not in front.text
    assert "A: from page 1" in back.text
    assert "9a." in back.text


def test_a_long_chart_breaks_by_itself_and_turn_over_still_wins():
    nodes = steps(30)
    nodes["n3"]["turn_over"] = True
    pages = pdf_pages(load_data(nodes).render("pdf", page="a4").data)
    assert len(pages) == 3
    assert re.findall(r"Step (\d+)", pages[0].text) == ["0", "1", "2"]
    assert re.findall(r"Step (\d+)", " ".join(page.text for page in pages)) == list(map(str, range(30)))
    assert all(page.smallest_font_size >= 8 for page in pages)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_every_arrow_can_be_followed_from_page_to_page(seed):
    rng = random.Random(seed)
    flow = load_data(any_chart(rng, 14), lang="en")
    diagram = diagram_of(flow._procedure.presenter(None, "en"))
    sheets = sheets_of(diagram, PAPER_SIZES[rng.choice(["a4", "a5"])], rng.choice([True, False]))
    pictures = [svg(sheet.scene).data for sheet in sheets]
    assert all(sheet.font_size >= 8 for sheet in sheets)
    assert all(collisions(picture) == merged_lines(picture) == [] for picture in pictures)
    drawn = Counter(edge for picture in pictures for edge in drawn_graph(picture)[1])
    assert drawn == Counter(drawn_graph(flow.render().data)[1])
    for sheet in sheets:
        for box in sheet.scene.diagram.boxes:
            if found := re.fullmatch(r"(\w+): go on, page (\d+)", box.text):
                arrivals = sheets[int(found[2]) - 1].scene.diagram.arrows
                letter = f"{found[1]}: from"
                assert [
                    arrow.target.node_id for arrow in arrivals if arrow.source.text.startswith(letter)
                ] == [box.node_id]


def test_twenty_answers_fit_one_page():
    ends = {f"e{n}": {"end": f"Wandering monster {n}"} for n in range(1, 21)}
    flow = load_data({"a": {"question": "Roll", "answers": {id[1:]: id for id in ends}}} | ends)
    (page,) = pdf_pages(flow.render("pdf", page="a4").data)
    assert page.smallest_font_size >= 8


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("craps --page a3", (842, 1191)),
        ("craps --page A5 --portrait", (420, 595)),
        ("craps --landscape", (842, 595)),
        ("omen-cards --page a5", (595, 420)),
    ],
)
def test_sizes_and_ways_round(words, size, own_folder):
    assert cli("render", *words.split(), "-o", "card.pdf").exit_code == 0
    with open("card.pdf", "rb") as file:
        assert pdf_pages(file.read())[0].size == size


@pytest.mark.parametrize(
    ("lang", "words"), [("en", r"prints at \d\.\d pt"), ("de", r"wird in \d,\d pt gedruckt")]
)
def test_a_box_that_fits_no_page_gets_a_warning(lang, words):
    nodes = steps(2)
    nodes["n1"]["action"] = "Line\n" * 100
    (warning,) = load_data(nodes, lang=lang).render("pdf", page="a4").warnings
    assert warning.id == "small-print"
    assert re.search(words, warning.message)


def test_a_long_table_gets_pages_of_its_own():
    grid = "\n".join(["Roll | Found", *(f"{n} | treasure {n}." for n in range(1, 101))])
    look = {"question": "Gold?", "do": [{"roll": "d%", "as": "n"}], "if": "loot(n) == 'treasure 1.'"}
    nodes = {"a": look | {"yes": "b", "no": "b"}, "b": {"end": "End"}}
    drawing = load_data(nodes, tables={"loot": {"of": "text", "grid": grid}}).render(
        "pdf", page="a5", landscape=True
    )
    pages = pdf_pages(drawing.data)
    assert drawing.warnings == ()
    assert "End" in pages[0].text
    assert re.findall(r"treasure (\d+)", " ".join(page.text for page in pages)) == list(
        map(str, range(1, 101))
    )
