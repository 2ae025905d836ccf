"""Expressions, against Python as the reference."""

import pytest
from helpers import load_data
from hypothesis import given, settings
from hypothesis import strategies as st

import trampel
from trampel.engine.compiling.codegen import compile_formula
from trampel.engine.playing.run import position_of, trace_of
from trampel.engine.running.measuring import measure
from trampel.engine.running.ops import Evaluator

NUMBERS = {"type": "list", "of": {"type": "int"}}
STATE = {
    "a": {"type": "int"},
    "b": {"type": "int"},
    "flag": {"type": "bool"},
    "xs": NUMBERS,
    "who": {"type": "player"},
}
STATE |= {"maybe": {"type": "int", "optional": True}, "seats": {"type": "list", "of": {"type": "player"}}}
VALUES = {"a": 7, "b": -2, "flag": True, "xs": [3, 0, -5, 3], "who": "bob", "seats": ["cy", "bob", "ann"]}


@pytest.fixture
def value():
    flow = load_data({"end": {"end": "E"}}, state=STATE, terms={"twice(x)": "x + x"})
    run = flow.start(VALUES)

    def evaluate(text):
        evaluator = Evaluator(flow._procedure.check_measure(text, "test"), compile_formula)
        return measure(evaluator, position_of(run), trace_of(run).context)

    return evaluate


@st.composite
def expression(draw, kind, depth=3, names=("a", "b")):
    """Text that is both Python and a well-typed expression."""
    leaves = {"N": [*names, "0", "1", "12"], "B": ["flag", "True", "False"], "L": ["xs", "[1, 2]", "[a]"]}
    forms = {
        "N": [
            "N + N * N",
            "N - N - N",
            "N // N",
            "N % N",
            "(N)",
            "-N",
            "(N if B else N)",
            "len(L)",
            "sum(L)",
            "min(N, N)",
            "max(L)",
            "abs(N)",
            "(L)[N]",
            "sum(b for x in L)",
        ],
        "B": [
            "N < N",
            "N <= N < N",
            "N == N",
            "N != N",
            "N in L",
            "N not in L",
            "not B",
            "B and B or B",
            "(B) == (B)",
            "any(b for x in L)",
            "all(b for x in L if b)",
        ],
        "L": ["L + L", "[N, N]", "[n for x in L if b]", "[n for x in L for x in L]", "sorted(L)", "(L)[N:N]"],
    }
    if depth == 0 or draw(st.integers(0, 5)) == 0:
        return draw(st.sampled_from(leaves[kind]))
    form = (
        draw(st.sampled_from(forms[kind]))
        .replace("b for", "ᴮ for")
        .replace("if b", "if ᴮ")
        .replace("[n for", "[ᴺ for")
    )
    inner = {
        "N": ("N", names),
        "B": ("B", names),
        "L": ("L", names),
        "ᴺ": ("N", (*names, "x")),
        "ᴮ": ("B", (*names, "x")),
    }
    return "".join(draw(expression(inner[c][0], depth - 1, inner[c][1])) if c in inner else c for c in form)


@pytest.mark.slow
def test_valid_expressions_agree_with_python(value):
    @settings(max_examples=400)
    @given(st.sampled_from("NBL").flatmap(expression))
    def check(text):
        try:
            expected = eval(text, dict(VALUES))
        except (ZeroDivisionError, IndexError, ValueError):
            with pytest.raises(trampel.RunError):
                value(text)
        else:
            assert value(text) == (tuple(expected) if isinstance(expected, list) else expected)

    check()


TOKENS = (
    "a xs who flag maybe 1 99999999999999999999 'x' ' ( ) [ ] , "
    ": . + - * // % == < in not and or if else for is none"
)
TOKENS += " len min first range twice before removed default = é § \n \\ # __class__"


@pytest.mark.slow
def test_any_text_gives_a_value_or_a_clear_error(value):
    @settings(max_examples=600)
    @given(
        st.one_of(
            st.lists(st.sampled_from(TOKENS.split(" ")), max_size=9).map(" ".join), st.text(max_size=12)
        )
    )
    def check(text):
        try:
            found = value(text)
        except trampel.TrampelError as error:
            assert all(finding.column >= 1 and finding.message for finding in error.findings)
        else:
            assert found is None or isinstance(found, int | str | tuple)

    check()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x * 2 for x in xs if x > 0", (6, 6)),
        ("distinct(xs) + reversed(range(1, 3))", (3, 0, -5, 2, 1)),
        ("starting_with(who, seats)", ("bob", "ann", "cy")),
        ("after('ANN', seats)", "cy"),
        ("players", ("ann", "bob", "cy")),
        ("who == 'Bob' and who in ['BOB']", True),
        ("only([a, 7])", 7),
        ("first([x for x in xs if x > 9], default=none)", None),
        ("max([], default=b)", -2),
        ("maybe is none and maybe != 1", True),
        ("twice(a) + len(twice(xs))", 22),
        ("a in (7, 8) and any(seats)", True),
        (" + ".join(["1"] * 450), 450),
    ],
)
def test_what_python_lacks(value, text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("maybe + 1", "no-value"),
        ("sum([maybe])", "no-value"),
        ("only(xs)", "no-value"),
        ("a // 0", "division-by-zero"),
        ("xs[9]", "out-of-range"),
        ("9223372036854775807 * a", "limit"),
        ("range(9999999999999)", "limit"),
        ("any(x + y + z < 0 for x in range(999) for y in range(999) for z in range(999))", "limit"),
        ("sum(len(range(9999)) for x in range(9999) for y in range(9999))", "limit"),
        ("[][0].field", "out-of-range"),
        ("(" * 40 + "1" + ")" * 40, "expression-syntax"),
        ("-" * 1500 + "1", "expression-syntax"),
        ("xs.__class__", "unknown-field"),
        ("__import__('os')", "unknown-name"),
    ],
)
def test_faults(value, text, id):
    with pytest.raises(trampel.TrampelError) as caught:
        value(text)
    assert caught.value.id == id


def ask(condition, **sections):
    nodes = {
        "q": {"question": "Q", "if": condition, "yes": "y", "no": "n"},
        "y": {"end": "Y"},
        "n": {"end": "N"},
    }
    return load_data(nodes, **sections)


def test_a_files_own_names_come_before_built_in_ones():
    state = {"players": {"type": "int", "default": 2}, "max": {"type": "int", "default": 9}}
    assert ask("len(players) == max(max, 20)", state=state, terms={"len(x)": "x * 10"}).start().outcome == "y"


def test_terms_cannot_double_without_end():
    terms = {"t0": "1"} | {f"t{n}": f"t{n - 1} + t{n - 1}" for n in range(1, 30)}
    with pytest.raises(trampel.InputError, match="too large"):
        ask("t29 > 0", terms=terms)


def test_a_long_chain_of_terms_is_refused():
    with pytest.raises(trampel.InputError, match="32 deep"):
        ask("t999 > 0", terms={"t0": "1"} | {f"t{n}": f"t{n - 1}" for n in range(1, 1000)})
