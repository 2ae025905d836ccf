"""The editor's desk and its server, without a browser: what they write, and what they refuse."""

import base64
import json
import os
import re
import shutil
from html import unescape
from pathlib import Path
from urllib.parse import urlencode

import pytest
from helpers import PACKS, cli, write

import trampel
from trampel.editor import server
from trampel.editor.desk import Desk
from trampel.editor.folder import zip_of
from trampel.engine.api.assistance import Workspace, just_checked
from trampel.packs import FINDER

FLOW = "format: 1\nstart: a\nnodes:\n  a: {question: Größer?, yes: b, no: b}\n  b: {end: Done}\n"
OWN_PAGE = {"Origin": "http://localhost", "Trampel-Key": "secret"}


def request(job, drafts=None, lang="en", **arguments):
    return json.dumps({"job": job, "arguments": arguments, "drafts": drafts or {}, "lang": lang})


def ask(job, drafts=None, **arguments):
    return json.loads(Desk(Path("rules")).answer(request(job, drafts, **arguments)))


def flow_at(name):
    return Path("rules", name).resolve().as_posix()


@pytest.mark.parametrize(
    ("line_end", "encoding", "saved_in"),
    [
        ("\n", "utf-8", "utf-8"),
        ("\r\n", "utf-8-sig", "utf-8-sig"),
        ("\r", "cp1252", "utf-8-sig"),
        ("\r\n", "utf-16", "utf-8-sig"),
    ],
)
def test_saving_keeps_the_line_ends_and_needs_the_files_stamp(line_end, encoding, saved_in):
    path = write("rules/a.yaml", FLOW.replace("\n", line_end).encode(encoding))
    listed = ask("files", known={})["files"]["a.yaml"]
    assert listed["text"] == FLOW
    assert ask("save", name="a.yaml", text=f"{FLOW}# 🎲\n", stamp=listed["stamp"])["is_saved"]
    assert not ask("save", name="a.yaml", text="", stamp=listed["stamp"])["is_saved"]
    assert path.read_bytes() == f"{FLOW}# 🎲\n".replace("\n", line_end).encode(saved_in)


@pytest.mark.parametrize(
    "name",
    [
        "../x.yaml",
        "/x.yaml",
        "a/../../x.yaml",
        "run.sh",
        ".git/x.yaml",
        "a\\b.yaml",
        "c:x.yaml",
        "out/x.yaml",
        "link.yaml",
        "\0.yaml",
    ],
)
def test_only_rule_files_inside_the_folder_are_touched(name):
    write("rules/notes.txt", "mine")
    os.symlink("..", "rules/out")
    os.symlink("notes.txt", "rules/link.yaml")
    for answer in (ask("save", name=name, text="x", stamp=""), ask("set_aside", name=name)):
        assert "no rule file of this folder" in answer["errors"][0]["text"]
    assert (os.listdir(), Path("rules/notes.txt").read_text(), ask("files", known={})["files"]) == (
        ["rules"],
        "mine",
        {},
    )


def test_a_removed_file_and_its_draft_stay_as_backups():
    write("rules/a.yaml", FLOW)
    ask("set_aside", {"a.yaml": "draft"}, name="a.yaml")
    assert {path.name: path.read_text() for path in Path("rules").iterdir()} == {
        "a.yaml.1.bak": "draft",
        "a.yaml.2.bak": FLOW,
    }


def test_a_new_file_never_replaces_another():
    write("rules/my-chart.yaml", FLOW)
    assert "There is a file my-chart.yaml already" in ask("new_chart", title="My chart!")["errors"][0]["text"]


def test_an_edition_of_a_bundled_game_is_drawn_played_kept_and_compared():
    (game,) = [path for path in ask("parents")["game"] if path.endswith("armageddon.yaml")]
    name = ask("new_house_rule", title="Club", parent=game)["name"]
    flow = ask("chart", name=name, flow=None)["flow"]
    assert "# settings:" in Path("rules", name).read_text()
    assert "H1" not in ask("chart", name=name, flow=None)["svg"]
    state = {"player": "rot", "figures": [{"kind": "elephant", "owner": "rot", "moving": True}]}
    url = f"/flow/draft?view=play&state={json.dumps(state)}"
    assert ask("page", flow=flow, url=url)["has_ended"]
    assert ask("keep_example", flow=flow, url=url)["name"] == "elefant-trampeln.examples.yaml"
    assert ask("keep_example", flow=flow, url=url)["insert"].startswith("\n\n  - name:")
    assert (trampel.validate("rules"), trampel.run_examples("rules").failed) == ([], 0)
    assert not any(example["remarks"] for example in ask("examples", flow=flow)["examples"])
    draft = "format: 1\nextends: armageddon\nsettings: {capacity: {default: 6}}"
    groups = ask("changes", {name: draft}, flow=flow, url=url)["groups"]
    assert ["4", "6"] in [row[1:3] for _, _, rows in groups for row in rows]


def test_play_colours_only_that_copy_of_an_end_which_the_game_has_reached():
    write("rules/a.yaml", FLOW)
    page = ask("page", flow=flow_at("a.yaml"), url="/flow/draft?view=play&answers=no&state={}")
    assert page["boxes"] == ["node-a", "node-b.2"]
    assert 'id="node-b.2"' in ask("chart", name="a.yaml", flow=None)["svg"]


def test_a_kept_example_and_an_untaken_arrow_speak_german():
    write("rules/a.yaml", FLOW)
    ask("keep_example", lang="de", flow=flow_at("a.yaml"), url="/flow/draft?answers=no&state={}")
    results = ask("examples", lang="de", flow=flow_at("a.yaml"))
    assert results["examples"][0]["name"] == "Done · Nein"
    assert results["never_taken"][0]["text"] == "a → b (Ja)"


def test_play_keeps_as_much_of_its_state_as_a_draft_accepts():
    write("rules/a.yaml", FLOW + "state: {gold: {type: int}}")
    url = '/flow/draft?view=play&answers=yes&state={"gold": 1, "silver": 2}'
    page = ask("page", flow=flow_at("a.yaml"), url=url)
    assert page["boxes"] == ["node-a", "node-b"]
    assert page["notice"].endswith("are left out: silver: 2.")
    assert ask("page", flow=flow_at("a.yaml"), url="/flow/draft")["notice"] == ""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("light", "leather", "are left out: armour: light."), ("if: armour == light, ", "", "only a person")],
)
def test_changed_chances_that_are_not_compared_say_why(old, new, cause):
    text = FLOW.replace("yes:", "if: armour == light, yes:")
    text += "state: {armour: {type: enum, values: [bare, light], default: bare}}"
    write("rules/a.yaml", text)
    url = '/flow/draft?state={"armour": "light"}'
    groups = ask("changes", {"a.yaml": text.replace(old, new)}, flow=flow_at("a.yaml"), url=url)["groups"]
    _, reason, _ = groups[-1]
    assert reason.startswith("They were not compared.")
    assert cause in reason


@pytest.mark.parametrize(
    ("least", "rows"), [(4, []), (6, [["Won", "50.00 %", "16.67 %"], ["Lost", "50.00 %", "83.33 %"]])]
)
def test_a_renamed_end_keeps_its_row_among_the_changed_chances(least, rows):
    text = """format: 1\nstart: a\nnodes:
      a: {question: Hit, do: [{roll: d6, as: die}], if: die >= 4, yes: won, no: lost}
      won: {end: Won}
      lost: {end: Lost}"""
    write("rules/a.yaml", text)
    draft = Path("rules/a.yaml").read_text().replace("won", "victory").replace(">= 4", f">= {least}")
    groups = ask("changes", {"a.yaml": draft}, flow=flow_at("a.yaml"), url="/flow/draft")["groups"]
    assert sorted(row[:3] for row in groups[-1][2]) == sorted(rows)


DIE = """format: 1\ntitle: Ford\nstart: a\nmeasures: {eyes: die}\nnodes:
      a: {question: Hit, do: [{roll: d6, as: die}], if: die >= 4, yes: won, no: lost}
      won: {end: Won}
      lost: {end: Lost}"""


def test_a_changed_mean_is_listed_though_each_outcome_keeps_its_chance():
    write("rules/a.yaml", DIE)
    draft = DIE.replace("d6", "d6 + 1").replace(">= 4", ">= 5")
    groups = ask("changes", {"a.yaml": draft}, flow=flow_at("a.yaml"), url="/flow/draft")["groups"]
    assert [row[1:3] for row in groups[-1][2]] == [["3.50", "4.50"]]


def test_a_chart_that_has_just_been_begun_is_new_and_not_a_change_of_the_starter():
    Path("rules").mkdir()
    name = ask("new_chart", title="Ford", lang="de")["name"]
    ((_, _, rows),) = ask("changes", {name: DIE}, flow=flow_at(name), url="/flow/draft")["groups"]
    assert [row[:3] for row in rows] == [["Ford", "", "new"]]


def test_putting_a_house_rule_in_force_is_a_change():
    write("rules/a.yaml", DIE)
    club = write("rules/club.yaml", "format: 1\nextends: armageddon\n")
    ours = Path("rules", ask("new_house_rule", title="Easy", parent=flow_at("a.yaml"))["name"])
    assert "title: Ford (Easy)\n" in ours.read_text()
    ours.write_text(ours.read_text() + "\nnodes: {a: {if: die >= 2}}")
    drafts = {"club.yaml": club.read_text() + "replace: {a: easy}"}
    answer = ask("changes", drafts, flow=flow_at("a.yaml"), url="/flow/draft")
    assert answer["groups"][0][0] == "Ford (Easy)"
    assert answer["groups"][-1][0].endswith("Ford → Ford (Easy)")
    assert ["Won", "50.00 %", "83.33 %"] in [row[:3] for row in answer["groups"][-1][2]]
    assert ask("charts", drafts)["substitutes"] == {flow_at("a.yaml"): "easy.yaml"}


def test_a_change_is_listed_under_its_own_chart_and_not_under_a_house_rule_that_inherits_it():
    write("rules/b.yaml", FLOW + "title: Printed")
    write("rules/a.yaml", "format: 1\nextends: b\ntitle: Ours")
    draft = FLOW.replace("Größer", "Kleiner") + "title: Printed"
    ((_, _, rows),) = ask("changes", {"b.yaml": draft}, flow=None, url="")["groups"]
    assert [subject.partition(":")[0] for subject, *_ in rows] == ["Printed"]


def test_the_files_for_printing_leave_out_a_chart_of_no_game_that_the_edition_replaces():
    write("rules/club.yaml", "format: 1\nextends: ../game.yaml\nreplace: {a: ours}")
    write("game.yaml", "format: 1")
    write("rules/a.yaml", FLOW)
    write("rules/ours.yaml", "format: 1\nextends: a\nnodes: {b: {end: Over}}")
    html = base64.b64decode(ask("export", flow=flow_at("a.yaml"), format="interview")["content"]).decode()
    assert (">Over" in html, ">Done" in html) == (True, False)


def test_the_files_for_printing_are_those_of_render():
    write("rules/a.yaml", FLOW)
    write(
        "rules/b.yaml", "format: 1\nstart: a\nnodes: {a: {action: Go, do: [{call: a}], next: b}, b: {end: B}}"
    )
    for format, words in {
        "svg": ["rules/a.yaml", "-o", "x.svg"],
        "interview": ["rules", "-o", "x.html"],
    }.items():
        cli("render", *words)
        assert (
            base64.b64decode(ask("export", flow=flow_at("a.yaml"), format=format)["content"])
            == Path(words[-1]).read_bytes()
        )


@pytest.mark.parametrize(
    ("content", "words"), [(b"PK?", "no zip file"), (zip_of({"../a.yaml": b""}), "no rule file")]
)
def test_a_zip_without_rules_is_refused(content, words):
    answer = ask("rules_among", files={"x.zip": base64.b64encode(content).decode()})
    assert words in answer["errors"][0]["text"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (OWN_PAGE, 200),
        (OWN_PAGE | {"Trampel-Key": "guessed"}, 403),
        (OWN_PAGE | {"Origin": "http://localhost:1"}, 403),
        ({"Trampel-Key": "secret"}, 403),
        (OWN_PAGE | {"Host": "other.example", "Origin": "http://other.example"}, 400),
    ],
)
def test_the_server_takes_writes_only_from_its_own_page(headers, status, monkeypatch):
    monkeypatch.setattr(server, "static_files", dict)
    client = server.create_editor(Path(), "secret").test_client()
    answer = client.post(
        "/desk?id=1", data=request("save", name="a.yaml", text=FLOW, stamp=""), headers=headers
    )
    assert (answer.status_code, Path("a.yaml").exists()) == (status, status == 200)


def test_a_bundled_pack_is_not_edited_in_place():
    assert "comes with trampel" in cli("edit", "armageddon").stderr


@pytest.mark.parametrize("flow", ["quadriga-rollen.yaml", "quadriga-rollen-swapped.yaml"])
def test_a_chart_that_was_just_checked_is_drawn_as_one_that_is_loaded(flow):
    root = Path(shutil.copytree(PACKS / "armageddon", "rules")).resolve()
    workspace = Workspace(root, FINDER, "en")
    next(workspace.check_in_steps(root / flow))
    assert bool(just_checked(root / flow, None, FINDER)) == ("swapped" not in flow)
    assert ask("chart", name=flow, flow=None)["svg"] == trampel.load(root / flow).render().data.decode()


def test_a_chart_is_drawn_only_of_those_beginnings_of_a_flow_that_load():
    text = FLOW.replace("start:", "title: Size\nstate: {big: {type: bool}}\nstart:")
    path = write("rules/a.yaml", text).resolve()
    workspace = Workspace(path.parent, FINDER, "en")
    drawn = []
    for end in range(len(text) + 1):
        workspace.set_buffers({path: text[:end].encode()})
        list(workspace.check_in_steps(path))
        if "svg" in ask("chart", {"a.yaml": text[:end]}, name="a.yaml", flow=flow_at("a.yaml")):
            drawn.append(text[:end])
    assert drawn == [text.rstrip(), text]


def test_a_new_state_ends_a_trial_game_without_a_question():
    write(
        "rules/a.yaml",
        FLOW.replace("yes: b", "yes: a").replace("Done", "'{gold}'")
        + "state: {gold: {type: int, default: 1}}",
    )
    html = ask("page", flow=flow_at("a.yaml"), url="/flow/draft?answers=yes")["html"]
    (name,) = re.findall(r'<input[^>]* name="(\[[^"]*)"', html)
    url = "/edit/draft?" + urlencode({"answers": "yes", unescape(name): 7})
    html = ask("page", flow=flow_at("a.yaml"), url=url)["html"]
    assert ('value="7"' in html, 'id="question"' in html) == (True, False)


def test_odds_that_need_a_person_lead_to_the_question():
    write("rules/a.yaml", FLOW)
    (problem,) = ask("page", flow=flow_at("a.yaml"), url="/flow/draft?view=odds")["problems"]
    assert (problem["path"], "give it an `if`" in problem["text"]) == (flow_at("a.yaml"), True)


@pytest.mark.parametrize("url", ["/flow/draft?view=odds", '/edit/draft?view=play&do=["answer","6"]'])
def test_a_step_that_fails_is_shown_with_its_line_in_the_editors_language(url):
    steps = "do: [{roll: d6, as: die}, {set: {gold: gold - die}}], if: gold > 0, yes: b"
    write("rules/a.yaml", FLOW.replace("yes: b", steps) + "state: {gold: {type: int, min: 0, default: 1}}")
    (problem,) = ask("page", lang="de", flow=flow_at("a.yaml"), url=url)["problems"]
    assert (problem["path"], "`max(0, …)` bleibt" in problem["text"]) == (flow_at("a.yaml"), True)


def test_an_answer_that_is_no_longer_asked_for_is_explained_in_a_game_and_in_an_example():
    write("rules/a.yaml", FLOW.replace("yes: b", "do: [{roll: d6, as: die}], if: die > 3, yes: b"))
    write("rules/a.examples.yaml", "format: 1\nexamples: [{name: Old, answers: [yes], expect: {outcome: b}}]")
    flow, url = flow_at("a.yaml"), "/flow/draft?view=play&answers=yes"
    assert "fit these rules only up to here" in ask("page", flow=flow, url=url)["html"]
    (example,) = ask("examples", flow=flow)["examples"]
    assert "or the game now takes another way" in example["remarks"][0]["text"]


def test_a_sub_flow_that_uses_its_callers_state_is_drawn_and_printed():
    write("rules/oil.yaml", FLOW.replace("yes: b", "if: gold > 1, yes: b"))
    write(
        "rules/siege.yaml", FLOW.replace("yes: b", "do: [{call: oil}], yes: b") + "state: {gold: {type: int}}"
    )
    assert "svg" in ask("chart", name="oil.yaml", flow=None)
    assert "content" in ask("export", flow=flow_at("oil.yaml"), format="interview")


def test_an_edition_of_a_game_outside_the_folder_is_played():
    write("base/game.yaml", "format: 1\nstate: {gold: {type: int, default: 1}}")
    write("base/a.yaml", FLOW + "game: game")
    write("rules/club.yaml", "format: 1\nextends: ../base/game")
    flow = ask("chart", name="club.yaml", flow=None)["flow"]
    assert "html" in ask("page", flow=flow, url="/flow/draft")


def test_new_files_work_whatever_their_names():
    write("rules/rules v1.2.yaml", FLOW)
    ask("keep_example", flow=flow_at("rules v1.2.yaml"), url="/flow/draft?answers=yes")
    ask("new_house_rule", title="Craps", parent=(PACKS / "examples/craps.yaml").resolve().as_posix())
    assert (trampel.validate("rules"), trampel.run_examples("rules").passed) == ([], 1)
