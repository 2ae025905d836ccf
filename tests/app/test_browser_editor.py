"""Each job of the editor in a browser: with `trampel edit`, and on a site with no server."""

import io
import zipfile
from pathlib import Path

import pytest
from editing import FORD, Desktop, edit_command
from helpers import write
from playwright.sync_api import expect
from pypdf import PdfReader
from web_space import WebSpace

import trampel

FORD_FROM_WINDOWS = FORD.replace("\n", "\r\n").encode()


@pytest.fixture(scope="module")
def site(node, tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor")
    write(folder / "rules" / "ford.yaml", FORD_FROM_WINDOWS)
    write(folder / "rules" / "members.csv", "name;fee\n")
    trampel.publish(folder / "space" / "club", folder / "rules", editor=True)
    return folder / "space"


def files_in(zipped):
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def text_of_pdf(data):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)


def find_the_way_between_text_and_chart(desk):
    desk.sees("#findings", "No problems")
    desk.page.click("#chart [data-node=wet]")
    assert desk.line_of_cursor == "  wet: {end: You are wet}"
    desk.select("die >=")
    expect(desk.page.locator("#chart .at-cursor")).to_have_attribute("data-node", "cross")
    desk.page.locator(".cm-line", has_text="die >=").hover(position={"x": 135, "y": 8})
    desk.sees(".description", "The card names no number.")


def mend_errors(desk):
    desk.replace("no: wet", "no: swim")
    desk.sees("#chart-status", "The last chart without errors")
    desk.sees("#chart", "You are wet")
    desk.press("Make the box 'swim'")
    desk.page.keyboard.type("Swim on")
    desk.sees("#chart", "Swim on")
    assert desk.line_of_cursor == "    end: Swim on"
    desk.replace("no: swim", "no: wett")
    desk.press("Write 'wet'")
    desk.sees("#findings", "swim")
    desk.press("Discard draft")
    desk.sees("#findings", "No problems")
    desk.select("need + load")
    desk.page.keyboard.type("need + loa")
    desk.sees(".cm-tooltip-autocomplete", "load")
    desk.page.keyboard.press("Enter", delay=200)
    assert "need + loa\n    \n" in desk.text
    desk.replace("loa\n    ", "l")
    desk.page.keyboard.type("o")
    desk.sees(".cm-tooltip-autocomplete", "load")
    desk.page.wait_for_timeout(200)
    desk.page.keyboard.press("Tab")
    assert desk.text == FORD


def play_and_keep_an_example(desk):
    desk.press("Play")
    desk.play.get_by_role("button", name="Play").click()
    desk.play.get_by_role("button", name="4", exact=True).click()
    expect(desk.play.locator("#verdict")).to_have_text("You are over")
    desk.replace("default: 3", "default: 4")
    expect(desk.play.locator("#verdict")).to_have_text("You are wet")
    expect(desk.page.locator("#chart .end.passed")).to_contain_text("You are wet")
    desk.press("Keep as an example")
    desk.sees("#examples", "✓ You are wet")
    desk.press("ford.yaml", "Changes")
    desk.sees("#changes", "“need”34")
    desk.sees("#changes", "You are over50.00")
    desk.press("Odds")
    expect(desk.play.locator("body")).to_contain_text("33.33")
    desk.replace("default: 4", "default: 2")
    desk.press("Examples")
    desk.sees("#examples", "✗ You are wet")
    desk.replace("default: 2", "default: 4")
    desk.replace("    do: [{roll: d6, as: die}]\n    if: die >= need + load\n", "    # asked\n")
    desk.press("Odds")
    desk.sees("#problems", "only a person can answer")
    desk.replace("    # asked\n", "    do: [{roll: d6, as: die}]\n    if: die >= need + load\n")


def rename_across_files(desk):
    desk.select("no: we")
    desk.press("Uses")
    desk.sees("dialog", "ford.examples.yaml:")
    desk.answer("Close")
    desk.press("Definition")
    expect(desk.page.locator(".cm-activeLine")).to_contain_text("You are wet")
    desk.page.keyboard.press("F2")
    desk.page.keyboard.type("soaked\n")
    desk.sees("#text", "no: soaked")
    desk.page.keyboard.press("Control+z")
    desk.sees("#text", "no: wet")
    desk.press("ford.examples.yaml")
    desk.sees("#text", "outcome: wet")
    desk.page.keyboard.press("Control+y")
    desk.press("ford.yaml")
    desk.sees("#text", "no: soaked")
    undo_a_rename_after_another_edit(desk)
    desk.press("Save")
    expect(desk.page.locator("#files .unsaved")).to_have_count(0)
    files = files_in(desk.download("Download as zip"))
    assert files.keys() == {"ford.yaml", "ford.examples.yaml"}
    assert b"outcome: soaked" in files["ford.examples.yaml"]
    changed = FORD_FROM_WINDOWS.replace(b"default: 3", b"default: 4").replace(b" wet\r", b" soaked\r")
    assert files["ford.yaml"] == changed.replace(b"wet:", b"soaked:")
    return files


def undo_a_rename_after_another_edit(desk):
    desk.press("ford.examples.yaml")
    desk.replace("outcome: soaked", "outcome: soaked # surely")
    desk.press("ford.yaml")
    desk.page.keyboard.press("Control+z")
    desk.sees("dialog", "have been edited since: ford.examples.yaml.")
    desk.answer("Close")
    desk.sees("#text", "no: soaked")
    desk.press("ford.examples.yaml")
    desk.page.keyboard.press("Control+z")
    desk.page.keyboard.press("Control+z")
    desk.sees("#text", "outcome: wet")
    desk.page.keyboard.press("Control+y")
    desk.press("ford.yaml")
    desk.sees("#text", "no: soaked")


def start_new_charts(desk):
    desk.drop("Toll.mmd", "flowchart TD\n a{Pay <b>toll</b>?} -->|yes| b([Pass])\n a -->|no| c([Stay])")
    desk.sees("#chart", "Pay toll?")
    desk.press("New", "A house rule")
    desk.page.fill("dialog input", "Our: ford")
    desk.page.select_option("dialog select", label="ford.yaml")
    desk.answer("Create")
    desk.sees("#chart", "Our: ford")
    desk.press("Remove file")
    desk.answer("Remove file")
    expect(desk.page.locator("#files")).not_to_contain_text("our-ford")
    desk.press("New", "A new chart")
    desk.page.fill("dialog input", "Über <die> Brücke")
    desk.answer("Create")
    desk.sees("#chart", "Über <die> Brücke")
    desk.sees("#findings", "No problems")


def print_the_charts(desk):
    assert "Über &lt;die&gt; Brücke" in desk.download("SVG").decode()
    assert "Über <die> Brücke" in text_of_pdf(desk.download("PDF"))
    assert "The ford" in text_of_pdf(desk.download("Booklet"))
    assert "Pay toll?" in desk.download("File for phones").decode()


def do_every_job(desk):
    find_the_way_between_text_and_chart(desk)
    mend_errors(desk)
    play_and_keep_an_example(desk)
    files = rename_across_files(desk)
    start_new_charts(desk)
    print_the_charts(desk)
    return files


def test_every_job_with_the_server(node, editor_context):
    write("ford.yaml", FORD_FROM_WINDOWS)
    with edit_command("--port", 0) as url:
        files = do_every_job(Desktop(editor_context, url))
    assert Path("ford.yaml").read_bytes() == files["ford.yaml"]
    assert (trampel.validate(), trampel.run_examples().passed) == ([], 1)


def test_a_draft_survives_a_closed_tab_a_stopped_server_and_another_program(node, editor_context):
    path = write("ford.yaml", FORD)
    with edit_command() as url:
        first = Desktop(editor_context, url)
        first.replace("Across?", "Über?")
    first.sees("#trouble", "does not answer")
    first.replace("The ford", "Die Furt")
    with edit_command() as url:
        desk = Desktop(editor_context, url)
        first.sees("dialog", "another tab")
        first.page.close()
        desk.sees("#chart", "Über?")
        write(path, FORD.replace("Across?", "Over?"))
        desk.press("Save")
        desk.answer("Show that version instead")
        desk.sees("#chart", "Over?")
        write(path, FORD.replace("Across?", "Beyond?"))
        desk.sees("#chart", "Beyond?")
        desk.replace("Beyond?", "Drüben?")
        path.unlink()
        desk.press("Save")
        desk.answer("Save my text over it")
        desk.sees("#status", "All is saved")
    assert path.read_text() == FORD.replace("Across?", "Drüben?")


def test_every_job_on_a_site_which_then_works_offline_and_opens_a_zip(site, editor_context):
    with WebSpace(site) as space:
        url = f"{space.url}/club/edit/"
        desk = Desktop(editor_context, url)
        desk.page.wait_for_selector("html[data-kept]")
    do_every_job(desk)
    desk.replace("Über <die>", "Unter die")
    desk.page.close()

    desk = Desktop(editor_context, url)
    desk.sees("#chart", "Unter die Brücke")
    with zipfile.ZipFile("own.zip", "w") as archive:
        archive.writestr("Verein/furt.yaml", FORD.replace("The ford", "Größe").encode("cp1252"))
        archive.writestr("__MACOSX/Verein/._furt.yaml", b"\0")
    desk.press("Open")
    with desk.page.expect_file_chooser() as chooser:
        desk.answer("A zip")
    chooser.value.set_files("own.zip")
    desk.answer("Replace them")
    desk.sees("#chart", "Größe")
    expect(desk.page.locator("#files")).to_have_text("furt.yaml")


def test_a_players_phone_fetches_nothing_of_the_editor(site, editor_context):
    fetched = []
    editor_context.on("request", lambda request: fetched.append(request.url))
    with WebSpace(site) as space:
        page = editor_context.new_page()
        page.goto(f"{space.url}/club/")
        page.wait_for_selector("html[data-kept=true]", timeout=90_000)
    assert fetched and not [url for url in fetched if "/edit/" in url]
    (modules,) = site.glob("club/python-*/modules.zip")
    assert not [name for name in files_in(modules.read_bytes()) if "trampel/editor" in name or "lsp" in name]
