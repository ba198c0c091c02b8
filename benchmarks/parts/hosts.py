"""Admins that know nothing of Usher: is the page, the answer or the change right, and how soon is it given?"""

from collections.abc import Iterator

from benchmarks.bench import Bench, BenchError, case_files, measure, python_with
from benchmarks.tables import Table, ratio, share


def run(bench: Bench) -> Iterator[Table]:
    scorer, leaks = bench.scorer("hosts"), 0
    speed = ["p50 ms", "p95 ms", "Page p50 ms", "p50 / page", "p95 / page"]
    table = Table("Hosts", ["Host", "Cases", "Count", "Right", "Declined", "Wrong", "Misleading", "Leaks", *speed])
    for host, files in [(one, files) for one in bench.hosts() for files in case_files(one)]:
        python = python_with(host / "requirements.txt")
        with bench.database() as env:
            for number, cases in enumerate(path for path in files if not path.stem.startswith("traps")):
                setup = [] if number else ["--setup"]
                got = measure(scorer, host, "--cases", cases, "--json", *setup, env=env, python=python)
                shares = (share(got[outcome], got["cases"]) for outcome in ("right", "declined", "wrong"))
                p50, p95, page = (float(got[name]) for name in ("p50_ms", "p95_ms", "page_p50_ms"))
                times = p50, p95, page, ratio(p50, page), ratio(p95, page)
                table.add(host.name, cases.stem, got["cases"], *shares, got["misleading"], got["leak"], *times)
                leaks += got["leak"]
    yield table
    if leaks:
        raise BenchError(f"{leaks} answers leaked; run the scorer with --failures")
