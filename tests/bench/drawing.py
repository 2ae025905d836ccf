"""Our layout beside dot's, and the time to draw ten times the boxes."""

import json
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

import beside_dot
from timing import interleaved, line, times

import trampel
from trampel.packs import flow_files, locate_all
from trampel.render import memos
from trampel.render.layout import box_sizes

FOREIGN = (".mmd", ".mermaid", ".md", ".dot", ".gv", ".drawio")


def rulebook_chart(rng, size):
    """Most arrows stay near: detours, skips, short loops, and ways out to a few shared boxes."""
    nodes = {}
    for number in range(size):
        text = " ".join(
            rng.choices(["Is", "the", "unit", "within", "range", "of", "an", "enemy"], k=rng.randint(2, 9))
        )
        near = [f"n{min(max(number + step, 0), size)}" for step in (-3, -1, 2, 2, 3, 5)]
        others = rng.sample([*near, "lost", "lost", "tidy"], 2)
        onward = f"n{number + 1}"
        nodes[f"n{number}"] = rng.choices(
            [
                {"action": text, "next": onward},
                {"question": f"{text}?", "yes": onward, "no": others[0]},
                {"question": f"{text}?", "answers": {"Go": onward, "Wait": others[0], "Flee": others[1]}},
            ],
            [4, 5, 1],
        )[0]
    last = {f"n{size}": {"action": "Finish", "next": "tidy"}, "tidy": {"action": "Tidy up", "next": "lost"}}
    return {"format": 1, "start": "n0", "nodes": nodes | last | {"lost": {"end": "Over"}}}


def generated(folder, seed, size):
    path = folder / f"generated-{size}-{seed}.json"
    path.write_text(json.dumps(rulebook_chart(random.Random(seed), size)))
    return path


def flows_in(given, scratch):
    paths = sorted(Path(given).iterdir())
    for path in paths:
        if path.suffix in FOREIGN:
            (scratch / f"{path.stem}.yaml").write_text(trampel.import_chart(path).text, encoding="utf-8")
    return flow_files([scratch]) if any(scratch.iterdir()) else flow_files([Path(given)])


def compare(paths):
    print(f"  {'':<30}{'crossings':>10}{'dot':>6}{'area / dot':>12}")
    rows = []
    for path in paths:
        flow = trampel.load(path, lang="en", to_draw=True)
        ours, dots = beside_dot.ours(flow), beside_dot.dots(flow)
        rows.append((ours, dots))
        print(
            f"  {flow.name:<30}{ours.crossings:>10}{dots.crossings:>6}{ours.area / dots.area:>12.2f}",
            flush=True,
        )
    crossings = [sum(row[side].crossings for row in rows) for side in (0, 1)]
    area = sum(ours.area for ours, _ in rows) / sum(dots.area for _, dots in rows)
    line("crossings in all, less dot's", crossings[0] - crossings[1])
    line("area in all / dot's", area)


def load_and_draw(path, format, page):
    """With nothing kept of an earlier drawing."""
    memos.forget_all()
    box_sizes._measure.cache_clear()
    trampel.load(path).render(format, page=page)


def scaling(scratch):
    paths = {size: generated(scratch, 0, size) for size in (300, 3000)}
    for name, format, page in (("SVG", "svg", None), ("PDF", "pdf", None), ("PDF on A4", "pdf", "a4")):
        contenders = {
            f"{size} boxes": partial(load_and_draw, path, format, page) for size, path in paths.items()
        }
        found = interleaved(contenders, rounds=3)
        times(found)
        ratio = found["3000 boxes"] / found["300 boxes"]
        line(f"{name}: 3,000 boxes / 300", ratio)


def run(folder=None):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if folder:
            compare(flows_in(folder, scratch))
            return
        compare(flow_files(locate_all(["armageddon", "examples"])))
        compare([generated(scratch, seed, 10 + 2 * seed) for seed in range(12)])
        scaling(scratch)


if __name__ == "__main__":
    run(*sys.argv[1:2])
