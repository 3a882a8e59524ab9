"""The limits of a session. A later release may raise one, but never lower it."""

ENTRIES = 100_000
BYTES = 256 * 1024**2
HEADROOM_BYTES = 8 * 1024**2
"""What is kept free for the last request. Its real size depends on its dice, which a refusal must not give away."""

PAGE_ENTRIES = 1_000
PAGE_BYTES = 512 * 1024
UNSEAL_INDICES = 10_000
WAIT_SECONDS = 55
BATCH_FILLED_BYTES = 1024**2
"""How much of fights a batch may have filled in by `fight_index`: what its body could have held."""

DEFAULT_TTL_SECONDS = 90 * 86_400
TTL_SECONDS = 3_650 * 86_400

REQUEST_CONTAINERS = 20_000
"""How many lists and objects a request may have and still be logged in full."""
ENTRY_CONTAINERS = 50_000

VERIFY_ENTRIES = 10_000
VERIFY_ONE_ENTRY_BYTES = HEADROOM_BYTES
"""An import of 1 MiB can grow to nearly 5 as canonical JSON, which spells 1e20 out."""
VERIFY_PROBLEMS = 100
