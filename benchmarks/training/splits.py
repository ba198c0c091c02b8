"""Which snapshots the ranker may learn from. A name is `host.case-file`."""

HELD_OUT = ("gym.", "taller.", "school.held-out")
"""Never fitted on, and their misses are never read."""
DEVELOPMENT = ("fleet.", "insurance.", "library.", "spider.part-6")
"""Left out while the figures are measured, and fitted on last."""


def is_held_out(name: str) -> bool:
    return name.startswith(HELD_OUT)


def is_left_out(name: str) -> bool:
    return name.startswith((*HELD_OUT, *DEVELOPMENT))
