"""The corners of a run: its records' identities, its answers, its limits and its trace."""

import random
import time
from collections import Counter
from fractions import Fraction

import pytest
from helpers import load, load_data, played, write

import trampel
from trampel.engine import limits
from trampel.engine.api import Budget, OddsQuestion, odds
from trampel.engine.api.run import position_of

END = {"end": {"end": "End"}}
PETS = {
    "pets": {
        "type": "list",
        "default": [],
        "fields": {
            "kind": {"type": "enum", "values": ["dog", "big cat"]},
            "owner": {"type": "player"},
            "friend": {"type": "ref", "to": "pets", "optional": True},
        },
    },
    "toys": {"type": "list", "default": [], "fields": {"of": {"type": "ref", "to": "pets"}}},
}
DOG = {"kind": "dog", "owner": "ann"}


def doing(*steps, **sections):
    return load_data({"a": {"action": "A", "do": steps, "next": "end"}} | END, **sections)


def ids(run, table="pets"):
    return [record["id"] for record in run.state[table]]


def test_made_up_ids_take_the_lowest_free_number():
    pets = [DOG, DOG | {"id": "Ann Dog 2"}, DOG, {"kind": "big cat", "owner": "Bob"}]
    run = doing(state=PETS).start({"pets": pets, "toys": [{"of": "ann-dog-3"}]})
    assert ids(run) == ["ann-dog-1", "Ann Dog 2", "ann-dog-3", "bob-big-cat-1"]
    assert run.state["toys"] == [{"id": "toys-1", "of": "ann-dog-3"}]


@pytest.mark.parametrize(
    ("id", "name"), [("ann-dog-7", "dog 7"), ("ann-dog-x", "dog ann-dog-x"), ("rex-7", "dog rex-7")]
)
def test_an_id_that_looks_made_up_is_not_read_out(id, name):
    run = doing({"remove": "pets"}, state=PETS).start({"pets": [DOG | {"id": id}]})
    assert run.losses[0].label == f"{name} (ann)"


def test_two_runs_on_one_state_stand_at_equal_positions():
    flow = doing(state=PETS)
    first, same, other = (position_of(flow.start({"pets": [DOG | {"id": id}]})) for id in "aab")
    assert (first == same, hash(first.memory) == hash(same.memory), first == other) == (True, True, False)


@pytest.mark.parametrize(
    ("pets", "friend"),
    [
        ("{id: Rex}, {friend: rex}", "Rex"),
        ("{id: Rex}, {id: rex, friend: Rex}", "Rex"),
        ("{id: a}, {friend: none}", None),
        ("{id: None}, {friend: none}", None),
        ("{id: none}, {friend: none}", "none"),
    ],
)
def test_what_a_reference_means(pets, friend):
    write("s.yaml", f"pets: [{pets.replace('{', '{kind: dog, owner: ann, ')}]")
    assert doing(state=PETS).start("s.yaml").state["pets"][1].get("friend") == friend


@pytest.mark.parametrize(
    ("text", "id", "words"),
    [
        ("pets:\n- {id: rex}\n- {friend: rexx}", "unknown-value", "did you mean 'rex'"),
        ("pets:\n- {id: rex}\n- {id: rex}", "duplicate-id", "is taken (line 2)"),
        ("pets: []\ntoys:\n- of: none", "unknown-value", "points to 'none'"),
    ],
)
def test_faults_of_ids_and_references(text, id, words):
    write("s.yaml", text.replace("{", "{kind: dog, owner: ann, "))
    with pytest.raises(trampel.InputError) as caught:
        doing(state=PETS).start("s.yaml")
    (finding,) = caught.value.findings
    assert (finding.id, finding.line, words in finding.message) == (id, 3, True)


def test_an_entry_with_the_count_0_takes_no_id():
    assert ids(doing(state=PETS).start({"pets": [DOG | {"id": "a", "count": 0}, DOG | {"id": "a"}]})) == ["a"]


def test_records_of_a_default_count_towards_the_limit():
    def start(given, by_default):
        state = {
            "pets": PETS["pets"],
            "more": {"type": "list", "fields": {}, "default": [{"count": by_default}]},
        }
        return doing(state=state).start({"pets": [DOG | {"count": given}]})

    assert len(start(600, 400).state["more"]) == 400
    with pytest.raises(trampel.InputError, match="at most 1000"):
        start(600, 401)


def test_a_faulty_default_stops_only_the_runs_that_need_it():
    flow = doing(state={"pets": PETS["pets"] | {"default": [{"kind": "dgo", "owner": "ann"}]}})
    assert flow.start({"pets": []}).outcome == "end"
    with pytest.raises(trampel.InputError, match="did you mean 'dog'"):
        flow.start({})


def test_players_come_from_values_lists_and_fields_and_keep_their_first_spelling():
    seats = {"type": "list", "of": {"type": "player", "optional": True}}
    state = {
        "host": {"type": "player"},
        "nobody": {"type": "player", "optional": True},
        "seats": seats,
        **PETS,
    }
    flow = doing({"pick": "players", "by": "host", "as": "p"}, state=state)
    request = flow.start({"host": "Jörg", "seats": ["JOERG", None, "Cy"], "pets": [DOG]}).request
    assert (request.options, request.labels) == (["ann", "cy", "jörg"], ["ann", "Cy", "Jörg"])


def test_a_required_reference_outlives_its_target_and_an_optional_one_does_not():
    state = {"pets": [DOG | {"id": "a"}, DOG | {"id": "b", "friend": "a"}], "toys": [{"of": "a"}]}
    run = doing({"remove": "pets[0]"}, state=PETS).start(state)
    assert (run.state["pets"], run.state["toys"][0]["of"]) == ([DOG | {"id": "b"}], "a")
    assert [step.text for step in run.steps if step.kind == "change"] == [
        "Removed: dog a (ann)",
        "dog b (ann): friend: none",
    ]


def test_the_words_for_a_lost_target_are_kept_for_removals():
    fields = PETS["pets"]["fields"]
    state = {
        "pets": {"type": "list", "fields": fields | {"friend": fields["friend"] | {"when_lost": "mourns"}}}
    }
    pets = {"pets": [DOG | {"id": "a"}, DOG | {"id": "b", "friend": "a"}]}
    assert "dog b (ann) mourns" in doing({"remove": "pets[0]"}, state=state).start(pets).text()
    assert "mourns" not in doing({"update": "pets", "to": {"friend": "none"}}, state=state).start(pets).text()


def test_state_shows_when_it_changes_and_a_var_if_it_has_a_label():
    numbers = {name: {"type": "int", "default": 0} for name in ("same", "other")}
    variables = {"hidden": {"type": "int"}, "shown": {"type": "int", "default": 0, "label": "Shown"}}
    flow = doing(
        {"set": {"same": "0", "other": "2", "hidden": "1", "shown": "0"}}, state=numbers, vars=variables
    )
    assert [step.text for step in flow.start().steps if step.kind == "change"] == ["other: 0 → 2", "Shown: 0"]


def test_the_path_has_the_numbers_of_the_started_flow_alone():
    load_data({"in": {"number": "9", "end": "Back"}}, "sub.json")
    nodes = {
        "a": {"number": "1", "action": "A", "do": [{"call": "sub.json"}], "next": "b"},
        "b": {"number": "2", "cases": [{"number": "2a", "question": "Q", "next": "c"}]},
        "c": {"number": "3", "question": "Q", "yes": "end", "no": "end"},
        "end": {"number": "4", "end": "End"},
    }
    run = played(load_data(nodes), answers=["2a", True])
    assert run.path == ["1", "2", "2a", "3", "4"]
    assert [(step.number, step.depth) for step in run.steps] == [
        ("1", 0),
        ("9", 1),
        ("2a", 0),
        ("3", 0),
        ("4", 0),
    ]


@pytest.mark.parametrize(
    ("keys", "typed", "taken"),
    [
        ({"as": "r"}, "2", "2"),
        ({"as": "r"}, "+12", "12"),
        ({"as": "r"}, "6 + 1", "7"),
        ({"as": "r"}, "1 1", "2"),
        ({"dice_as": "r"}, "1+6", "1+6"),
        *[({"as": "r"}, typed, "from 2 to 12") for typed in ("1", "13", "0+6", "7+1", "x+6", "1+1+1", "")],
        *[({"dice_as": "r"}, typed, "as in 6+5") for typed in ("7", "6", "7+1")],
    ],
)
def test_what_a_roll_takes(keys, typed, taken):
    run = doing({"roll": "2d6", **keys}).start()
    try:
        run.answer(typed)
    except trampel.AnswerError as error:
        assert error.findings[0].message.endswith(f" {taken}")
    else:
        assert run.answers == [taken]


def test_an_option_is_matched_exactly_first_and_loosely_only_if_that_is_clear():
    flow = doing({"pick": "['ab', 'AB', 'c d']", "by": "'ann'", "as": "word"})
    assert [played(flow, answers=[typed]).answers for typed in ("AB", "C_D")] == [["AB"], ["c d"]]
    with pytest.raises(trampel.AnswerError):
        flow.start().answer("Ab")


def test_a_digit_is_no_answer_to_a_question_and_a_flag_no_answer_to_a_case():
    question = load_data({"a": {"question": "Q", "yes": "end", "no": "end"}} | END)
    cases = load_data({"a": {"cases": [{"id": "yes", "question": "Q", "next": "end"}]}} | END)
    assert played(question, answers=["nein"]).answers == ["no"]
    for flow, typed in ((question, "1"), (cases, "ja")):
        with pytest.raises(trampel.AnswerError):
            flow.start().answer(typed)


@pytest.mark.parametrize(
    ("step", "shares"),
    [
        ({"roll": "d3"}, {"1": 1 / 3, "2": 1 / 3, "3": 1 / 3}),
        ({"draw": "[1, 1, 1, 2]", "as": "n"}, {"1": 3 / 4, "2": 1 / 4}),
        ({"pick": "pets", "by": "'ann'", "as": "p"}, {"a": 1 / 4, "b": 1 / 4, "c": 1 / 2}),
    ],
)
def test_chance_answers_fairly(step, shares):
    flow = doing(step, state=PETS)
    state = {"pets": [DOG | {"id": "a"}, DOG | {"id": "b"}, DOG | {"id": "c", "owner": "bob"}]}
    rng = random.Random(1)
    counts = Counter()
    for _ in range(600):
        run = flow.start(state)
        run.auto(rng)
        counts[run.answers[0]] += 1 / 600
    assert counts == pytest.approx(shares, abs=0.06)


@pytest.mark.parametrize(
    ("declaration", "good", "bad", "words"),
    [
        (
            {"type": "list", "of": {"type": "int"}, "max": 2},
            "[1, 1]",
            "[1, 1, 1]",
            "length 3, past its max of 2",
        ),
        ({"type": "list", "of": {"type": "int"}, "min": 1}, "[1]", "[]", "length 0, below its min of 1"),
        ({"type": "list", "of": {"type": "int", "max": 1}}, "[1]", "[1, 2]", "become 2, past its max of 1"),
        ({"type": "int", "min": 2}, "2", "1", "become 1, below its min of 2"),
        ({"type": "int"}, "9223372036854775807", "9223372036854775807 + 1", "64 bits"),
        ({"type": "int"}, "-9223372036854775807 - 1", "-9223372036854775807 - 2", "64 bits"),
        ({"type": "list", "of": {"type": "int"}}, "[1]", "[1, none]", "left without a value"),
        ({"type": "enum", "values": ["a"]}, "'a'", "word", "not among its `values`"),
        ({"type": "list", "of": {"type": "int"}}, "range(10000)", "range(10001)", "grows past 10,000"),
    ],
)
def test_what_is_stored_is_held_against_its_declaration(declaration, good, bad, words):
    sections = {"vars": {"v": declaration}, "state": {"word": {"type": "text", "default": "b"}}}
    assert doing({"set": {"v": good}}, **sections).start().outcome == "end"
    with pytest.raises(trampel.TrampelError, match=words):
        doing({"set": {"v": bad}}, **sections).start()


def test_single_dice_are_held_against_a_declared_var():
    flow = doing(
        {"roll": "2d6", "dice_as": "v"}, vars={"v": {"type": "list", "of": {"type": "int", "max": 5}}}
    )
    with pytest.raises(trampel.RunError, match="max of 5"):
        flow.start().answer("6+1")


@pytest.mark.parametrize(("count", "result"), [(-1, "out-of-range"), (0, None), (50, "100d6"), (51, "limit")])
def test_how_many_dice_a_roll_may_have(count, result):
    try:
        request = doing({"roll": "2d6", "count": str(count)}).start().request
    except trampel.TrampelError as error:
        assert error.id == result
    else:
        assert (request and request.roll.dice) == result


@pytest.mark.parametrize(("items", "words"), [("[]", "nothing to pick"), ("[1, none]", "nothing to pick")])
def test_a_pick_needs_something_to_pick(items, words):
    with pytest.raises(trampel.RunError, match=words):
        doing({"draw": items, "as": "n"}).start()


def counter(last):
    count = {"question": "Q", "do": [{"set": {"n": "n + 1"}}], "if": f"n < {last}", "yes": "a", "no": "end"}
    return load_data({"a": count} | END, vars={"n": {"type": "int", "default": 0}})


@pytest.mark.parametrize("steps", [10, 200])
def test_a_run_may_pass_as_many_nodes_as_the_limit_says(monkeypatch, steps):
    monkeypatch.setattr(limits, "STEPS", steps)
    assert counter(steps).start().outcome == "end"
    with pytest.raises(trampel.LimitError, match=f"after {steps} steps"):
        counter(steps + 1).start()


def test_a_long_way_into_a_loop_does_not_hide_it():
    spin = {"action": "Spin", "do": [{"set": {"n": "n + 1 if n < 307 else 300"}}], "next": "test"}
    nodes = {
        "spin": spin,
        "test": {"number": "7", "question": "Q", "if": "n < 0", "yes": "end", "no": "spin"},
    }
    with pytest.raises(trampel.RunError, match="for ever"):
        load_data(nodes | END, vars={"n": {"type": "int", "default": 0}}).start()


def test_work_is_counted_between_two_requests(monkeypatch):
    monkeypatch.setattr(limits, "WORK", 1000)
    rounds = {"for_each": "[1, 2, 3, 4, 5, 6, 7, 8, 9]", "as": "i", "do": [{"set": {"n": "i"}}]}
    sections = {"vars": {"n": {"type": "int"}}}
    assert played(doing(rounds, {"roll": "d6"}, rounds, **sections), answers=[1]).outcome == "end"
    with pytest.raises(trampel.LimitError, match="too much work"):
        doing(rounds, rounds, **sections).start()
    heavy = "before(sum(range(150)))"
    assert doing().odds(measures=[heavy]).measures[heavy].mean == sum(range(150))
    with pytest.raises(trampel.RunError, match="too much work"):
        doing().odds(measures=[f"{heavy} + {heavy}"])


def test_a_search_of_records_does_not_look_past_a_limit():
    flow = doing(
        {"set": {"n": "1 if any(p.id == 'b' or len(range(99999)) > p.friend.count for p in pets) else 0"}},
        state=PETS,
        vars={"n": {"type": "int"}},
    )
    with pytest.raises(trampel.LimitError):
        flow.start({"pets": [DOG | {"id": "a"}, DOG | {"id": "b"}]})


def test_assumptions_are_what_was_read_or_passed():
    guess = {"status": "assumed", "reason": "A guess."}
    names = ["node", "step", "arrow", "case", "ending", "term", "room", "setting", "idle"]
    flow = load(
        f"""
        format: 1
        rulings: {dict.fromkeys(names, guess)}
        state:
          kind:
            type: enum
            attributes: {{room: {{type: int}}}}
            values: {{a: {{room: 1, ruling: {{room: room}}}}, b: {{room: 1, ruling: {{room: idle}}}}}}
        settings:
          read: {{type: int, default: 1, ruling: setting}}
          unread: {{type: int, default: 1, ruling: idle}}
        terms: {{t: {{is: kind.room, ruling: term}}}}
        vars: {{n: {{type: int}}}}
        start: a
        nodes:
          a:
            action: A
            ruling: node
            do: [{{set: {{n: t + read}}, ruling: step}}]
            next: {{to: b, ruling: arrow}}
          b: {{cases: [{{question: Q, if: n > 0, ruling: case, next: {{to: c, ruling: setting}}}}]}}
          c: {{end: E, except: [{{if: n > 1, outcome: odd, ruling: ending}}]}}
        """
    )
    for found in (flow.start({"kind": "a"}), flow.odds({"kind": "a"})):
        assert [assumption.id for assumption in found.assumptions] == ["read", *names[:-2]]


def test_a_sub_flow_that_is_left_adds_no_ruling_of_its_start():
    guess = {"rulings": {"guess": {"status": "assumed", "reason": "A guess."}}}
    load_data(
        {
            "in": {"action": "A", "ruling": "guess", "do": [{"roll": "d2"}], "next": "q"},
            "q": {"question": "Q", "by": "'ann'", "yes": "end", "no": "end"},
        }
        | END,
        "sub.json",
        **guess,
    )
    assert doing({"call": "sub.json"}).odds(answers=[1]).assumptions == []


def test_odds_may_reach_their_limit_on_positions_and_stop_at_their_time():
    flow = doing({"roll": "d5", "as": "r"}, {"set": {"n": "r"}}, state={"n": {"type": "int", "default": 0}})
    assert flow.odds(max_states=6).positions == 6
    with pytest.raises(trampel.LimitError):
        flow.odds(max_states=5)
    with pytest.raises(trampel.LimitError, match="too long"):
        odds(flow._procedure, OddsQuestion(), "en", Budget(deadline=time.monotonic() - 1))
    assert odds(flow._procedure, OddsQuestion(), "en", Budget(deadline=time.monotonic() + 600)).positions == 6


def test_many_ways_between_few_positions_count_against_the_limit():
    def pick_among(count):
        return doing({"pick": f"range({count})", "by": "'ann'", "as": "n"}).odds(max_states=2)

    assert pick_among(40).positions == 2
    with pytest.raises(trampel.LimitError):
        pick_among(41)


def test_a_roll_with_too_many_results_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "ROLL_RESULTS", 66)
    assert doing({"roll": "2d11", "dice_as": "d"}).odds().positions == 2
    with pytest.raises(trampel.LimitError, match="distinct results"):
        doing({"roll": "2d12", "dice_as": "d"}).odds()


def test_rolls_that_come_to_the_same_are_one_position():
    steps = [{"roll": "d6", "as": "a"}, {"roll": "d6", "as": "b"}, {"set": {"n": "1"}, "if": "a > b"}]
    found = doing(*steps, state={"n": {"type": "int", "default": 0}}).odds(measures=["n"])
    assert (found.positions, found.measures["n"].mean) == (3, Fraction(5, 12))


def test_the_next_pick_is_named_only_if_it_is_the_same_after_any_roll():
    pick = {"pick": "[1, 2, 3]", "by": "'ann'", "as": "p"}
    sections = {"state": {"n": {"type": "int", "default": 0}}}
    same = doing({"roll": "d2"}, pick, {"set": {"n": "min(p, 2)"}}, **sections).odds(best="n").best
    assert (same.options, same.best) == ({"1": 1, "2": 2, "3": 2}, ["2", "3"])
    varying = doing({"roll": "d2", "as": "r"}, pick, {"set": {"n": "p * r"}}, **sections).odds(best="n").best
    assert (varying.pick, varying.value) == (None, Fraction(9, 2))


@pytest.mark.parametrize(
    ("question", "words", "line"),
    [("by: \"'ann'\"", "picks could keep", 5), ("do: [{roll: d2, as: r}], if: r > 0", "can go on", 4)],
)
def test_where_there_is_no_best_play_the_place_is_named(question, words, line):
    nodes = (
        "  a: {action: A, do: [{roll: d2}], next: b}\n"
        f"  b: {{question: Q, {question}, yes: b, no: c}}\n"
        "  c: {end: E}"
    )
    with pytest.raises(trampel.InputError, match=words) as caught:
        load(f"format: 1\nstart: a\nnodes:\n{nodes}").odds(best="1")
    assert caught.value.findings[0].line == line


def test_an_error_in_the_odds_names_all_answers_that_lead_to_it():
    steps = [{"roll": "d2"}, {"draw": "['x', 'y']", "as": "w"}, {"roll": "2d2", "dice_as": "d"}]
    flow = doing(
        *steps, {"set": {"n": "1 // (0 if w == 'y' and d == [2, 1] else 1)"}}, vars={"n": {"type": "int"}}
    )
    with pytest.raises(trampel.RunError, match=r"after the answers 2,y,2\+1 "):
        flow.odds(answers=[2])


def test_answers_of_several_rolls_in_a_row_are_named_in_their_order():
    steps = [{"roll": "d3", "as": "a"}, {"roll": "d3", "as": "b"}]
    flow = doing(*steps, {"set": {"n": "1 // (0 if a == 1 and b == 3 else 1)"}}, vars={"n": {"type": "int"}})
    with pytest.raises(trampel.RunError, match=r"after the answers 1,3 "):
        flow.odds()


def test_time_runs_out_while_positions_are_still_being_found():
    flow = doing({"roll": "d5", "as": "r"}, {"set": {"n": "r"}}, state={"n": {"type": "int", "default": 0}})
    with pytest.raises(trampel.LimitError, match="too long"):
        odds(flow._procedure, OddsQuestion(), "en", Budget(positions=1, deadline=time.monotonic() - 1))


def test_options_keep_the_order_of_their_list_and_records_that_of_the_state():
    words = doing({"pick": "['y', 'x', 'y', 'z']", "by": "'ann'", "as": "w"}).start()
    assert list(words.request.options) == ["y", "x", "z"]
    pets = [DOG | {"id": "rex"}, DOG | {"id": "fido", "owner": "bob"}]
    records = doing({"pick": "reversed(pets)", "by": "'ann'", "as": "p"}, state=PETS).start({"pets": pets})
    assert list(records.request.options) == ["rex", "fido"]


def test_the_ruling_of_a_box_counts_as_soon_as_a_run_waits_in_it():
    nodes = {"a": {"action": "A", "ruling": "guess", "do": [{"roll": "d6"}], "next": "end"}} | END
    flow = load_data(nodes, rulings={"guess": {"status": "assumed", "reason": "A guess."}})
    assert [assumption.id for assumption in flow.start().assumptions] == ["guess"]


@pytest.mark.parametrize("function", ["first", "only"])
def test_an_empty_list_has_no_item_to_give(function):
    flow = doing({"set": {"n": f"{function}(range(0))"}}, vars={"n": {"type": "int"}})
    with pytest.raises(trampel.RunError, match=f"{function}.* empty list") as caught:
        flow.start()
    assert caught.value.id == "no-value"
