"""Makes single edits to random flows, and holds `diff` and the house-rule marks against plain runs."""

import argparse
import json
import os
import random
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import permutations
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from pdf import pdf_pages
from plain_comparison import PlainComparison, Side, TooManyRuns
from random_edits import KEYS, as_house_rule, random_edit
from random_flows import MAIN, write_files
from worded_flows import worded_sample

import trampel
from trampel.engine import limits

_MOST_ANSWERS = 60
#: A run that never ends takes minutes to word its steps up to the usual limit.
_MOST_STEPS = 500
_MARK = "house rule"


class Verdict(NamedTuple):
    seed: int
    key: str = ""
    is_a_house_rule: bool = False
    #: What plain runs have found: `differ`, `same`, or `same as far as tried`.
    plain: str = ""
    is_refused: bool = False
    disagreement: str | None = None


def check_seed(seed, root):
    """Odd seeds make their edit by house rule. The folder is kept only if there is a disagreement."""
    folder = root / str(seed)
    try:
        with patch.object(limits, "STEPS", _MOST_STEPS):
            verdict = _Trial(seed, folder).verdict()
    except Exception:
        verdict = Verdict(seed, disagreement=f"an exception: {traceback.format_exc(limit=-4)}")
    if not verdict.disagreement:
        shutil.rmtree(folder)
    return verdict


def _load(files, folder, name=MAIN):
    write_files(files, folder)
    return trampel.load(folder / name, lang="en")


class _Trial:
    def __init__(self, seed, folder):
        self._seed = seed
        self._folder = folder
        self._files, self._states = worded_sample(seed)
        self._old = Side(_load(self._files, folder / "old"), self._files[MAIN])
        self._edit, edited = self._edit_that_loads(random.Random(seed))
        self._is_a_house_rule = seed % 2 == 1
        self._direct = edited
        if self._is_a_house_rule:
            files, name = as_house_rule(self._files, self._edit)
            edited = _load(files, folder / "club", name)
            house_rules = [files[added] for added in files.keys() - self._files.keys()]
            boxes = [box for file in house_rules if "nodes" in file for box in file["nodes"].values()]
            self._rulings_of_house_rule = {box.get("ruling") for box in boxes}
        self._new = Side(edited, self._edit.files[MAIN])
        self._plain = PlainComparison(self._old, self._new)

    def _edit_that_loads(self, rng):
        donor, _ = worded_sample(self._seed + 1)
        while True:
            edit = random_edit(self._files, donor, rng)
            if json.dumps(edit.files) == json.dumps(self._files):
                continue
            try:
                return edit, _load(edit.files, self._folder / "new")
            except trampel.InputError:
                continue

    def verdict(self):
        partings, is_complete = self._plain_partings()
        plain = "differ" if partings else "same" if is_complete else "same as far as tried"
        difference = trampel.diff(self._old.flow, self._new.flow)
        cause = next(self._disagreements(difference, partings, is_complete), None)
        cause = cause and f"{cause}, after an edit at {self._edit.path}"
        return Verdict(
            self._seed, self._edit.key, self._is_a_house_rule, plain, bool(difference.refusal), cause
        )

    def _plain_partings(self):
        """Returns a parting for each state that has one, and whether all answers could be tried."""
        partings = []
        is_complete = True
        for state in self._states:
            for writing in _writings(state | {"purse": 1}, self._old.data["state"]):
                try:
                    parting = self._plain.on_all_answers(writing, _MOST_ANSWERS)
                except TooManyRuns:
                    is_complete = False
                    break
                if parting:
                    partings.append(parting)
                    break
        return partings, is_complete

    def _disagreements(self, difference, partings, is_complete):
        has_the_same_states = self._edit.path[1] != "bounds" and difference.states == len(self._states)
        if len(partings) > difference.differing and not difference.refusal:
            yield f"a missed difference: {partings[0].what}"
        if len(partings) < difference.differing and is_complete and has_the_same_states:
            yield f"too many differing states: {difference.differing}, not {len(partings)}"
        for example in difference.examples:
            with suppress(TooManyRuns):
                if not self._plain.on_these_answers(example.state, example.answers):
                    yield f"a false difference: {example}"
        if self._is_a_house_rule:
            yield from self._faults_of_house_rule(partings)

    def _faults_of_house_rule(self, partings):
        merging = trampel.diff(self._direct, self._new.flow)
        if merging.differing:
            yield f"a house rule that does not do what it says: {merging.examples[0]}"
        for parting in partings:
            if parting.run and not any(map(self._is_a_mark, parting.run.assumptions)):
                yield f"an unmarked ruling: {parting.what}, with {parting.run.answers}"
        if partings and not _is_marked_in_print(self._new.flow):
            yield "an unmarked card"

    def _is_a_mark(self, assumption):
        """A house rule that names a ruling for a box is marked by that ruling."""
        return assumption.status == "house" or assumption.id in self._rulings_of_house_rule


def _is_marked_in_print(flow):
    """Only the booklet prints the sub-flows too, and a setting that no box uses."""
    if _MARK.encode() in flow.render().data:
        return True
    return any(_MARK in page.text for page in pdf_pages(trampel.booklet(flow).data))


def _writings(state, declarations):
    """Yields the state in each order of its figures, also without its defaults and with each alias."""
    orders = {
        json.dumps(state | {"figures": list(figures)}): None for figures in permutations(state["figures"])
    }
    for text in orders:
        yield json.loads(text)
    text = json.dumps(state)
    yield _without_defaults(state, declarations)
    for name, alias in (("ox", "beast"), ("calm", "usual"), ("awake", "alert")):
        yield json.loads(text.replace(f'"{name}"', f'"{alias}"'))


def _without_defaults(values, declarations):
    short = {}
    for name, value in values.items():
        declaration = declarations.get(name, {})
        if "fields" in declaration:
            short[name] = [_without_defaults(record, declaration["fields"]) for record in value]
        elif value != declaration.get("default"):
            short[name] = value
    return short


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=5_000, help="how many edits to check")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first seed")
    parser.add_argument("--workers", type=int, default=os.cpu_count(), metavar="N", help="how many processes")
    arguments = parser.parse_args()
    root = Path(tempfile.mkdtemp(prefix="trampel-edits-"))
    seeds = range(arguments.first, arguments.first + arguments.count)
    verdicts = []
    with Pool(arguments.workers) as pool:
        for verdict in pool.imap_unordered(partial(check_seed, root=root), seeds, chunksize=5):
            verdicts.append(verdict)
            if verdict.disagreement:
                print(
                    f"seed {verdict.seed}: {verdict.disagreement}\n  in {root / str(verdict.seed)}",
                    flush=True,
                )
    print(f"{len(verdicts):,} edits, {sum(verdict.is_a_house_rule for verdict in verdicts):,} by house rule")
    for plain, number in Counter(verdict.plain for verdict in verdicts).most_common():
        print(f"{number:>7,} × plain runs: {plain}")
    print(f"{sum(verdict.is_refused for verdict in verdicts):>7,} × refused by diff")
    print("keys never edited:", ", ".join(sorted(KEYS - {verdict.key for verdict in verdicts})) or "none")
    disagreements = sum(bool(verdict.disagreement) for verdict in verdicts)
    print(f"{disagreements:,} disagreements")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
