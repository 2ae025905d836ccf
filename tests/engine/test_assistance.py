"""What an editor is told about a folder: completions, hover, references, quick fixes and renaming."""

import random
import shutil
from pathlib import Path

import pytest
from helpers import PACKS, marked, write

import trampel
from trampel.engine.api import InputError
from trampel.engine.api import assistance as editor
from trampel.packs import FINDER

GAME = """
    format: 1
    rulings:
      guess: {status: assumed, reason: The card is silent.}
    state:
      boss: {type: player, default: rot}
      weather: {type: enum, values: [sun, rain], default: sun}
      foes:
        type: list
        fields:
          kind:
            type: enum
            attributes: {speed: {type: int, default: 1}}
            values: {orc: {}, wolf: {speed: 3}}
          hurt: {type: bool, default: false}
        default: [{kind: orc}, {kind: wolf}]
    settings:
      need: {type: int, default: 4, label: Number to reach, ruling: guess}
    terms:
      pack: {is: foes where kind == wolf, means: All wolves.}  # the pack
"""
FLOW = """
    format: 1
    game: hunt
    start: aim
    nodes:
      aim:  # aim first
        action: Aim at {len(pack)}, in the {weather}
        do:
          - {pick: foes, by: boss, as: target}
          - {roll: d6, as: total}
        next: hit
      hit:
        question: A hit?
        if: total >= need + target.kind.speed - 1 and weather != 'rain'
        yes: wound
        no: missed
      wound:
        action: Wound it
        do: [{update: target, to: {hurt: true}}]
        next: won
      won: {end: Won}
      missed: {end: Missed}
"""
EXAMPLES = """
    format: 1
    examples:
      - name: a wolf is hit
        state: {foes: [{kind: orc}, {kind: wolf}]}
        settings: {need: 2}
        answers: [wolf-1, 6]
        expect: {outcome: won, vars: {total: 6}}
"""
CLUB = "format: 1\nextends: hunt\nreason: We aim better.\nsettings: {need: {default: 3}}\n"
FILES = {"hunt.yaml": GAME, "shot.yaml": FLOW, "shot.examples.yaml": EXAMPLES, "club.yaml": CLUB}


def at(name, old, new=None, lang="en"):
    """The workspace in which `old` has become `new`, and the place of the mark `§` in that."""
    for file, text in FILES.items():
        write(file, text)
    plain = old.replace("§", "")
    assert plain in FILES[name]
    text, line, column = marked(FILES[name].replace(plain, new or old, 1))
    path = Path(name).resolve()
    workspace = editor.Workspace(Path.cwd().resolve(), FINDER, lang)
    workspace.set_buffers({path: text.encode()})
    return workspace, editor.Place(path, line, column, column)


def texts_after(workspace, edits):
    return {path.name: data.decode() for path, data in workspace.edited(edits).finder.buffers.items()}


@pytest.mark.parametrize(
    ("name", "old", "new", "offered", "left_out"),
    [
        ("shot.yaml", "yes: wound", "yes: §", {"wound", "won"}, {"true", "need"}),
        ("shot.yaml", "yes: wound", "yes: wo§", {"wound", "won"}, set()),
        ("shot.yaml", "next: won", "next: won\n        §", {"note: ", "number: "}, {"next: ", "yes: "}),
        ("shot.yaml", "next: won", "ne§", {"next: "}, set()),
        ("shot.yaml", "missed: {end: Missed}", "missed:\n        §", {"end: ", "question: "}, set()),
        ("shot.yaml", "as: total}", "as: total, §}", {"count: ", "reroll: "}, set()),
        ("shot.yaml", "total >= need +", "total >= § +", {"need", "total", "pack", "len"}, {"wound"}),
        ("shot.yaml", "target.kind.speed", "target.§", {"kind", "hurt"}, {"need"}),
        ("shot.yaml", "target.kind.speed", "target.kind.s§", {"speed"}, {"hurt"}),
        ("shot.yaml", "weather != 'rain'", "weather != '§", {"sun", "rain"}, {"orc"}),
        ("shot.yaml", "weather != 'rain'", "weather != §", {"sun", "rain"}, {"orc"}),
        ("shot.yaml", "weather != 'rain'", "len(foes where (i§", {"hurt", "kind"}, set()),
        ("shot.yaml", "{weather}", "{w§", {"weather"}, set()),
        ("shot.yaml", "{hurt: true}", "{§}", {"hurt: ", "kind: "}, set()),
        ("shot.yaml", "game: hunt", "game: §", {"hunt", "armageddon"}, set()),
        ("hunt.yaml", "ruling: guess", "ruling: §", {"guess"}, set()),
        ("hunt.yaml", "boss: {type: player", "boss: {type: §", {"player", "int"}, set()),
        ("club.yaml", "{need: {default: 3}}", "{§}", {"need: "}, set()),
        ("shot.examples.yaml", "{kind: orc}", "{kind: §}", {"orc", "wolf"}, {"sun"}),
        ("shot.examples.yaml", "outcome: won", "outcome: §", {"won", "missed"}, {"hit"}),
    ],
)
def test_completion_offers_what_fits_in_half_typed_text(name, old, new, offered, left_out):
    workspace, cursor = at(name, old, new)
    for _ in range(2):
        texts = {found.edit.text for found in editor.completions(workspace, cursor)}
        assert (offered - texts, left_out & texts) == (set(), set())


def test_completion_describes_keys_and_names_in_the_users_language():
    (key,) = [
        found
        for found in editor.completions(*at("shot.yaml", "next: won", "§", "de"))
        if found.word == "next"
    ]
    assert key.description == "Wo es danach weitergeht."
    (box,) = [found for found in editor.completions(*at("shot.yaml", "no: §missed")) if found.word == "hit"]
    assert box.description == "Box hit\nA hit?"


@pytest.mark.parametrize(
    ("name", "old", "words"),
    [
        ("shot.yaml", "len(p§ack)", "All wolves.\n= foes where kind == wolf"),
        ("hunt.yaml", "n§eed: ", "Number to reach\ndefault: 4\ntype: int\nassumed: The card is silent."),
        ("shot.yaml", ">= ne§ed", "default: 3\ntype: int\nhouse rule: We aim better."),
        ("hunt.yaml", "where k§ind", "type: enum\nvalues: orc, wolf"),
        ("shot.yaml", "if: t§otal", "- {roll: d6, as: total}"),
    ],
)
def test_hover_says_what_a_name_stands_for_in_this_edition(name, old, words):
    assert editor.hover(*at(name, old))[1].endswith(words)


def test_hover_explains_a_key_and_no_word_of_a_text():
    place, text = editor.key_at(*at("shot.yaml", "ne§xt: won", lang="de"))
    assert (place.end_column - place.column, text) == (4, "Wo es danach weitergeht.")
    assert editor.key_at(*at("shot.yaml", "Wound i§t")) is None


def test_references_span_the_game_its_house_rule_its_flows_and_their_examples():
    workspace, cursor = at("shot.yaml", ">= §need")
    symbol = editor.SymbolIndex(workspace.check().names).symbol_at(cursor)
    assert sorted(place.path.name for place in symbol.occurrences) == sorted(FILES)


@pytest.mark.parametrize(
    ("name", "old", "count"),
    [
        ("shot.yaml", "§aim:", 2),
        ("shot.yaml", "next: §won", 3),
        ("shot.yaml", "as: §total", 3),
        ("shot.yaml", "{§hurt: true}", 2),
        ("shot.yaml", "'§rain'", 2),
        ("hunt.yaml", "== §wolf", 5),
        ("hunt.yaml", "§pack: ", 2),
        ("hunt.yaml", "ruling: §guess", 2),
        ("club.yaml", "§need", 4),
    ],
)
def test_renaming_changes_every_use_and_no_comment_or_text(name, old, count):
    workspace, cursor = at(name, old)
    edits = editor.rename(workspace, cursor, "größer")
    for file, text in texts_after(workspace, edits).items():
        write(file, text)
    assert (len(edits), trampel.validate(), trampel.run_examples().failed) == (count, [], 0)
    assert (
        "# aim first" in Path("shot.yaml").read_text()
        and "a wolf is" in Path("shot.examples.yaml").read_text()
    )


@pytest.mark.parametrize(
    ("old", "new", "name", "words"),
    [
        ("§aim:", None, "hit", "would cause a problem. shot.yaml:"),
        ("§aim:", None, "two words", "cannot be a name"),
        ("as: §total", None, "if", "would cause a problem"),
        ("{§hurt: true}}]", "{§hurt: any(foes where need > 1)}}]", "need", "Nothing is renamed"),
        ("'rain'", "'rain' and any(foes where kind == §orc and id == 'orc-1')", "x", "the id 'orc-1'"),
        ("§question", None, "x", "no name here"),
        ("game: §hunt", None, "x", "no name here"),
        ("no: missed", "no: §mised", "x", "Mend the errors"),
    ],
)
def test_renaming_is_refused_with_its_cause(old, new, name, words):
    with pytest.raises(InputError, match=words):
        editor.rename(*at("shot.yaml", old, new), name)


def renamed(text, new_name, **others):
    """The files after the name at the mark `§` is renamed."""
    source, line, column = marked(text)
    path = write("card.yaml", source).resolve()
    for name, content in others.items():
        write(f"{name.replace('_', '.')}.yaml", content)
    workspace = editor.Workspace(path.parent, FINDER, "en")
    return texts_after(
        workspace, editor.rename(workspace, editor.Place(path, line, column, column), new_name)
    )


TWO_ENUMS = """
    format: 1
    state:
      armour: {type: enum, values: [light, heavy], default: light}
      rain: {type: enum, values: [§light, strong], default: strong}
    start: a
    nodes:
      a: {question: Dry, if: "armour == 'light' or rain == %s", yes: b, no: b}
      b: {end: B}
"""


@pytest.mark.parametrize(("compared_with", "count"), [("'light'", 2), ("armour", 4)])
def test_values_of_two_enums_are_renamed_together_only_if_the_enums_meet(compared_with, count):
    assert renamed(TWO_ENUMS % compared_with, "mild")["card.yaml"].count("mild") == count


def test_renaming_reaches_saved_settings_and_unused_terms():
    flow = FLOW.replace(">= need", ">= §need")
    state = '# trampel: {"settings": {"need": 2}}\nweather: rain'
    assert '{"want": 2}' in renamed(flow, "want", hunt=GAME, state=state)["state.yaml"]
    game = GAME + "      sore(f): f.hurt\n"
    assert "f.harmed" in renamed(FLOW.replace("{hurt", "{§hurt"), "harmed", hunt=game)["hunt.yaml"]


def test_renaming_follows_an_answer_in_any_case_also_among_rival_editions():
    flow = FLOW.replace("start: aim", "start: [aim, §won]")
    examples = "format: 1\nexamples: [{name: One, answers: [Won], expect: {outcome: won}}]"
    texts = renamed(flow, "victorious", hunt=GAME, club=CLUB, rival=CLUB, card_examples=examples)
    assert texts["card.examples.yaml"].count("victorious") == 2


def test_the_first_key_of_a_state_is_completed():
    workspace, _ = at("shot.yaml", "§start")
    path = write("states/new.yaml", "we").resolve()
    assert "weather" in [found.word for found in editor.completions(workspace, editor.Place(path, 1, 3, 3))]


def test_a_name_of_a_bundled_pack_is_not_renamed():
    path = write("club.yaml", "format: 1\nextends: armageddon\nsettings: {capacity: {default: 5}}").resolve()
    with pytest.raises(InputError, match="outside this folder"):
        editor.rename(editor.Workspace(path.parent, FINDER, "en"), editor.Place(path, 3, 13, 13), "room")


@pytest.mark.parametrize(
    ("old", "new", "titles"),
    [
        ("no: missed", "no: §'mised'", ["Write 'missed'", "Make the box 'mised'"]),
        ("no: missed", "no: §reload", ["Make the box 'reload'"]),
        ("total >=", "§totl >=", ["Write 'total'"]),
        ("question:", "§frage:", ["Write 'question'"]),
        ("{weather}", "§{wether}", ["Write 'weather'"]),
        ("'rain'", "§'rian'", ["Write 'rain'"]),
        ("!= 'rain'", "§= 'rain'", ["Write '=='"]),
        ("1 and weather", "1§&&weather", ["Write 'and'"]),
        ("- 1 and", "- (1 §wenn weather == sun else 0) and", ["Write 'if'"]),
        ("- 1 and", "- (1 if weather == sun §sonst 0) and", ["Write 'else'"]),
        ("and weather", "§und weather", ["Write 'and'"]),
        ("and weather", "and §nicht weather", ["Write 'not'"]),
    ],
)
def test_a_quick_fix_mends_its_finding(old, new, titles):
    workspace, cursor = at("shot.yaml", old, new)
    (finding,) = [found for found in workspace.check().findings if found.line == cursor.line]
    fixes = editor.quick_fixes(finding, workspace.finder)
    assert [fix.title for fix in fixes] == titles
    for fix in fixes:
        assert not [
            found for found in workspace.edited([fix.edit]).check().findings if found.line == cursor.line
        ]


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("Wurf: ein Treffer?", '"Wurf: ein Treffer?"'),
        ("*Treffer* 🎲?  # Regel 3: # neu", '"*Treffer* 🎲?"  # Regel 3: # neu'),
        ('"Lahm" heißt: Karte #3?', '"\\"Lahm\\" heißt: Karte #3?"'),
        (f"Wurf: {'sehr ' * 60}gut?", f'"Wurf: {"sehr " * 60}gut?"'),
    ],
)
def test_a_quick_fix_puts_a_text_in_quotes_and_leaves_its_comment_outside(typed, mended):
    workspace, cursor = at("shot.yaml", "A hit?", f"§{typed}")
    (finding,) = [found for found in workspace.check().findings if found.line == cursor.line]
    (fix,) = editor.quick_fixes(finding, workspace.finder)
    after = workspace.edited([fix.edit])
    assert after.finder.read(cursor.path).lines[cursor.line - 1] == f"    question: {mended}"
    assert after.check().findings == []


def test_an_outline_lists_sections_and_boxes():
    workspace, cursor = at("shot.yaml", "§start")
    (nodes,) = editor.outline(workspace, cursor.path)
    assert [(box.name, box.text) for box in nodes.children][1] == ("hit", "A hit?")


def test_checks_that_reuse_earlier_loads_find_what_validate_finds():
    workspace, _ = at("shot.yaml", "§start")
    rng = random.Random(1)
    texts = {Path(name).resolve(): Path(name).read_text() for name in FILES}
    for _ in range(40):
        path = rng.choice(list(texts))
        place = rng.randrange(len(texts[path]))
        buffers = texts | {path: texts[path][:place] + rng.choice(["", "x", " "]) + texts[path][place + 1 :]}
        workspace.set_buffers({file: text.encode() for file, text in buffers.items()})
        *_, found = workspace.check_in_steps(path)
        for file, text in buffers.items():
            file.write_text(text)
        assert {finding for of_file in found.values() for finding in of_file} == set(
            trampel.validate(Path.cwd())
        )


@pytest.mark.parametrize("pack", ["armageddon", "examples"])
def test_the_index_has_every_use_of_every_name_in_the_bundled_packs(pack):
    workspace = editor.Workspace(Path(shutil.copytree(PACKS / pack, "pack")).resolve(), FINDER, "en")
    index = editor.SymbolIndex(workspace.check().names)
    symbols = [index.symbol_at(place) for place in index.definitions]
    edits = {
        editor.TextEdit(place, f"{word}_2")
        for symbol in symbols
        for place, word in symbol.occurrences.items()
        if word == symbol.name
    }
    assert (len(edits) > 300, workspace.edited(edits).check().findings) == (True, [])
