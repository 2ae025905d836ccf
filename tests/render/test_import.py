"""Flowcharts from Mermaid, DOT and draw.io."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest
import yaml
from generators import any_chart
from helpers import cli, cli_json, load_data, played, write
from hypothesis import given
from hypothesis import strategies as st
from imported_charts import arrows_of, cell, edge, imported, model, nodes_of, packed

import trampel
from trampel.engine.api import printed_steps

MORALE = {
    ("Weak?", "yes", "Roll"),
    ("Weak?", "no", "Holds"),
    ("Roll", "2-5", "Routs"),
    ("Roll", "6+", "Holds"),
}


DRAWN = model(
    cell("a", "&lt;b&gt;Weak?&lt;/b&gt;", "rhombus;html=1"),
    cell("b", "Roll", y=100),
    '<UserObject id="c" label="Holds"><mxCell vertex="1" parent="1"/></UserObject>',
    cell("d", "Routs", y=200),
    edge("e1", 'source="a" target="b"', "Yes"),
    edge("e2", 'source="a" target="c"'),
    cell("label", "No", "edgeLabel", parent="e2"),
    edge("e3", 'source="d" target="b"', "2-5", "startArrow=classic;endArrow=none"),
    edge("e4", 'source="b" target="e2"', "6+"),
)
MERMAID = """flowchart TD
  A{Weak?} -->|Yes| B[Roll]
  A -- No --> C([Holds])
  B -->|2-5| D(Routs)
  B -->|6+| C
"""
SPELLINGS = {
    "plain.mmd": MERMAID,
    "one-line.mmd": 'graph;A{"Weak?"}--ja-->B[/Roll/];A--"Nein"-->C((Holds));B--2-5-->D>Routs];B-->|6+|C;',
    "new.mmd": """---\ntitle: T\n---\n%%{init: {"a": 1}}%%\nflowchart
        A@{ shape: diam, label: "Weak?" }
        %% a comment\n  A e1@-->|yes| my-box["`**Roll**`"] -->|2-5| D[[Routs]]\n  A -->|no| C
        my-box\n    -->|6+| C[(Holds)]""",
    "notes.md": f"# Morale\n\nText.\n\n  ```mermaid\n  {MERMAID}  ```\n",
    "plain.dot": """digraph G { /* c */ a [label="We" + "ak?" shape=diamond]; node [shape=box]
        a -> Roll:n [label=yes]; edge [label=no] a -> c; c [label=<<B>Holds</B>>] // c
        {Roll} -> Routs [label="2-5"]; c -> Roll [dir=back, label="6+"] }""",
    "plain.drawio": f"<mxfile><diagram>{DRAWN}</diagram></mxfile>",
    "packed.drawio": packed(DRAWN),
    "no-suffix": MERMAID,
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_chart(name):
    flow, warnings = imported(name, SPELLINGS[name])
    assert (arrows_of(flow), warnings) == (MORALE, ())
    assert list(nodes_of(flow)) == ["weak", "roll", "routs", "holds"]
    assert played(flow, {}, ["yes", 4], ask=True).outcome == "routs"


@pytest.mark.parametrize(
    ("name", "text", "line", "words", "arrows"),
    [
        ("c.mmd", "graph\nA --> B\nstyle A fill:#f00", 3, "styles", {("A", "next", "B")}),
        ("c.mmd", "graph\nA --> B & C", 2, "not all have a label", {("A", "B", "B"), ("A", "C", "C")}),
        ("c.mmd", "graph\nA --- B", 2, "no head", {("A", "next", "B")}),
        ("c.mmd", "graph\nA{Q} -->|x| B", 2, "fewer than two", {("Q", "x", "B")}),
        ("c.mmd", "graph\nA --> g\nsubgraph g [G]\nB --> C\nend", 2, "first box", {("A", "next", "B")}),
        ("c.mmd", "graph\nsubgraph G\nA-->|x|B\nA-->|y|C\nend\nG-->D", 6, "it ends", {("B", "next", "D")}),
        ("c.mmd", "graph\nA -->|1-3| B\nA -->|3-6| C", 2, "the same answer", set()),
        (
            "c.dot",
            'digraph { a [shape=record label="{<p> X|Y}" tooltip=T] a -> b }',
            1,
            "T",
            {("X Y", "next", "b")},
        ),
        (
            "c.drawio",
            model(
                cell("a", "A"),
                cell("b", "B", y=200),
                cell("c", "C", x=300),
                edge("e", 'source="a" target="b"'),
                edge("f", 'source="a" target="c"', "No"),
                cell("t", "Yes", "text", x=30, y=90),
            ),
            7,
            "'Yes'",
            {("A", "yes", "B")},
        ),
        ("c.mmd", 'graph\nA --> B[" "]', 2, "no text", {("A", "next", "…")}),
        (
            "c.md",
            "```mermaid\ngraph\nA-->B\n```\n```mermaid\ngraph\nA-->C\n```",
            6,
            "further",
            {("A", "next", "C")},
        ),
        ("c.dot", "digraph {\nsubgraph cluster_a { label=G; a -> b } }", 2, "'G'", {("a", "next", "b")}),
        (
            "c.drawio",
            model(cell("a", "A"), edge("e", 'source="a"', "x")),
            3,
            "loose",
            {("A", "x", "(loose end)")},
        ),
        ("c.drawio", model(cell("a", "A"), cell("t", "Page 4", "text")), 3, "'Page 4'", set()),
        (
            "c.drawio",
            model(
                cell("a", "A"),
                cell("b", "B", y=100),
                edge("e", 'source="a"', points='<mxPoint x="40" y="90" as="targetPoint"/>'),
            ),
            4,
            "beside 'B'",
            {("A", "next", "B")},
        ),
    ],
)
def test_what_has_no_counterpart_gets_the_nearest_form_and_a_warning(name, text, line, words, arrows):
    flow, warnings = imported(name, text)
    assert [warning.line for warning in warnings if words in warning.message][:1] == [line]
    assert arrows <= arrows_of(flow)


@pytest.mark.parametrize(
    "text", ["Hint --> B\nA[Start] --> B --> C", "Hint --> B --> A[Start] --> B\nB --> C"]
)
def test_a_side_note_is_not_taken_for_the_start(text):
    flow, _ = imported("c.mmd", f"graph\n{text}")
    assert flow.start(ask=True).request.options[0] == "start"


def test_markup_that_changes_the_meaning_leaves_a_sign():
    flow, _ = imported("c.mmd", "graph\nA[10<sup>2</sup> <s>old</s>] --> B")
    assert arrows_of(flow) == {("10^2 ~old~", "next", "B")}


def test_answers_that_would_overlap_keep_their_words():
    flow, _ = imported("c.mmd", "graph\nA -->|1-3| B\nA -->|3-6| C\nB -->|ok| D\nB -->|OK| C")
    assert arrows_of(flow) == {("A", "1-3", "B"), ("A", "3-6", "C"), ("B", "ok", "D"), ("B", "OK", "C")}


@given(st.text(st.sampled_from(list("aZ1 :#'\"{}[]|<>&*!%-\\ä🐘")), min_size=1).filter(str.strip))
def test_any_text_stays_as_it_is(text):
    coded = "".join(f"#{ord(sign)};" for sign in text)
    flow, _ = imported("c.mmd", f'graph\nA["{coded}"] -->|"{coded}"| B\nA -->|else| B')
    plain = " ".join(text.split())
    assert (plain, plain, "B") in arrows_of(flow)


BOMB = '<!DOCTYPE x [\n<!ENTITY a "aaaa">]><mxfile>&a;</mxfile>'


@pytest.mark.parametrize(
    ("name", "text", "place", "words"),
    [
        ("c.mmd", "sequenceDiagram\nA->>B: hi", (1, 1), "no flowchart"),
        ("c.mmd", "graph\nA --> B[Text\nB --> C", (2, 8), "never closed"),
        ("c.mmd", "graph\nA -> B", (2, 3), "an arrow such as"),
        ("c.mmd", "graph\nA -->", (2, 6), "a box is missing"),
        ("c.mmd", "graph\nA --> B@{ label: a: b }", (2, 8), "no valid YAML"),
        ("c.png", b"\x89PNG\r\n\x1a\n\0\0\0\0IEND\0\0\0\0", (1, 1), "holds no chart"),
        ("c.md", "# Turn\n\n```dot\ndigraph { a -> }\n```", (4, 16), "a name"),
        ("c.md", "# Nothing", (1, 1), "no block"),
        ("c.dot", "digraph {\n a -> ; }", (2, 7), "a name"),
        ("c.dot", 'digraph {\n a [label="x] }', (2, 11), "never closed"),
        ("c.dot", "digraph " + "{" * 99, (1, 42), "nested"),
        ("c.drawio", "<mxfile>\n<diagram></mxfile>", (2, 12), "broken"),
        ("c.drawio", BOMB, (2, 1), "entities"),
        ("c.drawio", "<mxfile>\n<diagram>AAAA</diagram></mxfile>", (2, 1), "damaged"),
        ("c.drawio", packed("x" * 20_000_000), (1, 1), "larger than"),
    ],
    ids=range(15),
)
def test_what_cannot_be_read_gets_place_and_cause(name, text, place, words):
    with pytest.raises(trampel.InputError, match=words) as caught:
        imported(name, text)
    (finding,) = caught.value.findings
    assert (finding.line, finding.column) == place


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_damaged_file_is_read_or_refused(name):
    rng = random.Random(name)
    for _ in range(60):
        text = SPELLINGS[name]
        place = rng.randrange(len(text))
        text = text[:place] + rng.choice(["", '"', "[", "-", "\n", "}"]) + text[place + rng.randint(0, 6) :]
        try:
            result = trampel.import_chart(write(name, text.encode()))
        except trampel.InputError as error:
            assert error.findings[0].line
            continue
        findings = trampel.validate(write("flow.yaml", result.text.encode()))
        assert {finding.id for finding in findings} <= {"no-exit"}, text


def shape_of(flow):
    """Each node and arrow, by what is drawn of it. Ids may differ."""
    nodes = nodes_of(flow)
    presenter = flow._procedure.presenter(None, "en")

    def drawn(part):
        text = getattr(part, "text", None)
        lines = [
            presenter.box(text) if text else "",
            *(printed_steps(part, presenter) if part in nodes.values() else ()),
        ]
        words = " ".join(" ".join(lines).split())
        # A drawing adds these words for `match: first`.
        return getattr(part, "number", None), re.sub(
            r"^\(\d\) |The first case that applies counts.", "", words
        ).strip()

    arrows = [
        (drawn(node), drawn(exit), drawn(nodes[exit.target]))
        for node in nodes.values()
        for exit in node.exits
    ]
    return Counter((type(node), drawn(node)) for node in nodes.values()), Counter(arrows)


BUNDLED = ["elefant-trampeln", "quadriga-rollen", "quadriga-zug", "trampelwuerfe", "craps", "river-assault"]


@pytest.mark.parametrize("format", ["mermaid", "dot"])
@pytest.mark.parametrize("source", [*BUNDLED, *range(12)])
def test_our_own_exports_come_back_as_the_same_graph(source, format):
    if isinstance(source, int):
        flow = load_data(any_chart(random.Random(source), 8), lang="en")
    else:
        flow = trampel.load(source, lang="en")
    result = trampel.import_chart(write("chart", flow.render(format).data))
    boxes, arrows = shape_of(trampel.load(write("back.yaml", result.text.encode()), lang="en"))
    assert (boxes, arrows) == shape_of(flow)


def test_what_is_not_print_stays_marked():
    text = trampel.import_chart(
        write("chart.mmd", trampel.load("quadriga-rollen").render("mermaid").data)
    ).text
    flow = yaml.load(text, yaml.BaseLoader)
    (first, *_) = flow["nodes"].values()
    assert flow["rulings"][first["yes"]["ruling"]]["status"] == "inferred"


def test_an_export_keeps_the_words_of_its_footer():
    text = trampel.import_chart(
        write("chart.mmd", b'graph\nn0[Roll] --> end1([Done])\nn0 ~~~ footer["By Ada<br>R1 Unused<br>Turn"]')
    ).text
    assert all(f"# {words}\n" in text for words in ("By Ada", "Unused", "Turn"))


FIRST_CASE = "n0(( )) --> n1{{Hit?}} -->|Yes| end2([Dead])\n"


@pytest.mark.parametrize(
    "statements",
    [
        "start0[Edited] --> n1[Roll] --> end2([Done])",
        "start0[Start] -->|Edited| n1[Roll] --> end2([Done])",
        "n0{{Hit?}} -->|Yes| end1([Done])\nn0 -->|No| end1_2([Edited])",
        "n0[Roll] -->|Edited| table0[Results]",
        f"{FIRST_CASE}n0 --> n3(Edited) --> end4([Alive])",
        f"{FIRST_CASE}start3[Start] --> n0\nstart4[Start: Edited] --> n1",
        "n0((Edited)) --> n1(else) --> end2([Done])",
    ],
)
def test_an_export_that_was_edited_keeps_the_new_words(statements):
    text = f"flowchart TD\n{statements}\nfooter[Turn]"
    flow, _ = imported("c.mmd", text)
    assert "Edited" in str(arrows_of(flow))


def test_an_export_of_the_first_release_is_an_ordinary_chart():
    boxes = 'n0{{"Hit?"}}\nn1(["Done"])\nn2(["Done"])\nn0 ~~~ footer["Volley"]'
    arrows = "n0 -->|Yes| n1\nn0 -->|No| n2"
    flow, warnings = imported("c.mmd", f"flowchart TD\n{boxes}\n{arrows}\nstyle footer fill:none,stroke:none")
    assert arrows_of(flow) == {("Hit?", "yes", "Done"), ("Hit?", "no", "Done")}
    assert list(nodes_of(flow)) == ["hit", "done", "done_2"]
    assert any("'Volley'" in warning.message for warning in warnings)


def test_the_command_never_overwrites():
    write("morale.mmd", MERMAID)
    assert cli_json("import", "morale.mmd") == {"files": ["morale.yaml"], "warnings": []}
    write("morale.yaml", b"mine")
    assert cli_json("import", "morale.mmd")["error"]["id"] == "would-overwrite"
    assert cli("import", "morale.mmd", "-o", "morale.mmd").exit_code == 1
    assert Path("morale.yaml").read_bytes() == b"mine"
    assert "question: Weak?" in cli("import", "morale.mmd", "-o", "-").stdout
