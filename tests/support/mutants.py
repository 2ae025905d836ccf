"""`python tests/support/mutants.py [COUNT]`: which wrong changes to runtime and analysis get past the tests?

Each mutant is tried in a copy of the package, against the tests that run its line, from the quickest.
"""

import argparse
import os
import queue
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import coverage
from mutations import sites

ROOT = Path(__file__).parents[2]
FOLDERS = ["engine/dice", "engine/dataflow", "engine/running", "engine/analysis"]
TESTS = ["tests/engine", "tests/flows", "--ignore-glob=*/test_reading*"]
#: Of tests for one mutant, as they take under coverage. A mutant that only a later test catches survives.
SECONDS_OF_TESTS = 30
SECONDS_UNTIL_HUNG = 60
MEMORY_BYTES = 4 * 2**30


def copy_package(folder):
    shutil.copytree(ROOT / "app", folder / "trampel")
    for layer in ("engine", "flows", "render", "schemas"):
        shutil.copytree(ROOT / layer, folder / "trampel" / layer)
    return folder


def pytest(copy, arguments, **options):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--tb=no", *arguments]
    environment = os.environ | {"PYTHONPATH": str(copy), "COVERAGE_FILE": str(copy / "coverage")}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, **options)


class Survey:
    """Which tests run which lines, and how long each takes."""

    def __init__(self, copy, workers):
        covered = [f"--cov={copy / 'trampel' / folder}" for folder in FOLDERS]
        options = ["--cov-context=test", "--cov-report=", f"--junitxml={copy / 'times.xml'}", f"-n{workers}"]
        result = pytest(copy, [*TESTS, *covered, *options])
        if result.returncode:
            sys.exit(f"the tests fail without a mutant:\n{result.stdout}")
        self.copy = copy
        self.lines = coverage.CoverageData(str(copy / "coverage"))
        self.lines.read()
        self.seconds = {}
        for case in ElementTree.parse(copy / "times.xml").iter("testcase"):
            test = f"{case.get('classname').replace('.', '/')}.py::{case.get('name')}"
            self.seconds[test] = float(case.get("time"))

    def tests_for(self, mutant):
        by_line = self.lines.contexts_by_lineno(str(self.copy / "trampel" / mutant.path))
        # A line inside a long statement may count under the first.
        line = max((number for number in by_line if number <= mutant.line), default=0)
        tests = {context.rpartition("|")[0] for context in by_line.get(line, ())} & self.seconds.keys()
        return self.in_turns(tests or self.seconds)

    def in_turns(self, tests):
        """One case of each test function first, so that many quick cases of one do not use up the time."""
        by_function = {}
        for test in sorted(tests, key=lambda test: (self.seconds[test], test)):
            by_function.setdefault(test.partition("[")[0], []).append(test)
        turns = [
            (turn, self.seconds[test], test)
            for cases in by_function.values()
            for turn, test in enumerate(cases)
        ]
        chosen = []
        left = SECONDS_OF_TESTS
        for _, seconds, test in sorted(turns, key=lambda turn: turn[1] * (1 + turn[0]) + turn[0] / 100):
            if seconds <= left:
                chosen.append(test)
                left -= seconds
        return chosen


def is_caught(mutant, tests, copy):
    path = copy / "trampel" / mutant.path
    original = path.read_text(encoding="utf-8")
    path.write_text(mutant.source, encoding="utf-8")
    shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)
    try:
        result = pytest(copy, ["-x", "-p", "no:cov", *tests], timeout=SECONDS_UNTIL_HUNG)
    except subprocess.TimeoutExpired:
        return True
    finally:
        path.write_text(original, encoding="utf-8")
        shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)
    # A test that cannot be found says nothing about the mutant, but a module that cannot be imported does.
    assert "not found" not in result.stderr or "error" in result.stdout.lower(), result.stderr
    return result.returncode != 0


def sample(count, seed):
    paths = [path.relative_to(ROOT) for folder in FOLDERS for path in sorted((ROOT / folder).rglob("*.py"))]
    all_sites = [site for path in paths for site in sites(ROOT, path)]
    print(f"{count} of {len(all_sites)} mutants", flush=True)
    return [site.mutant(ROOT) for site in random.Random(seed).sample(all_sites, count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--only", type=int, nargs="+", metavar="NUMBER", help="try these of the sample again")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    mutants = dict(enumerate(sample(options.count, options.seed), 1))
    if options.only:
        mutants = {number: mutants[number] for number in options.only}
    with tempfile.TemporaryDirectory() as folder:
        survey = Survey(copy_package(Path(folder, "survey")), options.workers)
        copies = queue.Queue()
        for number in range(options.workers):
            copies.put(copy_package(Path(folder, str(number))))

        def attempt(mutant, tests):
            copy = copies.get()
            try:
                return is_caught(mutant, tests, copy)
            finally:
                copies.put(copy)

        caught = 0
        with ThreadPoolExecutor(options.workers) as pool:
            results = pool.map(attempt, mutants.values(), map(survey.tests_for, mutants.values()))
            for (number, mutant), result in zip(mutants.items(), results, strict=True):
                caught += result
                if not result:
                    print(f"{number}. survived: {mutant}", flush=True)
    print(f"{caught} of {len(mutants)} caught ({caught / len(mutants):.1%})")
    return caught < 0.9 * len(mutants)


if __name__ == "__main__":
    sys.exit(main())
