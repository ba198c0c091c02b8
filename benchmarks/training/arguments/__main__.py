import argparse
import os
import pickle
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks.bench import Bench, prepare, server_url
from benchmarks.training.arguments.sources import CACHE, all_sources


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of the grammar of arguments, and measure them.")
    parser.add_argument("--data", type=Path, required=True, help="the folder with hosts/ and suites/")
    parser.add_argument("--only", nargs="*", metavar="SOURCE", help="read just these again, and the rest from build/")
    parser.add_argument("--databases", metavar="URL", help="keep using these databases: {} stands for a source's name")
    parser.add_argument("--failures", action="store_true", help="list the cases that are not right")
    args = parser.parse_args()
    sources = all_sources(args.data.resolve())
    fresh = [source for source in sources if args.only is None or source.name in args.only]
    CACHE.mkdir(parents=True, exist_ok=True)

    with ExitStack() as stack:
        if args.databases:
            databases = {source: {"DATABASE_URL": args.databases.format(source.name)} for source in fresh}
        else:
            bench = Bench(stack.enter_context(server_url()))
            databases = {source: stack.enter_context(bench.database()) for source in fresh}

        def extracted(stage: str) -> Iterator[Any]:
            for source in sources:
                if source in databases:
                    prepare("-m", f"{__package__}.worker", source.kind, source.path, stage, env=databases[source])
                yield from pickle.loads(source.cached(stage).read_bytes())

        # The grammar's modules import models, though nothing here connects.
        os.environ.setdefault("DATABASE_URL", "postgresql:///unused")
        sources[-1].start()
        from benchmarks.training.arguments import examples, report
        from benchmarks.training.fitting import save
        from intents.interpreters.local.arguments.reader import GRAMMAR
        from intents.interpreters.local.ranker import Ranker
        from intents.metadata.specs import ProfileSpec

        suites = (source.name for source in sources if source.kind == "suite")
        save(GRAMMAR, of_links := examples.fit_links(list(extracted("links")), suites))
        cases = list(extracted("readings"))
        save(GRAMMAR, weights := of_links | examples.fit_readings(cases))
    if args.failures:
        print(*report.failures(cases, Ranker(weights), ProfileSpec()), sep="\n")
    print(report.table(cases, Ranker(weights), ProfileSpec()).markdown())


if __name__ == "__main__":
    main()
