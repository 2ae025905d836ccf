"""The evening on a device has one owner, and a game keeps the rules that it began under."""

import json
from pathlib import Path

import pytest
from helpers import ELEPHANT, edit, field, figure, write
from reader import Device, Reader

from trampel.web import Catalog

CHART = "elefant-trampeln"
MINE = field(ELEPHANT, figure("warrior", count=4))
THEIRS = field(ELEPHANT, figure("archer"))
BUNDLED = Catalog(None)


@pytest.fixture
def tab():
    """Opens a new tab on a device that keeps a field and a setting."""
    device = Device()
    Reader(BUNDLED, device).open(CHART, MINE, settings={"capacity": 5})
    return lambda: Reader(BUNDLED, device)


def held(reader):
    return reader.data("state"), reader.data("settings")


def test_a_plain_address_opens_with_the_evening(tab):
    tab().open(CHART).tap("horse")
    state, settings = held(tab().open("quadriga-rollen"))
    assert (len(state["figures"]), settings) == (3, {"capacity": 5})


@pytest.mark.parametrize("link", [{"state": THEIRS}, {"state": MINE}, {"state": MINE, "answers": "3"}])
def test_a_link_can_be_played_and_replaces_nothing(tab, link):
    friend = tab().open(CHART, **link).tap("horse")
    if "answers" in link:
        friend.tap("Abandon the game")
    friend.tap("Start from nothing", "Go back", "Play")
    assert friend.part("offer")
    assert len(friend.data("state")["figures"]) == 3
    assert held(friend.tap("To my evening")) == (MINE, {"capacity": 5})


def test_an_offer_leads_back_to_the_chart_that_the_evening_was_left_in(tab):
    back = tab().open("quadriga-rollen", THEIRS).tap("To my evening")
    assert f"/flow/{CHART}?" in back.url


def test_a_link_that_is_taken_leaves_two_ways_back(tab):
    friend = tab().open(CHART, THEIRS).tap("Make this my evening")
    assert not friend.part("offer")
    assert held(tab().open(CHART)) == (THEIRS, {})
    assert held(friend.tap("Go back")) == (MINE, {"capacity": 5})
    tab().open(CHART, THEIRS).tap("Make this my evening", "horse", "ram")
    assert held(tab().open().tap("Get it back", "Elephant (trampling)")) == (MINE, {"capacity": 5})


def test_a_link_with_a_command_changes_nothing(tab):
    url = tab().open(CHART).url.replace("/flow/", "/edit/")
    tab().visit(f'{url}&do=["example",null]')
    tab().visit("/evening?do=new")
    assert held(tab().open(CHART)) == (MINE, {"capacity": 5})


def test_two_tabs_do_not_overwrite_each_other(tab):
    first = tab().open(CHART)
    second = tab().open(CHART).tap("horse")
    assert first.tap("ram").part("offer")
    assert held(tab().open(CHART)) == held(second)
    tab().open("risk").tap("Play it through", "Roll for me")
    assert not second.tap("horse").part("offer")


def test_a_tab_that_follows_another_shows_its_dice_and_stores_nothing():
    nodes = "{a: {question: Q, do: [{roll: 2d6, dice_as: d}], if: 6 in d, yes: b, no: b}, b: {end: B}}"
    catalog = Catalog(write("dice.yaml", f"format: 1\nstart: a\nnodes: {nodes}\n"))
    device = Device()
    first = Reader(catalog, device).open("dice")
    Reader(catalog, device).open("dice").tap("5", "Settings")
    stored = device.kept
    first.visit(first.url, via="sync")
    assert (first.data("dice"), device.kept) == (["5"], stored)
    assert first.tap("6").text("verdict") == "B"


def test_a_tab_whose_game_another_has_abandoned_says_so_and_can_bring_it_back(tab):
    first = tab().open(CHART).tap("Settings", "Back to the defaults", "Play", "3")
    tab().open("quadriga-trampeln").tap("Team against archers", "Abandon the game")
    first.visit(first.url, via="sync")
    assert ("replaced" in first.text("discarded"), first.text("findings")) == (True, "")
    assert first.tap("Go back").tap("All charts", "Elephant (trampling)").parameter("answers") == "3"


def test_a_new_evening_can_be_taken_back(tab):
    start = tab().open().tap("Yes, set this evening aside")
    assert held(tab().open(CHART)) == (field(), {})
    assert held(start.tap("Get it back", "Elephant (trampling)")) == (MINE, {"capacity": 5})


def test_the_oldest_evening_is_not_deleted_unannounced(tab):
    warning = "the oldest that was set aside is deleted"
    for count in range(1, 11):
        assert warning not in tab().open().text()
        tab().open().tap("Yes, set this evening aside")
        tab().open(CHART, field(ELEPHANT, figure("archer", count=count)))
    assert warning in tab().open().text("evening")
    assert warning in tab().open(CHART, MINE).text("offer")


@pytest.mark.parametrize("view", ["play", "odds"])
def test_a_problem_of_the_field_is_said_once(view):
    reader = Reader(BUNDLED, Device()).open(CHART, field(figure("warrior")), view=view)
    assert reader.text("findings") == "This field cannot be played yet."
    assert reader.text().count("must be moving in") == 1


def test_a_look_at_a_chart_keeps_nothing():
    reader = Reader(BUNDLED, Device()).open().tap("Elephant (trampling)", "Settings", "Play", "All charts")
    reader.tap("Craps: the pass line", "All charts")
    assert reader.device.kept == ""


def test_going_back_in_the_browser_takes_the_evening_along(tab):
    reader = tab().open(CHART)
    before = reader.url
    reader.tap("Start from nothing").visit(before, via="history")
    assert held(tab().open(CHART)) == (MINE, {"capacity": 5})


FORMAT_1 = {
    "armageddon": {
        "flow": "quadriga-rollen",
        "view": "field",
        "state": MINE,
        "settings": {"capacity": 5},
        "players": ["Jörg"],
        "rules": "c3362accb3",
        "undo": [
            "chart",
            {"flow": CHART, "view": "play", "state": MINE, "answers": "3", "rules": "c3362accb3"},
        ],
    },
    "/craps": {"flow": "craps", "view": "play", "answers": "4", "rules": "df7ee1327f"},
}


def test_an_evening_of_format_1_is_taken_over_whole():
    device = Device(json.dumps({"format": 1, "evening": json.dumps(FORMAT_1), "club": None}))
    reader = Reader(BUNDLED, device).open().tap("Craps: the pass line", "6")
    assert reader.parameter("answers") == "4,6"
    assert held(reader.tap("All charts", "Quadriga (rolling)")) == (MINE, {"capacity": 5})
    assert reader.data("players") == ["Jörg"]
    assert reader.tap("Go back").parameter("answers") == "3"


def test_a_bookmark_of_a_start_page_of_format_1_is_an_offer(tab):
    theirs = {"armageddon": {"flow": CHART, "state": THEIRS}}
    bookmark = tab().open(evening=theirs)
    assert held(tab().open(evening=theirs).tap("Elephant (trampling)")) == (MINE, {"capacity": 5})
    assert held(bookmark.tap("Make this my evening", "Elephant (trampling)")) == (THEIRS, {})


@pytest.mark.parametrize(
    "kept", ["{", "[]", '{"format": 2, "tables": {"a": 1}}', '{"format":1,"evening":"3","club":0}']
)
def test_a_damaged_evening_is_named_and_the_page_goes_on(kept):
    reader = Reader(BUNDLED, Device(kept)).open(CHART)
    assert "evening" in reader.text("findings")
    assert reader.tap("horse").data("state") == field(figure("horse", "rot"))


def test_the_log_tells_each_finished_game_and_can_be_saved(tab):
    reader = tab().open(CHART).tap("Play", "3")
    assert "1. Elephant (trampling): Trampling is over" in reader.text("log")
    reader.tap("Undo", "18", "All charts")
    assert "Trampling is over (taken back)" in reader.text("log")
    text = reader.tap("Save as text").response.text
    assert "blau rolls 3" in text
    assert "Losses: blau: 1 × warrior" in text


def test_going_back_from_another_chart_takes_the_verdict_back(tab):
    other = tab().open("quadriga-trampeln")
    tab().open(CHART).tap("Play", "3")
    assert log_of(other.reload().tap("Go back", "All charts")) == ["Trampling is over (taken back)"]


FORD = """
    format: 1
    title: Ford
    settings:
      need: {type: int, default: 4, label: Need, status: printed}
    state:
      men:
        type: list
        default: []
        fields:
          kind: {type: enum, values: [scout, knight]}
          tired: {type: bool, default: false}
      rain: {type: bool, default: false}
    start: wade
    nodes:
      wade: {action: Wade in, do: [{roll: d6, as: first}], next: cross}
      cross: {question: Across?, do: [{roll: d6, as: die}], if: die >= need or rain, yes: over, no: drown}
      drown: {action: Drown, do: [{remove: "men[:1]"}], next: lost}
      over: {end: Across}
      lost: {end: Lost}
"""
PARTY = {"men": [{"kind": "scout", "tired": True}, {"kind": "knight", "count": 2}]}


@pytest.fixture(params=["with scripts", "without"])
def ford(request):
    write("ford.yaml", FORD)
    return Reader(Catalog(Path()), Device() if request.param == "with scripts" else None).open("ford", PARTY)


def after_a_restart(reader):
    """Like a phone that has taken new rules, the server no longer has the old ones."""
    return Reader(Catalog(Path()), reader.device).visit(reader.url, "reload")


def test_a_game_goes_on_under_its_own_rules_and_the_next_under_the_new(ford):
    ford.tap("Play", "1")
    edit("ford.yaml", "default: 4", "default: 2")
    assert ford.reload().part("newer-rules")
    assert ford.tap("3").text("verdict") == "Lost"
    assert ford.tap("Ford", "Play", "1", "3").text("verdict") == "Across"


def test_a_verdict_stands_when_its_rules_are_gone_and_its_field_goes_on(ford):
    ford.tap("Play", "1", "3")
    edit("ford.yaml", "default: 4", "default: 2")
    reader = after_a_restart(ford)
    assert (reader.text("verdict"), "scout" in reader.text("losses")) == ("Lost", True)
    assert reader.tap("All charts", "Ford").text("verdict") == "Lost"
    assert reader.tap("Ford").data("state") == {"men": PARTY["men"][1:]}


def test_an_open_game_whose_rules_are_gone_asks(ford):
    ford.tap("Play", "1")
    edit("ford.yaml", "default: 4", "default: 2")
    reader = after_a_restart(ford)
    assert reader.part("rules-gone")
    assert reader.tap("Play it again under today's rules", "3").text("verdict") == "Across"


@pytest.mark.parametrize(("need", "replayed"), [(3, "1,1,1"), (1, "1,1")])
def test_a_replay_gives_no_answer_to_another_box(ford, need, replayed):
    edit("ford.yaml", "yes: over, no: drown}", "yes: climb, no: cross}")
    edit("ford.yaml", "drown: {action: Drown, do: [", "climb: {action: Climb, do: [{roll: d6, as: last}, ")
    edit("ford.yaml", "  over: {end: Across}\n", "")
    ford.reload().tap("Play", "1", "1", "1")
    edit("ford.yaml", "default: 4", f"default: {need}")
    reader = after_a_restart(ford).tap("Play it again under today's rules")
    assert (reader.parameter("answers"), reader.text("verdict")) == (replayed, "")


def test_a_game_that_is_played_again_under_new_rules_asks_to_check_its_losses(ford):
    ford.tap("Play", "1")
    edit("ford.yaml", "default: 4", "default: 2")
    notice = ford.reload().tap("Take them now").text("discarded")
    assert "Check the losses so far against your table" in notice
    assert "“Go back” returns to the old rules." in notice
    after_the_old_rules_are_gone = after_a_restart(ford).text("discarded")
    assert "Check the losses" in after_the_old_rules_are_gone
    assert "old rules" not in after_the_old_rules_are_gone
    assert ford.tap("Go back", "3").text("verdict") == "Lost"


def test_a_chosen_setting_outlasts_a_default_that_comes_and_goes(ford):
    ford.tap("Settings").fill("Need", "5").tap("Apply", "Set up")
    for old, new in (("4", "5"), ("5", "4")):
        edit("ford.yaml", f"default: {old}", f"default: {new}")
        ford.reload().tap("scout")
    assert ford.data("settings") == {"need": 5}


@pytest.mark.parametrize(
    ("old", "new", "men", "left_out"),
    [
        ("tired", "weary", [{"kind": "scout"}, PARTY["men"][1]], "tired: true"),
        ("scout", "ranger", PARTY["men"][1:], "kind: scout"),
    ],
)
def test_new_rules_take_over_as_much_of_the_field_as_fits(ford, old, new, men, left_out):
    edit("ford.yaml", old, new)
    reader = after_a_restart(ford)
    assert reader.data("state") == {"men": men}
    assert left_out in reader.text("left-out")


def test_a_renamed_flow_keeps_its_verdict_and_its_field(ford):
    ford.tap("Play", "1", "3")
    Path("ford.yaml").rename("river.yaml")
    reader = after_a_restart(ford)
    assert "may have been renamed" in reader.text("findings")
    assert reader.tap("Ford").text("verdict") == "Lost"
    assert reader.tap("Ford").data("state") == {"men": PARTY["men"][1:]}


def test_undo_takes_one_die_back_and_the_odds_keep_it():
    nodes = "{a: {question: Q, do: [{roll: 2d6, dice_as: d}], if: 6 in d, yes: b, no: b}, b: {end: B}}"
    catalog = Catalog(write("dice.yaml", f"format: 1\nstart: a\nnodes: {nodes}\n"))
    reader = Reader(catalog, Device()).open("dice").tap("5", "Odds", "Back to the game")
    assert reader.data("dice") == ["5"]
    assert not reader.tap("Undo").parameter("dice")


def log_of(reader):
    return [heading.text.partition(": ")[2] for heading in reader.part("log").all("strong")][::-1]


def test_an_end_that_is_reached_anew_is_judged_by_the_settings_of_then(ford):
    ford.tap("Play", "1", "3", "Undo", "Settings").fill("Need", "3").tap("Apply", "Play", "3")
    assert log_of(ford) == ["Lost (taken back)", "Across"]


def test_the_log_says_from_which_game_on_the_rules_are_others(ford):
    ford.tap("Play", "1", "6", "Ford", "Play", "1")
    edit("ford.yaml", "default: 4", "default: 2")
    assert "other rules" not in ford.reload().tap("6").text("log")
    ford.tap("Ford", "Play", "1", "3", "Ford", "Play", "1", "3")
    line = "From game 3 on, there are other rules."
    assert (line in ford.text("log"), ford.text("log").count("other rules")) == (True, 1)
    assert f"{line}\n\n3. Ford: Across" in ford.tap("Save as text").response.text


def test_one_change_of_rules_is_one_line_of_the_log_whichever_charts_are_played():
    write("war/war.yaml", "format: 1\nsettings: {luck: {type: int, default: 1, status: printed}}")
    nodes = "{a: {question: Q, do: [{roll: d6, as: d}], if: d > luck, yes: b, no: b}, b: {end: B}}"
    for name in ("east", "west"):
        write(f"war/{name}.yaml", f"format: 1\ngame: war\nstart: a\nnodes: {nodes}\n")
    reader = Reader(Catalog(Path("war")), Device()).open("east").tap("1")
    edit("war/war.yaml", "default: 1", "default: 22")
    log = reader.open("west").tap("1").open("east").tap("Start again", "1").text("log")
    assert (log.count("other rules"), "From game 2 on" in log) == (1, True)


def test_starting_again_takes_the_verdict_back(ford):
    assert log_of(ford.tap("Play", "1", "3", "Start again", "1", "6")) == ["Lost (taken back)", "Across"]


def test_a_setting_that_is_chosen_after_a_verdict_holds_under_new_rules(ford):
    ford.tap("Settings").fill("Need", "5").tap("Apply", "Play", "1", "6")
    edit("ford.yaml", "default: 4", "default: 2")
    ford.reload().tap("Settings").fill("Need", "4").tap("Apply", "Play", "Ford")
    assert ford.data("settings") == {"need": 4}


def test_a_verdict_without_answers_is_logged_only_if_players_go_on_from_it():
    reader = Reader(BUNDLED, Device()).open(CHART, field(ELEPHANT))
    reader.tap(
        "Play", "Set up", "warrior", "Play", "Those who moved in stay in the hex", "Quadriga (rolling)"
    )
    assert len(log_of(reader.tap("All charts"))) == 1


def test_the_start_page_tells_an_open_game_from_a_finished_one_and_counts_no_withdrawn_one(ford):
    assert "“Ford” that is still going on" in ford.tap("Play", "1", "All charts").text("evening")
    ford.tap("Ford", "3", "Undo", "6", "All charts")
    assert "“Ford” that is over" in ford.text("evening")
    assert "one finished game" in ford.text("evening")
    assert (len(log_of(ford)), "(1)" in ford.text("log")) == (2, True)


def test_a_link_brings_no_games_of_another_table_into_the_log(tab):
    friend = (
        Reader(BUNDLED)
        .open(CHART, MINE, view="play", answers="18")
        .tap("All charts", "Craps: the pass line", "7")
    )
    assert len(log_of(tab().visit(friend.url))) == 1


def test_an_offer_does_not_pass_off_its_game_as_the_evenings_log(tab):
    offer = tab().open(CHART, MINE, view="play", answers="18")
    assert offer.part("offer") and offer.part("verdict")
    assert not offer.part("log")


def test_an_old_tab_does_not_undo_a_new_evening(tab):
    old = tab().open(CHART)
    tab().open().tap("Yes, set this evening aside")
    assert old.tap("horse").part("offer")
    assert held(tab().open(CHART)) == (field(), {})


def test_two_tabs_do_not_overwrite_each_other_s_interview(tab):
    first = tab().open(CHART, view="ask")
    tab().open(CHART, view="ask").tap("No", within="now")
    assert first.tap("Yes", within="now").part("offer")
    assert tab().open(CHART, view="ask").parameter("asked") == "no"


def test_a_chart_with_a_verdict_shows_the_setting_that_another_has_changed(tab):
    reader = tab().open(CHART).tap("Play", "3", "All charts", "Quadriga (rolling)", "Settings")
    reader.fill("Room in a hex", "6").tap("Apply", "All charts", "Elephant (trampling)")
    assert (reader.text("verdict"), reader.data("settings")) == ("Trampling is over", {"capacity": 6})
