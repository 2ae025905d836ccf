"""The solver for loops: its results, and what it refuses."""

import random
from fractions import Fraction

import networkx as nx
import pytest

import trampel
from trampel.engine.analysis.budget import Budget
from trampel.engine.analysis.mdp.graph import Transition
from trampel.engine.analysis.solve.components import components
from trampel.engine.analysis.solve.dixon import solve_by_dixon
from trampel.engine.analysis.solve.linear_systems import solve


def random_system(rng, size, neighbours):
    """Each row's factors add up to less than 1, so there is one solution."""
    rows = {}
    for unknown in range(size):
        others = rng.sample(range(size), neighbours)
        rows[unknown] = {other: Fraction(rng.randint(1, 3), 4 * neighbours) for other in others}
    return rows, {unknown: Fraction(rng.randint(-3, 3)) for unknown in rows}


@pytest.mark.parametrize("seed", range(40))
def test_the_solution_fits_every_equation(seed):
    rng = random.Random(seed)
    size = rng.randint(1, 24)
    rows, constants = random_system(rng, size, rng.randint(1, size))
    values = solve({unknown: dict(row) for unknown, row in rows.items()}, dict(constants), Budget())
    for unknown, row in rows.items():
        rest = sum(factor * values[other] for other, factor in row.items())
        assert values[unknown] == constants[unknown] + rest


def test_a_dense_loop_is_refused_where_a_sparse_one_of_its_size_is_solved():
    budget = Budget(positions=30)
    hub_and_spokes = {spoke: {0: Fraction(1, 2)} for spoke in range(1, 30)}
    hub_and_spokes[0] = dict.fromkeys(range(1, 30), Fraction(1, 29))
    assert set(solve(hub_and_spokes, dict.fromkeys(range(30), Fraction(1)), budget).values()) == {3, 4}
    with pytest.raises(trampel.LimitError):
        solve(*random_system(random.Random(1), 30, 30), budget)


def test_a_pivot_that_is_a_multiple_of_the_prime_is_solved_with_another():
    prime = 2**255 - 19
    numerators, denominator = solve_by_dixon([{0: prime, 1: -1}, {0: -1, 1: prime}], [1, 2], Budget())
    assert [Fraction(numerator, denominator) for numerator in numerators] == [
        Fraction(prime + 2, prime**2 - 1),
        Fraction(2 * prime + 1, prime**2 - 1),
    ]


def test_the_solver_reports_progress_and_stops_when_the_time_is_up():
    reports = []
    solve(*random_system(random.Random(1), 30, 3), Budget(progress=lambda *report: reports.append(report)))
    assert all(0 <= done <= total for done, total in reports)
    assert len(reports) > 30
    with pytest.raises(trampel.LimitError, match="long"):
        solve(*random_system(random.Random(1), 30, 3), Budget(seconds=-1))


@pytest.mark.parametrize("seed", range(30))
def test_the_components_are_those_of_networkx_in_the_order_of_the_chain(seed):
    rng = random.Random(seed)
    targets = {node: rng.choices(range(20), k=rng.choice([0, 1, 1, 2, 3])) for node in range(20)}
    found = components([[Transition(1, target) for target in outgoing] for outgoing in targets.values()])
    expected = nx.strongly_connected_components(nx.DiGraph(targets))
    assert sorted(found) == sorted(sorted(members) for members in expected if targets[min(members)])
    places = {node: place for place, members in enumerate(found) for node in members}
    assert all(places[node] <= places.get(target, 20) for node in places for target in targets[node])
