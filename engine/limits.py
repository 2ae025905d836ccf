"""Says how large things may get. docs/limits.md states the same figures for users."""

FILE_BYTES = 2 * 1024 * 1024
NESTING = 32
NODES = 5_000
TEXT = 2_000
#: One table may have this many cells, with its header.
CELLS = 10_000

RECORDS = 1_000
SMALLEST_INT, LARGEST_INT = -(2**63), 2**63 - 1
DICE = 100
SIDES = 1_000
#: One exploding die can add this many dice. The last one counts what it shows.
EXPLOSIONS = 9

STEPS = 100_000
CALLS = 32
LIST = 10_000
#: One expression may have this many operations, with every term written out.
EXPRESSION_SIZE = 100_000
#: Loops in expressions may take this many operations between two requests.
WORK = 50_000_000

#: These limit the positions that follow from one initial state, and the states within bounds.
POSITIONS = 100_000
STATES = 1_000_000
#: An analysis goes through at most this many distinct results of one roll.
ROLL_RESULTS = 100_000
#: A search tries every order of records if that gives at most this many states.
ORDERS = 20_000
#: One search has at most this many processes, as Windows cannot wait for more.
WORKERS = 61
#: One sweep may have this many combinations of values.
COMBINATIONS = 10_000
