"""Run as a script: does what `dot -K LAYOUT -T FORMAT` does, with the Graphviz inside pygraphviz."""

import sys

if __name__ == "__main__":
    import pygraphviz

    layout, format = (argument[2:] for argument in sys.argv[1:])
    graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
    sys.stdout.buffer.write(graph.draw(format=format, prog=layout))
