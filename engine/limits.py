"""How large things may get. docs/limits.md states the same figures for users."""

FILE_BYTES = 2 * 1024 * 1024
NESTING = 32
NODES = 5_000
TEXT = 2_000
#: Of one table, with its header.
CELLS = 10_000

RECORDS = 1_000
SMALLEST_INT, LARGEST_INT = -(2**63), 2**63 - 1
DICE = 100
SIDES = 1_000
#: How many dice one exploding die can add. The last counts what it shows.
EXPLOSIONS = 9

STEPS = 100_000
CALLS = 32
LIST = 10_000
#: Operations in one expression, with every term written out.
EXPRESSION_SIZE = 100_000
#: Operations that loops in expressions may take between two requests.
WORK = 50_000_000

#: Distinct positions that follow from one starting state, and starting states within bounds.
POSITIONS = 100_000
STATES = 1_000_000
#: Distinct results of one roll that an analysis goes through.
ROLL_RESULTS = 100_000
#: States, counting each order of their records, up to which a search tries every order.
ORDERS = 20_000
#: Processes of one search. Windows cannot wait for more.
WORKERS = 61
#: Of one sweep.
COMBINATIONS = 10_000
