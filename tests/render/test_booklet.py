"""A pack as one PDF, and the numbers on a single card."""

import re
from pathlib import Path

import pytest
from helpers import cli, cli_json, write
from pdf import pdf_pages

import trampel

SWAPPED = (
    "{format: 1, extends: quadriga-zug, title: Club, replace: {quadriga-rollen: quadriga-rollen-swapped}}"
)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    path = tmp_path_factory.mktemp("booklet") / "book.pdf"
    result = cli("render", "armageddon", "-o", str(path), "--lang", "de", "--set", "capacity=5")
    assert (result.exit_code, result.stderr) == (0, "")
    return pdf_pages(path.read_bytes())


def test_the_contents_and_the_references_lead_to_the_right_pages(pages):
    entries = re.findall(r"(?<=[\dt] )([A-Z][^.]+?) ?(?:\. ?)+(\d+)", pages[0].text.partition("Inhal")[2])
    references = re.findall(r"→ ([^→]+?), Seite (\d+)", " ".join(page.text for page in pages))
    assert len(entries) == 11
    assert {title for title, _ in references} >= {"Trampelwürfe", "Handgemenge", "Quadriga (Rollen)"}
    for title, number in entries + references:
        assert title in pages[int(number) - 1].text[:60] or f" {title} " in pages[int(number) - 1].text
    assert all(page.smallest_font_size >= 8 for page in pages)


def test_it_has_all_that_a_referee_needs_and_each_assumption_once(pages):
    text = " ".join(page.text for page in pages)
    assert text.startswith("ARMAGEDDON Version 1.0")
    assert re.search(r"Raum im Kleinfeld 5 \(R\d+\)", text)
    assert re.search(r"Elefant 2 \(R\d+\) Elefant", text)
    assert "Überbesetzung herrscht" in text
    assert re.search(r"doch der Wagen bleibt überbesetzt → ungeklärt \(R\d+\)", text)
    assert text.count("Wer Figuren verliert") == text.count("Wie Wurf und Schlag ausgehen") == 1
    explained = re.findall(r"(R\d+) (?:angenommen|erschlossen):", text)
    assert sorted(explained) == sorted(set(re.findall(r"R\d+", text)))


def test_flows_bring_along_those_that_they_call():
    drawing = trampel.booklet(trampel.load(write("club.yaml", SWAPPED), lang="en"), page="a5")
    contents = pdf_pages(drawing.data)[0]
    assert contents.size == (420, 595)
    assert all(title in contents.text for title in ("Club", "step 7 swapped", "Throws", "Melee"))


def test_tables_are_listed_and_titles_are_data():
    write("odd.yaml", "{format: 1, extends: river-assault, title: '#panic() *x* $'}")
    assert cli_json("render", "odd.yaml", "craps", "-o", "book.pdf")["files"] == ["book.pdf"]
    contents = pdf_pages(Path("book.pdf").read_bytes())[0].text
    assert re.search(r"#panic\(\) \*x\* \$[ .]*2 Combat results[ .]*2 Craps", contents)


def test_a_single_card_prints_the_numbers_that_it_rests_on():
    card = trampel.load("quadriga-trampeln", lang="en").render().data.decode()
    assert "Room in a hex: 4 (inferred)" in card
    assert "Room (inferred, assumed): elephant 2 · chariot 4 · all others 1" in card
    assert "Speed needed" not in card


def test_a_loop_with_no_way_out_can_be_drawn_but_not_run():
    write("round.yaml", "{format: 1, start: a, nodes: {a: {action: A, next: b}, b: {action: B, next: a}}}")
    drawn = cli("render", "round.yaml", "--page", "a4")
    assert (drawn.exit_code, "warning: " in drawn.stderr) == (0, True)
    assert cli_json("run", "round.yaml")["error"]["id"] == "no-exit"
    write("broken.yaml", "{format: 1, start: a, nodes: {a: {action: A, next: a, wrong: 1}}}")
    assert cli("render", "broken.yaml").exit_code == 1
