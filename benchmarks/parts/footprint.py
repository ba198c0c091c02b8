"""SQL statements per request, and the peak memory of a server process, on each host's sentences."""

from collections.abc import Iterator

from benchmarks.bench import Bench, measure, python_with
from benchmarks.tables import Table

COLUMNS = {
    "resolvers": "Resolvers",
    "requests": "Requests",
    "median": "SQL, median",
    "most": "SQL, most",
    "long": "SQL, most at the length limit",
    "megabytes": "Peak MB",
}


def run(bench: Bench) -> Iterator[Table]:
    table = Table("Footprint", ["Host", *COLUMNS.values()])
    for host in bench.hosts():
        python = python_with(host / "requirements.txt")
        with bench.database() as env:
            got = measure("-m", "benchmarks.probes.footprint", host, env=env, python=python)
        table.add(host.name, *(got[name] for name in COLUMNS))
    yield table
