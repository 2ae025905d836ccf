"""What is drawn is the flow's graph, and nothing lies on anything else."""

import random

import pytest
from generators import any_chart
from helpers import load_data
from svg import NS, boxes, collisions, crossings, drawn_graph, groups

import trampel

MAIN = ["elefant-trampeln", "quadriga-trampeln", "quadriga-rollen", "quadriga-rollen-swapped"]
BUNDLED = [*MAIN, "trampelwuerfe", "handgemenge", "craps", "risk"]


def graph_of(flow):
    nodes = flow._procedure.rules.chart.nodes
    return set(nodes), sorted((id, exit.id, exit.target) for id, node in nodes.items() for exit in node.exits)


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_charts(name, lang):
    flow = trampel.load(name, lang=lang)
    for data in (flow.render().data, flow.render(conditions=True).data):
        assert drawn_graph(data) == graph_of(flow)
        assert (collisions(data), crossings(data)) == ([], [])


@pytest.mark.parametrize("seed", range(80))
def test_generated_charts(seed):
    rng = random.Random(seed)
    flow = load_data(any_chart(rng, rng.randint(1, 14)), lang=rng.choice(["de", "en"]))
    data = flow.render().data
    assert drawn_graph(data) == graph_of(flow)
    assert collisions(data) == []
    ids = [g.get("id") for kind in ("node", "edge") for g in groups(data, kind)]
    assert len(ids) == len(set(ids))


def test_the_main_line_is_straight_and_cases_stand_in_order():
    places = {
        g.get("id"): ((b[0] + b[2]) / 2, (b[1] + b[3]) / 2)
        for g, b in boxes(trampel.load("elefant-trampeln").render().data)
    }
    main = [
        "blocked",
        "any_petrified",
        "crowded",
        "any_gear",
        "any_paralysed",
        "still_crowded",
        "crowded_at_last",
    ]
    assert len({round(places[f"node-{id}"][0]) for id in main}) == 1
    xs, ys = zip(*(places[f"node-whose_victims.9{letter}"] for letter in "abc"), strict=True)
    assert list(xs) == sorted(set(xs))
    assert max(ys) - min(ys) < 0.2


@pytest.mark.parametrize("target", ["lost", "tidy"])
def test_300_questions_whose_every_no_goes_to_one_node(target):
    nodes = {f"q{n}": {"question": f"Question {n}?", "yes": f"q{n + 1}", "no": target} for n in range(300)}
    flow = load_data(
        nodes
        | {"q300": {"end": "Won"}, "tidy": {"action": "Tidy up", "next": "lost"}, "lost": {"end": "Lost"}}
    )
    assert max(box[2] for _, box in boxes(flow.render().data)) < 500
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
    (box,) = [g for g in groups(data, "node") if g.get("id") == "node-roll_to_survive"]
    legend = " ".join(text for g in groups(data, "frame") for text in g.itertext())
    assert "survives from 10" in box.find(f"{NS}title").text
    assert box.findall(f"{NS}text")[-1][0].text == "R3 R4"
    assert "survive_from=10: Set for this run" in legend
    assert "ARMAGEDDON · version 1.0" in legend


def test_the_path_taken_is_marked():
    flow = trampel.load("craps")
    run = flow.start()
    run.answer(11)
    data = flow.render(run=run).data
    taken = {
        g.get("id") for kind in ("node", "edge") for g in groups(data, kind) if "taken" in g.get("class")
    }
    assert taken == {
        "node-come_out",
        "edge-come_out.next",
        "node-first_roll",
        "node-first_roll.2a",
        "edge-first_roll.2a",
        "node-win",
    }
