"""A confirmed edit of 1,000 rows against one of 100."""

from collections.abc import Iterator

from benchmarks.bench import Bench, measure
from benchmarks.servers import school
from benchmarks.tables import Table

SIZES = (100, 1000)
COLUMNS = {
    "seconds": "Seconds",
    "cpu": "CPU seconds",
    "statements": "SQL statements",
    "allocated": "Peak MB allocated by Confirm",
    "resident": "Peak MB of the process",
}


def run(bench: Bench) -> Iterator[Table]:
    table = Table("A confirmed edit", ["Rows", *COLUMNS.values()])
    with school(bench, 0) as env:
        changing = {**env, "USHER_ADMIN_CHANGES": "true"}
        # Each in a process of its own, so that the peaks are its own.
        small, large = (measure("-m", "benchmarks.probes.edit", size, env=changing) for size in SIZES)
    for size, got in zip(SIZES, (small, large), strict=True):
        table.add(f"{size:,}", *(got[name] for name in COLUMNS))
    table.add("Ratio", *(large[name] / small[name] for name in COLUMNS))
    yield table
