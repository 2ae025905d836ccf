"""Records' ids, their references and their players."""

import pytest
from helpers import write
from one_action import DOG, PETS, doing

import trampel
from trampel.engine.playing.run import position_of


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
