"""Checks on random ARMAGEDDON fields that requests, runs and odds are those of the first release."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from first_release import COMMIT, child, installed_release

TRANSCRIPTS = Path(__file__).with_name("transcripts.py")
WORDING = {"text", "labels", "reason", "needs", "message"}
#: An error's place is in another folder, and moves with every edit of the pack.
PLACES = {"file", "line", "column"}
#: `positions` says how much work the odds were, and is reported by itself.
IGNORED = WORDING | PLACES | {"positions"}
ODDS = {"odds", "best", "odds_midway"}


def differences(old, new, path=""):
    """Where the new JSON departs from the old, wording aside. It may have further keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _differences_of_mappings(old, new, path)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, items in enumerate(zip(old, new, strict=True)):
            yield from differences(*items, f"{path}[{place}]")
    elif json.dumps(old) != json.dumps(new):
        yield f"{path} was {json.dumps(old):.300}, and is {json.dumps(new):.300}"


def _differences_of_mappings(old, new, path):
    for key, value in old.items():
        if key not in new:
            yield f"{path}.{key} is missing"
        elif key not in IGNORED:
            yield from differences(value, new[key], f"{path}.{key}")
    # The keys of these are data, so a further one is another result.
    if path.endswith((".outcomes", ".values", ".options")) or ".state" in path:
        for key in new.keys() - old.keys():
            yield f"{path}.{key} is new"


def _transcripts(first, count):
    """Each seed with what the release and the working copy make of it."""
    arguments = [TRANSCRIPTS, first, count]
    with installed_release() as release, child(arguments, release) as old, child(arguments) as new:
        for seed in range(first, first + count):
            lines = [old.stdout.readline(), new.stdout.readline()]
            if not all(lines):
                sys.exit(f"a child process stopped at seed {seed}")
            yield seed, *map(json.loads, lines)


def _count(totals, old, new):
    totals["requests"] += len(old["requests"])
    totals["refused runs"] += "error" in old["run"]
    for name in old.keys() & new.keys() & ODDS:
        if "positions" in old[name] and "positions" in new[name]:
            totals["odds"] += 1
            totals["old positions"] += old[name]["positions"]
            totals["new positions"] += new[name]["positions"]
            totals["other positions"] += old[name]["positions"] != new[name]["positions"]
        else:
            totals["refused odds"] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=3_000, help="how many fields to check")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first seed")
    arguments = parser.parse_args()
    totals = Counter()
    for seed, old, new in _transcripts(arguments.first, arguments.count):
        _count(totals, old, new)
        if difference := next(differences(old, new), None):
            totals["differing"] += 1
            print(f"seed {seed}, {old['chart']}: {difference}")
            print(
                f"  state: {json.dumps(old['state'])}\n  settings: {json.dumps(old['settings'])}", flush=True
            )
    print(f"{arguments.count:,} fields, {totals['requests']:,} requests, {totals['odds']:,} odds")
    print(f"refused: {totals['refused runs']:,} runs, {totals['refused odds']:,} odds")
    print(
        f"positions: {totals['old positions']:,} in {COMMIT}, {totals['new positions']:,} here; "
        f"another number in {totals['other positions']:,} odds"
    )
    print(f"{totals['differing']:,} fields differ from {COMMIT}")
    return 1 if totals["differing"] else 0


if __name__ == "__main__":
    sys.exit(main())
