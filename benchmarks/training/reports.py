"""What a set of weights makes of cases that were read: how often it is right, and how often sure and wrong."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.training.queries import Read
from intents.interpreters.local.ranker import probabilities

_WANT_NOTHING = ("Nothing", "Unchanged")


@dataclass(frozen=True)
class Outcome:
    read: Read
    best: int | None
    probability: float

    @classmethod
    def of(cls, read: Read, weights: Mapping[str, float]) -> "Outcome":
        example = read.example
        if not read.is_right:
            return cls(read, None, 0)
        scores = example.values @ np.array([weights.get(name, 0) for name in example.names], np.float32)
        shares: dict[int, float] = defaultdict(float)
        for number, share in zip(read.example.same, probabilities(scores.tolist()), strict=True):
            shares[number] += share
        winner = max(shares, key=shares.__getitem__)
        best = max((at for at, number in enumerate(read.example.same) if number == winner), key=scores.__getitem__)
        return cls(read, best, shares[winner])

    @property
    def wins(self) -> bool:
        return self.best is not None and self.read.is_right[self.best]

    def verdict(self, threshold: float) -> str:
        read, best = self.read, self.best
        is_sure = best is not None and self.probability >= threshold
        if read.expects == "Ask" and (self.wins or not is_sure):
            return "right"
        if best is None or not (is_sure and read.is_clean[best]):
            return "right" if read.expects in _WANT_NOTHING else "declined"
        if read.expects == "Unchanged":
            return "right" if read.is_harmless[best] else "wrong"
        if read.expects in ("Changes", "Deletes") and read.is_harmless[best]:
            return "declined"
        if read.expects == "Nothing" and read.is_change[best] and read.is_harmless[best]:
            return "right"
        return "right" if self.wins else "wrong"


def summary(reads: Sequence[Read], weights: Mapping[str, float], thresholds: Sequence[float]) -> dict[str, float]:
    """In percent. Add forms are another grammar's."""
    outcomes = [Outcome.of(read, weights) for read in reads if read.expects != "AddPage"]
    answerable = [one for one in outcomes if one.read.expects not in _WANT_NOTHING]
    figures = {
        "among the candidates": np.mean([any(one.read.is_right) for one in answerable]),
        "wins": np.mean([one.wins for one in answerable]),
    }
    for threshold in thresholds:
        verdicts = [one.verdict(threshold) for one in outcomes]
        figures |= {f"{name} at {threshold}": verdicts.count(name) / len(verdicts) for name in ("right", "wrong")}
    return {name: round(100 * float(share), 1) for name, share in figures.items()}
