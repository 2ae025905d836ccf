"""Run as a script: does what `dot -KENGINE -TFORMAT` does, with the Graphviz inside pygraphviz."""

import sys


def main() -> None:
    import pygraphviz

    engine = sys.argv[1].removeprefix("-K")
    format = sys.argv[2].removeprefix("-T")
    graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
    sys.stdout.buffer.write(graph.draw(format=format, prog=engine))


if __name__ == "__main__":
    main()
