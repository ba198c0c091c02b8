"""The CPU of the costliest long sentence, against that of each host's median one."""

from collections.abc import Iterator
from statistics import median

from benchmarks.bench import Bench, measure, python_with
from benchmarks.tables import Table, ratio


def run(bench: Bench) -> Iterator[Table]:
    table = Table(
        "Long sentences", ["Host", "Its median, ms", "Long sentences", "Median, ms", "Costliest, ms", "Ratio"]
    )
    for host in bench.hosts():
        python = python_with(host / "requirements.txt")
        with bench.database() as env:
            got = measure("-m", "benchmarks.probes.length", host, env=env, python=python)
        for kind, times in got["long"].items():
            table.add(host.name, got["median"], kind, median(times), max(times), ratio(max(times), got["median"]))
    yield table
