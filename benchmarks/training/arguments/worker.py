"""Extracts one source's examples. Each source is another Django project, so it needs a process of its own."""

import pickle
import sys
from pathlib import Path

from benchmarks.training.arguments.sources import Source


def main(kind: str, path: str, stage: str) -> None:
    source = Source(kind, Path(path))
    source.start()
    from benchmarks.training.arguments import extraction

    if stage == "links":
        source.prepare()
    read = extraction.link_cases if stage == "links" else extraction.reading_cases
    source.cached(stage).write_bytes(pickle.dumps(list(read(source, source.cached("vectors")))))


if __name__ == "__main__":
    main(*sys.argv[1:])
