"""Holds `explore` against the plain way. The check yields its disagreements in words.

A combination of records counts as one state, which has whatever any order of those records has.
"""

from collections import Counter
from itertools import permutations

from plain_way import reachable
from random_flows import GAP
from stepping import Failure

import trampel

#: Where a run is said to be stuck depends on which picks it skips, so these holes have no place.
NEVER_ENDS = Failure("never-ends")


def orders_of(state):
    found = []
    for figures in permutations(state["figures"]):
        reordered = state | {"figures": list(figures)}
        if reordered not in found:
            found.append(reordered)
    return found


def check_explore(trial):
    counts = Counter()
    never_taken = trial.plain.arrows()
    states = 0
    for state in trial.sample.bounded_states:
        graphs = [graph for order in orders_of(state) if (graph := trial.graph_of(trial.plain, order))]
        states += bool(graphs)
        holes = set()
        for graph in graphs:
            holes.update(*_holes(graph).values())
            never_taken -= graph.stepper.arrows_taken
        counts.update(holes)
    exploration = trial.flow.explore()
    if exploration.states != states:
        yield f"another number of states: {exploration.states}, not {states}"
    yield from _compare_holes(exploration.holes, counts)
    found = {(arrow["file"], arrow["node"], arrow["exit"]) for arrow in exploration.as_dict()["never_taken"]}
    if found != never_taken:
        yield f"other arrows never taken: {sorted(found ^ never_taken)}"
    for hole in exploration.holes:
        yield from _replay(trial, hole)


def _holes(graph):
    """The holes at each node."""
    holes = {node: [NEVER_ENDS] for node in graph.without_end()}
    for node in graph.nodes:
        if node.is_end:
            holes[node] = graph.stepper.ensure_violations(node.position)
            if graph.stepper.outcome(node.position) == GAP:
                holes[node].append(Failure("gap"))
        elif node.failure and not node.is_endless:
            holes[node] = [node.failure]
    return holes


def _as_failure(finding):
    if finding.id in ("endless-loop", "cannot-end"):
        return NEVER_ENDS
    if finding.id == "gap":
        return Failure("gap")
    return Failure(finding.id, finding.file, finding.line)


def _compare_holes(holes, expected):
    found = {_as_failure(hole.finding): hole.count for hole in holes}
    stuck = [hole.count for hole in holes if _as_failure(hole.finding) == NEVER_ENDS]
    # One state can be stuck in several places.
    if stuck and max(stuck) <= expected[NEVER_ENDS] <= sum(stuck):
        found[NEVER_ENDS] = expected[NEVER_ENDS]
    for hole in found | expected:
        count = found.get(hole, 0)
        if count != expected[hole]:
            yield f"other holes: {hole.id} on line {hole.line} in {count} states, not {expected[hole]}"


def _replay(trial, hole):
    """The hole's state and answers must lead to it, in a run and in the plain way."""
    failure = _as_failure(hole.finding)
    graph = trial.graph_of(trial.plain, hole.state)
    holes = _holes(graph)
    ending = _ending_of_run(trial.flow, hole)
    is_reached = any(failure in holes.get(node, ()) for node in _nodes_after(graph, hole.answers))
    # A run that ends does not evaluate `ensure`, and one that cannot end goes on asking.
    endings = {hole.finding.id, "ended"}
    if failure == NEVER_ENDS:
        endings = {"endless-loop", "waiting"}
    elif failure.id == "gap":
        endings = {"gap"}
    elif ending == "gap":
        ending = "ended"
    if not is_reached or ending not in endings:
        yield f"a hole does not replay: {hole.finding.id} with {hole.state} and {hole.answers} is {ending}"


def _ending_of_run(flow, hole):
    try:
        run = flow.start(hole.state)
        for answer in hole.answers:
            run.answer(answer)
    except trampel.TrampelError as error:
        return error.id
    if run.request:
        return "waiting"
    return "gap" if run.outcome == GAP else "ended"


def _nodes_after(graph, answers):
    """Where these answers can lead, with any option at the picks that a run skips."""

    def past_skipped_picks(nodes):
        return reachable(nodes, lambda node: node.after.values() if node.is_skipped else ())

    nodes = past_skipped_picks([graph.start])
    for word in answers:
        moves = [move for node in nodes if not node.is_skipped for move in node.after.items()]
        nodes = past_skipped_picks([target for answer, target in moves if answer == word])
    return nodes
