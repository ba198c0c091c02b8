"""Scores semantic-router on one suite, with each of its aggregations. The default is the mean."""

import json
import sys
from pathlib import Path
from statistics import mean, median
from time import perf_counter
from typing import Any

from django.conf import settings
from semantic_router import IndexedRouter, Route
from semantic_router.encoders import DenseEncoder

from intents.index.encoders import encoder_for
from intents.metadata.specs import Manifest, ProfileSpec


class SameEncoder(DenseEncoder):
    def __call__(self, docs: list[Any]) -> list[list[float]]:
        return encoder_for(ProfileSpec()).encode(docs).tolist()


def score(router: IndexedRouter, cases: list[Any]) -> dict[str, float]:
    picks, seconds = [], []
    for case in cases:
        start = perf_counter()
        choice = router(case["text"])
        seconds.append(perf_counter() - start)
        picks.append((choice.name, choice.confidence, case["resolver"]))
    # In the peer's favour, the threshold is the best one for these very cases.
    overall = max(
        sum((name if confidence >= threshold else None) == wanted for name, confidence, wanted in picks)
        for threshold in {confidence for _name, confidence, _wanted in picks}
    )
    return {
        "top1": 100.0 * mean(name == wanted for name, _confidence, wanted in picks if wanted),
        "overall": 100 * overall / len(picks),
        "p50_ms": 1000 * median(seconds),
    }


def main(suite: Path) -> None:
    settings.configure()
    resolvers = Manifest.model_validate_json((suite / "catalog.json").read_bytes()).resolvers
    routes = [Route(name=resolver.name, utterances=list(resolver.phrases)) for resolver in resolvers]
    cases = [json.loads(line) for line in (suite / "cases.jsonl").read_bytes().splitlines()]
    encoder = SameEncoder(name=ProfileSpec().model)
    index = IndexedRouter(encoder, routes).index
    routers = {name: IndexedRouter(encoder, index=index, aggregation=name) for name in ("mean", "max", "sum")}
    print(json.dumps({name: score(router, cases) for name, router in routers.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
