"""Totals and breakdowns over a million rows, against the same queries written by hand."""

from collections.abc import Iterator

from benchmarks.bench import Bench, measure
from benchmarks.servers import school
from benchmarks.tables import Table, ratio

ROWS = 1_000_000
STUDENTS = 50_000


def run(bench: Bench) -> Iterator[Table]:
    columns = ["Question", "By hand, ms", "The result, ms", "Ratio", "With reading the sentence, ms", "Ratio"]
    table = Table(f"Questions about {ROWS:,} rows", columns)
    with school(bench, STUDENTS) as env:
        for text, got in measure("-m", "benchmarks.probes.totals", ROWS, env=env).items():
            hand, result, whole = got["hand"], got["result"], got["whole"]
            table.add(text, hand, result, ratio(result, hand), whole, ratio(whole, hand))
    yield table
