"""The fitted log-linear model. Grammars propose and name features, and only `weights.json` holds numbers.

A score is the log-odds of a candidate against all of them being wrong, so candidates of every grammar compare.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Ranker:
    weights: Mapping[str, float]

    def score(self, features: Iterable[str]) -> float:
        """Of features that are either present or not."""
        return sum(map(self.weights.get, features, repeat(0.0)))

    def terms(self, features: Mapping[str, float]) -> dict[str, float]:
        """What each feature adds to the score."""
        return {name: self.weights[name] * value for name, value in features.items() if name in self.weights}


@cache
def fitted(grammar: str) -> Ranker:
    return Ranker(json.loads(WEIGHTS.read_bytes())[grammar])


def probabilities(scores: Sequence[float]) -> list[float]:
    """What they leave of 1 is the probability that none is right."""
    top = max([0.0, *scores])
    odds = [exp(score - top) for score in scores]
    total = sum(odds) + exp(-top)
    return [one / total for one in odds]
