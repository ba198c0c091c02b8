"""Stores every host's cases with their users' rows, so that fitting needs no database."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import HERE, Bench, case_files, prepare


def setups(bench: Bench) -> Iterator[tuple[Path, list[Path]]]:
    """The host and case files of each database."""
    school = [HERE / "school"] if not bench.only or "school" in bench.only else []
    for host in (*bench.hosts(), *school):
        # A host with requirements of its own has admins and no rows.
        if (host / "host.json").is_file() and not (host / "requirements.txt").is_file():
            yield from ((host.resolve(), files) for files in case_files(host))


def make(bench: Bench, into: Path) -> None:
    into.mkdir(parents=True, exist_ok=True)
    for host, files in setups(bench):
        with bench.database() as env:
            prepare("-m", "benchmarks.training.recording", host, into.resolve(), *files, env=env)
