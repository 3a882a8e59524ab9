"""The contract's limits. A later release may raise one, but never lower it."""

BODY_BYTES = 256 * 1024
# A fight has a limit of its own, which rises as sheets gain fields, so that every stored one can be sent back.
FIGHT_BODY_BYTES = 416 * 1024
LARGE_BODY_BYTES = 1024 * 1024
NESTING = 64

DICE = 2_000
EVENTS = 100

NOTATION_DICE = 200
NOTATION_SIDES = 1_000
NOTATION_MODIFIER = 1_000_000
NOTATION_LENGTH = 2_048
NOTATION_NESTING = 16
NOTATION_OPERATORS = 256
NOTATION_MODIFIERS = 8
NOTATION_TOTAL = 1_000_000_000

NAME_LENGTH = 128
NOTES_LENGTH = 4_000
INDEX = 2**53 - 1

BATCH_REQUESTS = 200
BATCH_DICE = 10_000
BATCH_EVENTS = 1_000
# One event that lets a year pass has a thousand steps and no dice, so without this a reply could reach 30 MB.
BATCH_STEPS = 40_000
# A short opening with a `count` gives a long reply.
BATCH_FIGHT_BYTES = 4 * 1024 * 1024

COMBATANTS = 40
METRES = 1_000_000
WALL_SEGMENTS = 1_500
# Pairs of segments that cross or touch. Real maps have one or two for each segment, and a scribble a million.
WALL_MEETINGS = 10_000
# A search gives up after this many corners and lines between them. One across a real map takes a few hundred.
WAY_WORK = 100_000
# Tactics, or a list of options, begin no new search after this much.
DECISION_WAY_WORK = 2 * WAY_WORK
# More than fit in a body, so that a map with too many is told its number of segments.
LISTED_POINTS = 100_000
USUAL_ROUNDS = 100
ROUNDS = 1_000
# What is left of a body is for the events, and for sheets that grow as they are hurt.
FIGHT_BYTES = 352 * 1024
# However it has grown, a fight leaves room in a body for an option and an `rng`.
SENT_FIGHT_BYTES = FIGHT_BODY_BYTES - 3 * 1024
# A fight stops between two turns after this many dice and events. Only one monstrous event can reach FIGHT_DICE.
FIGHT_WORK = 3_000
FIGHT_DICE = 20_000
# Each view tells the steps again, so with many views a fight stops sooner.
FIGHT_WORK_IN_ALL_VIEWS = 30_000
# So much of the search for ways counts as one die. A whole fight of ten on a large map needs a quarter of a request's.
WAY_WORK_FOR_A_DIE = 50

# Every option's body repeats the house rules, and some the helper's sheet.
OPTIONS_BYTES = 4 * 1024 * 1024

ODDS_WORK = 600_000

USUAL_RUNS = 1_000
RUNS = 1_000_000
SIMULATION_WORK = 10_000_000

# For each worker, with the one under way.
WAITING_ODDS = 16
WAITING_SIMULATIONS = 4
WAITING_BYTES = 32 * 1024**2
