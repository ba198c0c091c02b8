"""Stores every host's cases with their users' rows: `python -m benchmarks.training.snapshots --data FOLDER`."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import HERE, ROOT, Bench, BenchError, prepare, server_url


def setups(bench: Bench) -> Iterator[tuple[str, Path, list[Path]]]:
    """The name, host and case files of each database. A host in parts has one for each `part-N`."""
    for host in dict.fromkeys([*bench.hosts(), HERE / "school"]):
        # A host with requirements of its own has admins and no rows.
        if (host / "host.json").is_file() and not (host / "requirements.txt").is_file():
            parts = defaultdict(list)
            for path in sorted(host.glob("*.jsonl"), key=lambda path: path.stem):
                parts[host.name + (path.stem.split("-")[1] if path.stem.startswith("part-") else "")].append(path)
            yield from ((name, host.resolve(), files) for name, files in parts.items())


def main() -> int:
    parser = argparse.ArgumentParser(description="Store the cases that the ranker is fitted on.")
    parser.add_argument("--data", type=Path, help="a folder of further hosts, under hosts/")
    parser.add_argument("--into", type=Path, default=ROOT / "build" / "training")
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="hosts, or parts such as spider1")
    parser.add_argument("--keep", metavar="PREFIX", help="leave each database in place, as PREFIX_NAME")
    arguments = parser.parse_args()
    arguments.into.mkdir(parents=True, exist_ok=True)
    failures = 0
    with server_url() as server:
        bench = Bench(server, arguments.data and arguments.data.resolve())
        for name, host, files in setups(bench):
            if arguments.only and not {name, host.name}.intersection(arguments.only):
                continue
            with bench.database(arguments.keep and f"{arguments.keep}_{name}") as env:
                try:
                    prepare("-m", "benchmarks.training.recording", host, arguments.into.resolve(), *files, env=env)
                except BenchError as error:
                    print(error, file=sys.stderr)
                    failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
