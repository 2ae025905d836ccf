"""Runs, their steps, and what a ruling says."""

import pytest
from helpers import ELEPHANT, ROOT, field, figure, load, load_data, played, write

import trampel

WALL = ROOT / "tests/support/wall.yaml"
END = {"end": {"end": "End"}}
NUMBER = {"n": {"type": "int", "default": 0, "min": 0, "max": 9}}


def doing(*steps, **sections):
    return load_data({"a": {"action": "A", "do": steps, "next": "end"}, **END}, **sections)


def test_the_wall():
    flow = trampel.load(WALL)
    assert trampel.validate(WALL) == []
    assert flow.start({"guards": [{"kind": "dog"}]}).outcome == "failure"
    run = played(flow, {"guards": [{"kind": "dog", "awake": False}]}, [7])
    assert (run.request.kind, run.request.player, run.request.options) == ("question", "rot", ["yes", "no"])
    run.answer(True)
    run.answer("6+2")
    result = run.as_dict()
    assert (result["outcome"], result["path"], result["answers"]) == (
        "success",
        ["1", "2b", "2a"],
        ["7", "yes", "8"],
    )
    assert result["state"] == {
        "player": "rot",
        "height": 15,
        "tries": 1,
        "guards": [{"id": "dog-1", "kind": "dog", "awake": False}],
    }


def test_a_paper_chart_is_an_interview_that_auto_never_guesses():
    flow = load_data(
        {"q": {"question": "Near?", "yes": "a", "no": "end"}, "a": {"action": "Run", "next": "end"}, **END}
    )
    run = flow.start()
    run.auto(1)
    assert (run.request.text, run.request.player, run.answers) == ("Near?", None, [])
    run.answer("yes")
    assert [step["node"] for step in run.as_dict()["steps"]] == ["q", "a", "end"]


def test_ask_evaluates_nothing():
    run = played(trampel.load("elefant-trampeln"), None, ["no", "no"], ask=True)
    assert (run.request.kind, run.request.options) == ("choice", ["4a", "4b", "4c"])
    for answer in ["4C", "yes", "no", "no", "yes", "9b", "otherwise", "no"]:
        run.answer(answer)
    assert run.outcome == "finished"
    assert "See: Throws" in run.text()


def test_undo_gives_back_each_earlier_result():
    run, seen = trampel.load("elefant-trampeln").start("elefant-gegen-krieger"), []
    for answer in ["blau-warrior-1", 18, "blau-archer-1", 3]:
        seen.append(run.as_dict())
        run.answer(answer)
    for expected in reversed(seen):
        run.undo()
        assert run.as_dict() == expected
    with pytest.raises(trampel.AnswerError):
        run.undo()


@pytest.mark.parametrize("answer", [1, 13, "7+1", "1+2+3", "seven", "", True, "2.5", "²"])
def test_a_roll_that_cannot_be_leaves_the_run_unharmed(answer):
    run = trampel.load(WALL).start()
    before = run.as_dict()
    with pytest.raises(trampel.AnswerError, match="from 2 to 12"):
        run.answer(answer)
    assert run.as_dict() == before


def test_single_dice_picks_and_leftovers():
    with pytest.raises(trampel.AnswerError, match=r"5\+3\+6"):
        played(trampel.load("risk"), {}, [12])
    with pytest.raises(trampel.AnswerError, match="not on offer"):
        played(trampel.load("elefant-trampeln"), "elefant-gegen-krieger", ["e1"])
    with pytest.raises(trampel.AnswerError, match="left over"):
        played(trampel.load("craps"), {}, [7, 7])


def cases(*conditions, **more):
    listed = [
        {"number": f"1{'abc'[n]}", "question": "C?", "if": test, "next": "end"}
        for n, test in enumerate(conditions)
    ]
    return {"cases": listed, **more}


@pytest.mark.parametrize(
    ("node", "id"),
    [
        ({"action": "B", "do": [{"set": {"n": "1 // n"}}], "next": "end"}, "division-by-zero"),
        ({"action": "B", "do": [{"set": {"n": "10"}}], "next": "end"}, "out-of-range"),
        ({"action": "B", "do": [{"set": {"n": "unset"}}], "next": "end"}, "no-value"),
        ({"action": "B", "do": [{"draw": "range(n)", "as": "x"}], "next": "end"}, "no-value"),
        (cases("n > 0", "n > 1"), "no-case"),
        (cases("n < 1", "n < 2"), "two-cases"),
        ({"question": "B", "if": "n > 0", "yes": "end", "no": "b"}, "endless-loop"),
    ],
)
def test_an_error_names_the_node_and_has_the_trace(node, id):
    first = {"action": "A", "do": [{"roll": "d6"}], "next": "b"}
    run = load_data({"a": first, "b": node, **END}, state=NUMBER, vars={"unset": {"type": "int"}}).start()
    with pytest.raises(trampel.RunError, match="at the node 'b'") as caught:
        run.answer(4)
    assert caught.value.id == id
    assert [step["text"] for step in caught.value.steps[:2]] == ["A", "Roll: 4"]
    assert (run.request.kind, run.answers) == ("roll", [])


def test_first_match_and_otherwise():
    assert load_data({"a": cases("n < 1", "n < 2", match="first"), **END}, state=NUMBER).start().as_dict()[
        "path"
    ] == ["1a"]
    assert (
        "1a. C? No · 1b. C? No"
        in load_data({"a": cases("n > 1", "n > 2", otherwise="end"), **END}, state=NUMBER).start().text()
    )


@pytest.mark.slow
def test_a_run_that_counts_for_ever_meets_the_limit():
    node = {"question": "Q", "do": [{"set": {"n": "n + 1"}}], "if": "n < 0", "yes": "end", "no": "a"}
    with pytest.raises(trampel.LimitError, match="100,000 steps"):
        load_data({"a": node, **END}, state={"n": {"type": "int", "default": 0}}).start()


@pytest.mark.slow
def test_a_chain_of_5000_nodes():
    nodes = {f"n{n}": {"action": "A", "next": f"n{n + 1}"} for n in range(4999)} | {"n4999": {"end": "E"}}
    flow = load_data(nodes)
    assert len(flow.start().as_dict()["steps"]) == 5000
    assert flow.odds().outcomes == {"n4999": 1}
    assert flow.render().data.count(b'class="edge"') == 4999
    with pytest.raises(trampel.InputError, match="5,000 nodes"):
        load_data(nodes | END)


def test_a_file_over_2_mb():
    with pytest.raises(trampel.InputError, match="2 MB"):
        load(b"#" * (2 * 2**20 + 1))


def test_calls_32_deep_and_no_deeper():
    load_data(END, "f0.json")
    for depth in range(1, 33):
        flow = load_data(
            {"a": {"action": "A", "do": [{"call": f"f{depth - 1}"}], "next": "end"}, **END}, f"f{depth}.json"
        )
    assert flow.start().outcome == "end"
    with pytest.raises(trampel.InputError, match="32 deep"):
        doing({"call": "f32"})


def test_a_sub_flow_takes_arguments_gives_results_and_starts_afresh():
    write(
        "add.yaml",
        """
        format: 1
        args: {x: {type: int}}
        results: {sum: {type: int, default: 1}}
        start: a
        nodes:
          a:
            number: "9"
            question: Large?
            do:
              - set:
                  sum: sum + x
            if: sum > 3
            yes: large
            no: small
          large: {end: Large}
          small: {end: Small}
        """,
    )
    call = {"call": "add", "with": {"x": "n + 1"}, "results": {"n": "sum"}, "as": "how"}
    result = (
        doing(call, call, {"set": {"n": "n + 5"}, "if": "how == 'large'"}, state=NUMBER).start().as_dict()
    )
    assert (result["state"], result["path"]) == ({"n": 9}, [])
    assert [step["answer"] for step in result["steps"] if step["flow"] == "add"] == [
        "no",
        "small",
        "yes",
        "large",
    ]
    with pytest.raises(trampel.InputError, match="needs the argument 'x'"):
        trampel.load("add.yaml").start()


def test_a_value_is_demanded_only_by_flows_that_read_it():
    assert trampel.load("elefant-trampeln").start(field(ELEPHANT)).outcome == "not_needed"
    blocked = field(figure("team_horse", "rot", moving=True), figure("tortoise"))
    with pytest.raises(trampel.InputError, match="“Speed” is missing"):
        trampel.load("quadriga-trampeln").start(blocked)


def test_picks_among_plain_values_and_no_dice_at_all():
    flow = doing(
        {"pick": "[2, 5, 2]", "by": "'ann'", "as": "x"},
        {"draw": "[x, x]", "as": "y"},
        {"roll": "d6", "count": "n", "as": "z"},
        {"set": {"n": "y + z"}},
        state=NUMBER,
    )
    assert flow.start().request.options == ["2", "5"]
    assert played(flow, {}, [5]).as_dict()["state"] == {"n": 5}


def test_records_differ_by_what_they_carry():
    def request(*riders):
        movers = [ELEPHANT, ELEPHANT | {"id": "e2"}]
        return trampel.load("elefant-trampeln").start(field(*movers, figure("warrior"), *riders)).request

    assert request(figure("warrior", rides="e1"), figure("warrior", rides="e2")).kind == "roll"
    assert request(figure("warrior", rides="e1"), figure("archer", rides="e2")).options == ["e1", "e2"]


@pytest.mark.parametrize(
    ("condition", "line"),
    [
        ("n + 2 * 3 > 10", "Q? No: 4 + 2 × 3 ≤ 10"),
        ("n > 1 and n < 3", "Q? No: 4 ≥ 3"),
        ("n < 1 or small", "Q? Yes: 4 < 5"),
        ("n in [1, 2]", "Q? No: n = 4"),
        ("any(x > n for x in [3, 5, 6])", "Q? Yes: 5, 6"),
        ("all(x > n for x in [3, 5, 6])", "Q? No: 3"),
        ("odd(n + 1)", "Q? Yes: 5 leaves 1"),
    ],
)
def test_reasons_come_from_the_values(condition, line):
    terms = {"small": "n < 5", "odd(x)": {"is": "x % 2 == 1", "explain": "{x} leaves {x % 2}"}}
    flow = load_data(
        {"q": {"question": "Q?", "if": condition, "yes": "end", "no": "end"}, **END},
        state=NUMBER,
        terms=terms,
    )
    assert line in flow.start({"n": 4}).text().splitlines()


def test_a_german_ruling():
    state = field(ELEPHANT, figure("warrior", "Blau", count=4))
    lines = [
        line.strip()
        for line in played(trampel.load("elefant-trampeln", lang="de-AT"), state, [11, 3]).text().splitlines()
    ]
    assert "4. Überbesetzung? Ja: 6 > 4" in lines
    assert (
        "Blau würfelt 11 für Krieger 1 (Blau) [3–11 → Die Figur fällt · 12–17 → Die Figur hält stand · "
        "18 → Das Tier stirbt]" in lines
    )
    assert lines[lines.index("Ergebnis: Trampeln beendet") + 1 :][:3] == [
        "Verluste:",
        "Blau: 2 × Krieger",
        "rot: keine",
    ]


def test_a_box_that_repeats_a_step_is_passed_once():
    state = field(ELEPHANT, figure("warrior", "rot", count=4))
    steps = trampel.load("elefant-trampeln").start(state).as_dict()["steps"]
    assert [step["kind"] for step in steps if step["node"] == "remove_own"] == ["action", "change", "change"]


def test_records_go_by_their_required_text_or_numbers():
    def labels(**fields):
        declared = {
            "suit": {"type": "enum", "values": ["hearts"]},
            **{name: {"type": type} for name, (type, _) in fields.items()},
        }
        flow = doing({"draw": "cards", "as": "x"}, state={"cards": {"type": "list", "fields": declared}})
        cards = [
            {"suit": "hearts", **{name: values[n] for name, (_, values) in fields.items()}} for n in (0, 1)
        ]
        return flow.start({"cards": cards}).request.labels

    assert labels(rank=("int", [9, 7])) == ["hearts 9", "hearts 7"]
    assert labels(name=("text", ["Anna", "Ben"])) == ["Anna (suit: hearts)", "Ben (suit: hearts)"]


def test_a_var_may_be_called_like_a_step():
    assert doing({"set": {"call": "2"}}, state={"call": NUMBER["n"]}).start().as_dict()["state"] == {
        "call": 2
    }


@pytest.mark.parametrize(
    ("title", "line"),
    [({"de": "T", "en": "T"}, "Tired? No"), ("T", "Tired? No"), ({"de": "T"}, "Müde? Nein")],
)
def test_a_third_language_gets_english_unless_the_rules_lack_it(title, line):
    question = {"question": {"de": "Müde?", "en": "Tired?"}, "if": "false", "yes": "end", "no": "end"}
    flow = load_data({"a": question, "end": {"end": "End"}}, title=title, lang="fr_FR")
    assert line in flow.start().text()
