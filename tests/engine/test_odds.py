"""Odds and best play, against brute force through the public run API."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
from generators import GAME_STATE, GAME_VARS, small_game
from helpers import ELEPHANT, cli, field, figure, load_data, played

import trampel
from trampel.engine import limits
from trampel.engine.playing.run import position_of

GOAL = "score + sum(c.value + (3 if c.up else 0) for c in cards) + (2 if outcome == 'won' else 0)"
END = {"end": {"end": "End"}}


def worth(run):
    state = run.as_dict()["state"]
    return state["score"] + sum(c["value"] + 3 * c["up"] for c in state["cards"]) + 2 * (run.outcome == "won")


def chances(run):
    """Every answer with its chance, with no merging of any kind."""
    request = run.request.as_dict()
    if request["kind"] == "roll":
        number, sides = map(int, request["dice"].split("d"))
        return [
            ("+".join(map(str, faces)), Fraction(1, sides**number))
            for faces in product(range(1, sides + 1), repeat=number)
        ]
    need = position_of(run).need
    ids = dict(zip(need.options, request["options"], strict=True))
    groups = getattr(need, "distinct", [(option,) for option in ids])
    share = {
        o: Fraction(1, len(ids) if request["kind"] == "draw" else len(groups) * len(g))
        for g in groups
        for o in g
    }
    return [(id, share[option]) for option, id in ids.items()]


def after(run, answer, look):
    run.answer(answer)
    found = look(run)
    run.undo()
    return found


def distribution(run):
    if not run.request:
        return {worth(run): Fraction(1)}
    found = Counter()
    for answer, chance in chances(run):
        found.update({value: chance * p for value, p in after(run, answer, distribution).items()})
    return found


def best(run, player):
    if not run.request:
        return worth(run)
    values = [(after(run, answer, lambda run: best(run, player)), chance) for answer, chance in chances(run)]
    if run.request.kind in ("roll", "draw"):
        return sum(value * chance for value, chance in values)
    return (max if player in (None, run.request.player) else min)(value for value, _ in values)


@pytest.mark.parametrize("seed", range(60))
def test_small_games_agree_with_brute_force(seed):
    nodes, state = small_game(random.Random(seed))
    flow = load_data(nodes, state=GAME_STATE, vars=GAME_VARS)
    values = flow.odds(state, measures=[GOAL]).measures[GOAL].values
    assert values == {str(value): chance for value, chance in distribution(flow.start(state)).items()}
    for player in (None, "ann"):
        found = flow.odds(state, measures=[GOAL], best=GOAL, player=player)
        assert found.best.value == found.measures[GOAL].mean == best(flow.start(state), player)


@pytest.mark.parametrize("seed", range(30))
def test_games_with_loops_agree_with_value_iteration(seed):
    nodes, state = small_game(random.Random(seed), loops=True)
    flow = load_data(nodes, state=GAME_STATE, vars=GAME_VARS)
    graph, ends, pending = {}, {}, [[]]
    for answers in pending:
        run = played(flow, state, answers)
        if not run.request:
            ends[position_of(run)[:2]] = worth(run)
        elif (key := position_of(run)[:2]) not in graph:
            moves = [(after(run, answer, position_of)[:2], float(chance)) for answer, chance in chances(run)]
            graph[key] = (run.request.player if run.request.kind in ("choice", "question") else None), moves
            pending += [[*answers, answer] for answer, _ in chances(run)]

    def iterated(choosers):
        values = dict.fromkeys(graph, 0.0) | ends
        for _ in range(300):
            for key, (player, moves) in reversed(graph.items()):
                pick = choosers.get(player)
                values[key] = (
                    pick(values[to] for to, _ in moves) if pick else sum(values[to] * p for to, p in moves)
                )
        return values[position_of(flow.start(state))[:2]]

    assert float(flow.odds(state, measures=[GOAL]).measures[GOAL].mean) == pytest.approx(iterated({}))
    assert float(flow.odds(state, best=GOAL, player="ann").best.value) == pytest.approx(
        iterated({"ann": max, "bob": min})
    )


def test_a_chance_of_never_ending():
    nodes = {
        "a": {
            "cases": [
                {"question": "1", "if": "r == 1", "next": "spin"},
                {"question": "2", "if": "r == 2", "next": "still"},
            ],
            "do": [{"roll": "d6", "as": "r"}],
            "otherwise": "end",
        },
        "spin": {
            "question": "Q",
            "do": [{"roll": "d6", "as": "r"}],
            "if": "r > n",
            "yes": "end",
            "no": "spin",
        },
        "still": {"question": "Q", "if": "n < 0", "yes": "end", "no": "still"},
    }
    flow = load_data(nodes | END, state={"n": {"type": "int", "default": 6}})
    found = flow.odds(measures=["n"]).as_dict()
    assert (found["outcomes"], found["never_ends"], found["measures"]["n"]["mean"]) == (
        {"end": "2/3"},
        "1/3",
        None,
    )


def walk(most):
    move = {"action": "A", "do": [{"roll": "d2", "as": "r"}, {"set": {"n": "n + 2 * r - 3"}}], "next": "test"}
    test = {"question": "Q", "if": f"0 < n < {most}", "yes": "move", "no": "end"}
    return load_data({"move": move, "test": test} | END, state={"n": {"type": "int", "default": 100}})


def test_gamblers_ruin():
    assert walk(700).odds(measures=["n"]).measures["n"].values == {"0": Fraction(6, 7), "700": Fraction(1, 7)}


def test_past_the_limit_comes_a_refusal_that_says_how_to_narrow():
    with pytest.raises(trampel.LimitError, match=r"`n` alone has taken \d+ values.*`n: min"):
        walk(10**9).odds(max_states=500)


def test_picks_that_could_go_on_for_ever_have_odds_but_no_best_play():
    flow = load_data({"a": {"question": "Again?", "by": "'ann'", "yes": "a", "no": "end"}} | END)
    assert flow.odds().outcomes == {"end": 1}
    with pytest.raises(trampel.InputError, match="for ever"):
        flow.odds(best="outcome == 'end'")


def test_facts_errors_and_bad_options_are_refused():
    flow = trampel.load("elefant-trampeln")
    for options, id in [
        ({"settings": {"combat": "ask"}}, "needs-a-person"),
        ({"measures": ["len(figurs)"]}, "unknown-name"),
        ({"best": "outcome"}, "type-mismatch"),
        ({"best": "panic", "player": "gelb"}, "unknown-value"),
    ]:
        with pytest.raises(trampel.InputError) as caught:
            flow.odds("elefant-gegen-krieger", **options)
        assert caught.value.id == id
    risky = {"a": {"action": "A", "do": [{"roll": "d6", "as": "r"}, {"set": {"n": "r"}}], "next": "end"}}
    with pytest.raises(trampel.RunError, match="after the answers 6"):
        load_data(risky | END, state={"n": {"type": "int", "default": 0, "max": 5}}).odds()


def test_alike_figures_are_merged_unless_a_measure_tells_them_apart():
    flow = trampel.load("elefant-trampeln")
    crowd = field(ELEPHANT, figure("warrior", count=15), figure("archer", count=15))
    assert flow.odds(crowd, {"capacity": 30}).positions < 100
    state, by_id = field(ELEPHANT, figure("ram", count=2), figure("ram", "gelb")), "only(removed).id"
    assert flow.odds(state, measures=[by_id]).measures[by_id].values == dict.fromkeys(
        ["blau-ram-1", "blau-ram-2", "gelb-ram-1"], Fraction(1, 3)
    )


def test_measures_see_the_start_and_the_vars():
    found = trampel.load("risk").odds(
        {"attackers": 1, "defenders": 1}, measures=["before(attackers) - attackers", "hits"]
    )
    assert [found.measures[name].mean for name in ("before(attackers) - attackers", "hits")] == [
        Fraction(7, 12),
        Fraction(5, 12),
    ]


def test_each_option_of_the_next_pick_has_its_value():
    found = (
        trampel.load("elefant-trampeln")
        .odds("elefant-gegen-krieger", best="panic", player="Blau")
        .as_dict()["best"]
    )
    assert (found["player"], found["options"]["blau-archer-1"], found["value"]) == ("blau", "1/46", "1/46")
    assert Fraction(found["options"]["blau-warrior-3"]) < Fraction(1, 46)


def cards(*steps, **sections):
    state = {"cards": {"type": "list", "fields": {"value": {"type": "int"}}}}
    return load_data({"a": {"action": "A", "do": steps, "next": "end"}} | END, state=state, **sections)


THREE = {"cards": [{"id": "a", "value": 1}, {"id": "b", "value": 2}, {"id": "c", "value": 1}]}
ONE_BY_LOT = {"remove": "cards", "by_lot": True, "count": "1"}


@pytest.mark.parametrize("measure", ["removed", "[c.value for c in cards]"])
def test_a_measure_that_shows_records_or_their_order_tells_them_apart(measure):
    values = cards(ONE_BY_LOT).odds(THREE, measures=[measure]).measures[measure].values
    assert list(values.values()) == [Fraction(1, 3)] * 3


def test_records_that_became_alike_still_differ_in_what_they_were():
    flow = cards(
        {"update": "c for c in cards if c.id != 'b'", "to": {"value": "0"}}, {"roll": "d2"}, ONE_BY_LOT
    )
    state = {"cards": [{"id": "a", "value": 3}, *THREE["cards"][1:]]}
    measure = "sum(before(c.value) for c in removed)"
    assert flow.odds(state, measures=[measure]).measures[measure].values == dict.fromkeys(
        "123", Fraction(1, 3)
    )


def test_neither_a_measure_nor_wording_changes_what_is_alike():
    def mean(prompt, *measures):
        take = {"remove": "cards", "chosen_by": "'ann'", "count": "1", "prompt": prompt}
        flow = cards({"draw": "cards", "as": "held"}, take, vars=GAME_VARS)
        return (
            flow.odds(THREE, measures=["only(removed).value", *measures]).measures["only(removed).value"].mean
        )

    assert mean("Which?") == mean("Not {held}?") == mean("Which?", "held in removed") == Fraction(3, 2)


def test_a_number_that_outlasts_the_limit_on_steps_is_named_in_a_short_refusal(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 2_000)
    with pytest.raises(trampel.LimitError, match="`n` alone has taken") as refusal:
        walk(10**9).odds()
    assert len(str(refusal.value)) < 500


def test_of_a_long_way_to_an_error_only_the_start_is_shown():
    steps = [{"roll": "d2", "as": "r"}, {"set": {"n": "n + r - 1"}}]
    climb = {"question": "Q", "do": steps, "if": "r == 1", "yes": "end", "no": "climb"}
    flow = load_data(
        {"climb": climb} | END, state={"n": {"type": "int", "default": 0, "max": 300}}, lang="en"
    )
    with pytest.raises(trampel.RunError, match="after 301 answers, which begin with 2,2,2,2,2,2,2,2,2,2 "):
        flow.odds()


def keeping_one_of_two(faces):
    steps = [{"roll": "die", "count": "2", "as": "shown"}, {"pick": "shown", "by": "me", "as": "kept"}]
    keep = {"question": "Q", "do": steps, "value": "kept", "answers": {face: face for face in faces}}
    nodes = {"keep": keep} | {face: {"end": face} for face in faces}
    state = {"me": {"type": "player", "default": "ann"}, "you": {"type": "player", "default": "bob"}}
    return load_data(nodes, state=state, dice={"die": {"faces": faces}})


@pytest.mark.parametrize("faces", list(permutations(["fall", "push", "hit"])))
def test_equally_good_options_are_equally_likely_until_a_second_goal_breaks_the_tie(faces):
    flow = keeping_one_of_two(faces)
    hit = "outcome == 'hit'"
    assert flow.odds(best=hit).as_dict()["outcomes"] == {"hit": "5/9", "fall": "2/9", "push": "2/9"}
    careful = flow.odds(best=[hit, "outcome != 'fall'"])
    assert careful.as_dict()["outcomes"] == {"hit": "5/9", "fall": "1/9", "push": "1/3"}
    assert careful.best.tie_breakers == {"outcome != 'fall'": Fraction(8, 9)}
    against = flow.odds(best=[hit, "outcome == 'fall'"], player="bob")
    assert against.as_dict()["outcomes"] == {"hit": "1/9", "fall": "1/3", "push": "5/9"}


def test_the_command_says_how_ties_are_broken():
    keeping_one_of_two(["fall", "push", "hit"])
    goals = ["--best", "outcome == 'hit'", "--best", "outcome == 'push'"]
    text = cli("odds", "flow.json", "--answers", "fall+push", *goals, "--lang", "en").stdout
    assert "Ties are broken by outcome == 'push'. Equally good options are equally likely." in text
    assert [line.split()[0] for line in text.splitlines() if "(best)" in line] == ["push"]
