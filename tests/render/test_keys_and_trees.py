"""Keys for many answers, folded trees, and loops from a box to itself."""

import random
import re
from collections import Counter

import pytest
from generators import any_tree
from helpers import cli, load_data
from pdf import pdf_pages
from svg import NS, Bounds, boxes, collisions, crossings, drawn_graph, groups, lines, merged_lines, points_of

from trampel.render import diagram_of
from trampel.render.backends.svg import svg
from trampel.render.layout.fitting import VARIANTS, layouts_of
from trampel.render.paging.page_breaks import sheets_of
from trampel.render.paging.paper import PAPER_SIZES
from trampel.render.scene import Scene


def table_of(count):
    ends = {f"e{n}": {"end": f"Monster {n}."} for n in range(1, count + 1)}
    return {"a": {"question": "Roll", "answers": {id[1:]: id for id in ends}}} | ends


def diagram(flow):
    return diagram_of(flow._procedure.presenter(None, "en"))


def edges_of(flow):
    nodes = flow._procedure.rules.chart.nodes
    return sorted((id, exit.id, exit.target) for id, node in nodes.items() for exit in node.exits)


def extent(data):
    corners = [point for line in lines(data) for point in line.points]
    return Bounds.around(corners)


def words_of(data, id):
    (box,) = [box for box in boxes(data) if box.id == id]
    return " ".join("".join(text.itertext()) for text in box.group.iter(f"{NS}text"))


def test_many_answers_that_lead_to_ends_become_a_key():
    flow = load_data(table_of(20))
    data = flow.render().data
    (key,) = [Bounds.around(points_of(group[0])) for group in groups(data, "key")]
    assert key.bottom - key.top < 20 * 18.5
    assert key.right - key.left < 130
    ends = [box for box in boxes(data) if "end" in box.group.get("class")]
    assert [box.id for box in ends] == [f"node-e{n}" for n in range(1, 21)]
    assert all(key.distance_to(box.bounds.centre) < 0 for box in ends)
    assert drawn_graph(data)[1] == edges_of(flow)
    assert collisions(data) == []


def test_a_key_shows_the_path_of_a_run_and_marks():
    nodes = table_of(7)
    nodes["e2"]["ruling"] = "guess"
    flow = load_data(
        nodes, lang="en", rulings={"guess": {"status": "assumed", "reason": "The print is torn"}}
    )
    run = flow.start()
    run.answer("3")
    data = flow.render(run=run).data
    classes = {group.get("id"): group.get("class") for group in groups(data, "node") + groups(data, "edge")}
    assert {id for id in classes if "taken" in classes[id]} == {
        "node-a",
        "node-a.label-3",
        "edge-a.3",
        "node-e3",
    }
    assert words_of(data, "node-e2") == "Monster 2. (R1)"
    assert b"The print is torn" in data


def test_a_key_shows_what_has_changed(own_folder):
    for name, last in (("old", "e7"), ("new", "e1")):
        answers = ", ".join([*(f"{n}: e{n}" for n in range(1, 7)), f"7: {last}"])
        ends = "".join(f"  e{n}: {{end: Monster {n}}}\n" for n in range(1, 8 if last == "e7" else 7))
        with open(f"{name}.yaml", "w") as file:
            file.write(
                f"format: 1\nstart: a\nnodes:\n  a: {{question: Roll, answers: {{{answers}}}}}\n{ends}"
            )
    cli("diff", "old.yaml", "new.yaml", "-o", "changes.svg", "--lang", "en")
    with open("changes.svg") as file:
        picture = file.read()
    assert all(words in picture for words in (">7 (new)<", ">7 (gone)<", ">Monster 7 (gone)<"))


def test_a_long_key_is_broken_into_pages():
    pages = pdf_pages(load_data(table_of(100)).render("pdf", page="a4").data)
    assert len(pages) == 3
    assert all(page.smallest_font_size >= 8 for page in pages)
    rows = re.findall(r"(\d+) Monster (\d+)", " ".join(page.text for page in pages))
    assert rows == [(str(n), str(n)) for n in range(1, 101)]


@pytest.mark.parametrize(("depth", "most_answers"), [(5, 2), (6, 2), (4, 3), (4, 4)])
def test_a_wide_tree_is_folded(depth, most_answers):
    flow = load_data(any_tree(random.Random(1), depth, most_answers))
    unfolded = next(layouts_of(diagram(flow), VARIANTS[0]))
    assert unfolded.width > 4 * unfolded.height
    data = flow.render().data
    drawn = extent(data)
    assert drawn.right - drawn.left < drawn.bottom - drawn.top
    assert drawn_graph(data)[1] == edges_of(flow)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 16))])
def test_generated_trees_in_each_variant_and_on_pages(seed):
    rng = random.Random(seed)
    depth, most_answers = rng.choice([(4, 2), (3, 3), (2, 7), (1, 9)])
    strays = rng.choice([0, 0.2])
    flow = load_data(any_tree(rng, depth, most_answers, strays))
    for variant in VARIANTS:
        data = svg(Scene(rng.choice(list(layouts_of(diagram(flow), variant, effort=0))))).data
        assert drawn_graph(data)[1] == edges_of(flow)
        assert collisions(data) == merged_lines(data) == []
        assert strays or crossings(data) == []
    pages = [svg(sheet.scene).data for sheet in sheets_of(diagram(flow), PAPER_SIZES["a5"], landscape=False)]
    assert Counter(edge for page in pages for edge in drawn_graph(page)[1]) == Counter(edges_of(flow))


@pytest.mark.parametrize(
    "node",
    [
        {"question": "Again?", "yes": "a", "no": "b"},
        {"question": "Roll", "answers": {"yes": "a", "2": "b", "3": "end"}},
        {
            "question": "Roll",
            "answers": {"1": "b", "2": "end", "3": "end", "yes": "a", "5": "end", "6": "end"},
        },
    ],
)
def test_a_self_loop_has_a_line_and_a_head_of_its_own(node):
    data = load_data({"a": node, "b": {"question": "Back?", "yes": "a", "no": "end"}, "end": {"end": "End"}})
    data = data.render().data
    loop, other = (next(line for line in lines(data) if line.id == id) for id in ("edge-a.yes", "edge-b.yes"))
    rising_x = loop.points[-3].x
    assert abs(rising_x - other.points[-3].x) >= 10
    tips = [points_of(head)[0] for head in loop.group.iter(f"{NS}polygon")]
    assert [tip.x for tip in tips] == [loop.end.x, rising_x]
    assert collisions(data) == []
