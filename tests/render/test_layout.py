"""What is drawn is the flow's graph, and nothing lies on anything else."""

import random

import pytest
from generators import any_chart
from helpers import load_data
from svg import (
    NS,
    Bounds,
    Point,
    boxes,
    collisions,
    crossings,
    drawn_graph,
    groups,
    lines,
    merged_lines,
    points_of,
)

import trampel
from trampel.render.layout import box_sizes
from trampel.render.memos import forget_all

MAIN = ["elefant-trampeln", "quadriga-trampeln", "quadriga-rollen", "quadriga-rollen-swapped"]
BUNDLED = [*MAIN, "trampelwuerfe", "handgemenge", "craps", "risk"]


def graph_of(flow):
    nodes = flow._procedure.rules.chart.nodes
    edges = [(id, exit.id, exit.target) for id, node in nodes.items() for exit in node.exits]
    return set(nodes), sorted(edges)


def drawn_ids(data):
    return [group.get("id") for group in groups(data, "node") + groups(data, "edge")]


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_charts(name, lang):
    flow = trampel.load(name, lang=lang)
    for data in (flow.render().data, flow.render(conditions=True).data):
        assert drawn_graph(data) == graph_of(flow)
        assert collisions(data) == []
        assert crossings(data) == []
        assert merged_lines(data) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(50))
def test_generated_charts(seed):
    rng = random.Random(seed)
    flow = load_data(any_chart(rng, rng.randint(1, 14)), lang=rng.choice(["de", "en"]))
    data = flow.render().data
    assert drawn_graph(data) == graph_of(flow)
    assert collisions(data) == []
    assert merged_lines(data) == []
    ids = drawn_ids(data)
    assert len(ids) == len(set(ids))


def test_arrows_that_swap_sides_in_one_channel_get_a_track_each():
    # Both questions stand in one row, and each leads to both of the actions below them.
    flow = load_data(
        {
            "weather": {
                "cases": [{"question": "Sun?", "next": "sun"}, {"question": "Rain?", "next": "rain"}]
            },
            "sun": {"question": "Hot?", "yes": "stay", "no": "go"},
            "rain": {"question": "Light?", "yes": "go", "no": "stay"},
            "stay": {"action": "Stay", "next": "done"},
            "go": {"action": "Go", "next": "done"},
            "done": {"end": "Done"},
        }
    )
    data = flow.render().data
    assert drawn_graph(data) == graph_of(flow)
    assert merged_lines(data) == []


def test_the_main_line_is_straight_and_cases_stand_in_order():
    data = trampel.load("elefant-trampeln").render().data
    centres = {box.id: box.bounds.centre for box in boxes(data)}
    main = [
        "blocked",
        "any_petrified",
        "crowded",
        "any_gear",
        "any_paralysed",
        "still_crowded",
        "crowded_at_last",
    ]
    assert len({round(centres[f"node-{id}"].x) for id in main}) == 1

    cases = [centres[f"node-whose_victims.9{letter}"] for letter in "abc"]
    assert cases[0].x < cases[1].x < cases[2].x
    heights = [case.y for case in cases]
    assert max(heights) - min(heights) < 0.2


@pytest.mark.slow
@pytest.mark.parametrize("target", ["lost", "tidy"])
def test_300_questions_whose_every_no_goes_to_one_node(target):
    nodes = {f"q{n}": {"question": f"Question {n}?", "yes": f"q{n + 1}", "no": target} for n in range(300)}
    nodes["q300"] = {"end": "Won"}
    nodes["tidy"] = {"action": "Tidy up", "next": "lost"}
    nodes["lost"] = {"end": "Lost"}
    flow = load_data(nodes)
    assert max(box.bounds.right for box in boxes(flow.render().data)) < 500
    assert flow.render("pdf").data.startswith(b"%PDF")
    assert flow.render("png").data.startswith(b"\x89PNG")


@pytest.mark.parametrize("name", MAIN[:3])
def test_in_chromium_no_text_leaves_its_box(name, page):
    for lang in ("de", "en"):
        page.set_content(trampel.load(name, lang=lang).render().data.decode())
        inside = page.evaluate(
            """[...document.querySelectorAll('.node:has(polygon) text')].map(text => {
                const box = text.getBBox(), shapes = [...text.parentNode.querySelectorAll('polygon')];
                const ends = [box.x, box.x + box.width].map(x => new DOMPoint(x, box.y + box.height / 2));
                return shapes.some(shape => ends.every(end => shape.isPointInFill(end)));
            })"""
        )
        assert len(inside) > 30
        assert all(inside)


def test_rulings_are_marked_and_explained():
    data = trampel.load("quadriga-rollen").render(settings={"survive_from": 10}).data
    (box,) = [group for group in groups(data, "node") if group.get("id") == "node-roll_to_survive"]
    legend = " ".join(text for group in groups(data, "frame") for text in group.itertext())
    assert "survives from 10" in box.find(f"{NS}title").text
    assert box.findall(f"{NS}text")[-1][0].text == "R3 R4 R5"
    assert "Survive from = 10: Set for this run" in legend
    assert "ARMAGEDDON · version 1.0" in legend


def test_the_path_taken_is_marked():
    flow = trampel.load("craps")
    run = flow.start()
    run.answer(11)
    data = flow.render(run=run).data
    drawn = groups(data, "node") + groups(data, "edge")
    taken = {group.get("id") for group in drawn if "taken" in group.get("class")}
    assert taken == {
        "node-come_out",
        "edge-come_out.next",
        "node-first_roll",
        "node-first_roll.2a",
        "edge-first_roll.2a",
        "node-win",
    }


def test_the_number_of_a_box_of_cases_is_drawn():
    nodes = {"a": {"number": "7", "cases": [{"question": "So?", "next": "b"}]}, "b": {"end": "End"}}
    (fork,) = [
        group for group in groups(load_data(nodes).render().data, "node") if group.get("id") == "node-a"
    ]
    assert "".join(fork.find(f"{NS}text").itertext()) == "7."


def marks_of(data, kind):
    return [Bounds.around(points_of(group[-1])).centre for group in groups(data, kind)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(50, 70))
def test_each_crossing_has_a_bridge_and_nothing_else_has(seed):
    data = load_data(any_chart(random.Random(seed), 9)).render().data
    places = set()
    for one, other in crossings(data):
        across, down = (one, other) if one.top == one.bottom else (other, one)
        places.add((round(down.left), round(across.top)))
    bridges = marks_of(data, "bridge")
    assert all(any(abs(x - bridge.x) < 1 and abs(y - bridge.y) < 3 for bridge in bridges) for x, y in places)
    assert len(bridges) == len(places)


def questions(*targets):
    """Each Yes goes on to the next."""
    nodes = {
        f"q{n}": {"question": "So?", "yes": f"q{n + 1}", "no": target} for n, target in enumerate(targets)
    }
    last = {f"q{len(targets)}": {"action": "Go", "next": "tidy"}, "tidy": {"action": "Tidy", "next": "end"}}
    return load_data(nodes | last | {"end": {"end": "End"}})


def test_arrows_to_one_box_share_a_line_and_join_it_with_a_dot():
    data = questions("tidy", "tidy", "tidy", "end").render().data
    noes = [line for line in lines(data) if line.id in ("edge-q0.no", "edge-q1.no", "edge-q2.no")]
    assert len({line.points[1].x for line in noes}) == 1
    assert len(groups(data, "joint")) == 3


def test_a_local_loop_stays_local():
    data = questions("tidy", "tidy", "q1", "tidy").render().data
    (loop,) = [line for line in lines(data) if line.id == "edge-q2.no"]
    (source,) = [box for box in boxes(data) if box.id == "node-q2"]
    assert max(source.bounds.distance_to(Point(point.x, source.bounds.top)) for point in loop.points) < 40
    assert crossings(data) == []


def test_a_crossing_that_another_order_avoids_is_avoided():
    assert crossings(questions("q3", "tidy", "q3", "tidy", "q2").render().data) == []


def test_many_answers_stand_below_each_other():
    actions = {f"e{n}": {"action": f"Fight monster {n}", "next": "end"} for n in range(1, 21)}
    question = {"question": "Roll", "answers": {id[1:]: id for id in actions}}
    flow = load_data({"a": question, **actions, "end": {"end": "End"}})
    data = flow.render().data
    assert drawn_graph(data) == graph_of(flow)
    assert len({round(box.bounds.centre.x) for box in boxes(data) if box.id.startswith("node-a")}) == 1
    assert collisions(data) == []


def test_a_flow_may_ask_for_a_connector():
    data = trampel.load("elefant-trampeln", lang="en").render().data
    assert b"back to 9a\xe2\x80\x93c" in data


@pytest.mark.parametrize("name", BUNDLED)
def test_a_chart_is_drawn_alike_whatever_was_drawn_before(name):
    flow = trampel.load(name)
    flow.render(conditions=True)
    after_another = flow.render().data
    again = flow.render().data
    forget_all()
    box_sizes._measure.cache_clear()
    assert after_another == again == flow.render().data
