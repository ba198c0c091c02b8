"""Fits the weights of the grammar of queries, and prints how they do on the hosts that they were not fitted on."""

import argparse
import os
import sys
from pathlib import Path

import django

from benchmarks.bench import ROOT, Bench, server_url
from benchmarks.training import snapshots, splits

ROUNDS = (8, 4, 1)
"""Each round reads every nth case. The early ones only have to teach the beam what to keep."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.training", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="FOLDER", help="holds hosts/")
    parser.add_argument("--snapshots", type=Path, metavar="FOLDER", help="use these, and load no host")
    arguments = parser.parse_args()
    if (folder := arguments.snapshots) is None:
        with server_url() as url:
            snapshots.make(Bench(url, arguments.data.resolve()), folder := ROOT / "build" / "snapshots")

    # The grammar's modules import models, though nothing here connects.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from benchmarks.training import fitting, queries, reports

    paths, weights = sorted(folder.glob("*.pickle")), dict.fromkeys(("phrases", "queries"), queries.SEED)
    for every in ROUNDS:
        print(f"reading one case in {every}", file=sys.stderr)
        reads = queries.read_files(
            [path for path in paths if every == 1 or not splits.is_left_out(path.stem)], weights, every
        )
        weights = queries.fit_all({name: some for name, some in reads.items() if not splits.is_left_out(name)})
    left_out = {name: some for name, some in reads.items() if splits.is_left_out(name)}
    print(*(table.markdown() for table in reports.tables(left_out, weights)), sep="\n\n")
    final = queries.fit_all({name: some for name, some in reads.items() if not splits.is_held_out(name)})
    for grammar, fitted in final.items():
        fitting.save(grammar, fitted)


if __name__ == "__main__":
    main()
