"""`import` reads what Graphviz and Mermaid draw. `tests/support/import_agreement.py` tries more seeds."""

import os
import shutil

import pytest
from drawn_charts import Drawn, load_mermaid
from helpers import needs, write
from import_agreement import SUFFIXES, disagreements, generated


def assert_agreement(format, count, page=None):
    checked = 0
    for seed in range(count):
        source, drawn = generated(format, seed, page)
        if drawn:
            assert disagreements(write(f"chart{SUFFIXES[format]}", source.encode()), drawn) == [], source
            checked += 1
    assert checked > 0.75 * count


@pytest.mark.slow
def test_dot_is_read_as_graphviz_draws_it():
    needs(shutil.which("dot"), "dot on the PATH")
    assert_agreement("dot", 60)


def test_mermaid_is_read_as_mermaid_draws_it(page):
    load_mermaid(page, needs(os.environ.get("MERMAID_JS"), "MERMAID_JS, the path of mermaid.min.js"))
    assert_agreement("mermaid", 20, page)


def test_drawio_keeps_each_visible_word_and_no_hidden_one():
    assert_agreement("drawio", 40)


@pytest.mark.parametrize(
    ("drawn", "kind"),
    [
        (Drawn({"a": "a", "b": "Wurf100"}, [("b", "a", "", True)]), "arrows"),
        (Drawn({"a": "a", "b": "Wurf100"}, [("a", "b", "", True)], ["Flucht101"]), "lost"),
        (Drawn({"a": "a", "b": ""}, [("a", "b", "", True)]), "hidden"),
    ],
)
def test_the_comparison_finds_a_difference(drawn, kind):
    found = disagreements(write("chart.dot", b"digraph { a -> b; b [label=Wurf100] }"), drawn)
    assert any(line.startswith(kind) for line in found)
