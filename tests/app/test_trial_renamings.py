"""A trial game follows the renamings that the editor has made."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from helpers import write

import trampel
from trampel.editor.desk import Desk

HUNT = """format: 1
state:
  hunter: {type: player, default: Ann}
  weather: {type: enum, values: [dry, old], default: dry}
  signs: {type: list, of: {type: enum, values: [track, call]}, default: []}
  herd:
    type: list
    fields:
      kind: {type: enum, values: [goat, old]}
      mother: {type: ref, to: herd, optional: true}
settings:
  need: {type: int, default: 3, status: assumed, reason: The card names no number.}
start: choose
nodes:
  choose: {action: Choose, do: [{pick: herd, by: hunter, as: prey}, {remove: prey}], next: hunt}
  hunt:
    question: Caught?
    do: [{roll: d6, as: die}]
    if: die >= need + len(signs) + (1 if weather == old else 0)
    yes: caught
    no: fled
  caught: {end: Caught}
  fled: {end: Fled}
"""
STATE = {
    "weather": "old",
    "signs": ["track"],
    "herd": [{"kind": "goat"}, {"kind": "old", "mother": "goat-1"}, {"kind": "old"}],
}
GAME = {"view": "play", "state": json.dumps(STATE), "settings": '{"need": 2}', "answers": "goat-1,4"}
NAMES = ["weather", "signs", "track", "herd", "kind", "goat", "mother", "need"]


def ask(job, draft, renamings, game=GAME):
    flow = write("rules/hunt.yaml", HUNT).resolve().as_posix()
    arguments = {"flow": flow, "url": f"/flow/draft?{urlencode(game)}", "renamings": renamings}
    request = {"job": job, "arguments": arguments, "drafts": {"hunt.yaml": draft}, "lang": "en"}
    return json.loads(Desk(Path("rules")).answer(json.dumps(request)))


def renamed(text, renamings):
    for old, new in renamings:
        text = text.replace(old, new)
    return text


def is_played_to_the_end(page):
    return page["boxes"] == ["node-choose", "node-hunt", "node-caught"] and not page["notice"]


@pytest.mark.parametrize(
    "renamings",
    [
        *([(name, "other")] for name in NAMES),
        [(name, name[::-1]) for name in NAMES],
        [("goat", "sheep"), ("sheep", "ibex")],
    ],
)
def test_the_game_goes_on_under_new_names_and_under_the_old_ones_again(renamings):
    draft = renamed(HUNT, renamings)
    assert is_played_to_the_end(ask("page", draft, renamings))
    assert not is_played_to_the_end(ask("page", draft, []))
    game = {key: renamed(text, renamings) for key, text in GAME.items()}
    assert is_played_to_the_end(ask("page", HUNT, renamings, game))


def test_a_word_is_renamed_only_where_the_rules_no_longer_know_it():
    draft = HUNT.replace("[goat, old]", "[goat, buck]")
    name = ask("keep_example", draft, [("old", "buck")])["name"]
    example = Path("rules", name).read_text()
    assert "weather: old" in example
    assert "kind: buck" in example
    write("rules/hunt.yaml", draft)
    assert (trampel.validate("rules"), trampel.run_examples("rules").failed) == ([], 0)


def test_a_game_that_follows_each_renaming_is_not_misled_by_a_name_that_is_used_again():
    renamings = [("old", "storm"), ("dry", "old")]
    url = ask("follow_renamings", renamed(HUNT, renamings[:1]), renamings[:1])["url"]
    game = dict(parse_qsl(urlsplit(url).query))
    assert json.loads(game["state"])["weather"] == "storm"
    assert ask("follow_renamings", renamed(HUNT, renamings), renamings, game)["url"].endswith(urlencode(game))


def test_a_records_count_and_its_own_id_stay():
    herd = [{"kind": "goat", "count": 3}, {"kind": "old", "id": "goat-killer"}]
    renamings = [("count", "mother"), ("goat", "sheep")]
    game = {"state": json.dumps({"herd": herd, "gone": 1}), "answers": "goat-2"}
    url = ask("follow_renamings", HUNT.replace("goat", "sheep"), renamings, game)["url"]
    followed = dict(parse_qsl(urlsplit(url).query))
    assert json.loads(followed["state"]) == {"herd": [{"kind": "sheep", "count": 3}, herd[1]], "gone": 1}
    assert followed["answers"] == "sheep-2"
