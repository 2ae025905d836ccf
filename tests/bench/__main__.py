"""`python tests/bench [NAME...]`: each benchmark checks that its contenders agree, then prints ratios."""

import importlib
import sys

BENCHMARKS = [
    "questions",
    "typed",
    "odds",
    "sweep",
    "startup",
    "scaling",
    "exploring",
    "drawing",
    "published",
    "editor",
]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"no benchmark {', '.join(unknown)}; choose from {', '.join(BENCHMARKS)}")
    for name in sys.argv[1:] or BENCHMARKS:
        benchmark = importlib.import_module(name)
        print(benchmark.__doc__, flush=True)
        benchmark.run()
