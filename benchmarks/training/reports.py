"""What a set of weights makes of cases that were read: how often it is right, and how often sure and wrong."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.tables import Table
from benchmarks.training.queries import Read, Weights
from benchmarks.training.splits import is_held_out
from intents.interpreters.local.ranker import probabilities

_WANT_NOTHING = ("Nothing", "Unchanged")
_THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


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

    def is_given(self, threshold: float) -> bool:
        return self.best is not None and self.probability >= threshold and self.read.is_clean[self.best]

    def verdict(self, threshold: float) -> str:
        read, best = self.read, self.best
        is_sure = best is not None and self.probability >= threshold
        if read.expects == "Ask" and (self.wins or not is_sure):
            return "right"
        if best is None or not self.is_given(threshold):
            return "right" if read.expects in _WANT_NOTHING else "declined"
        if read.expects == "Unchanged":
            return "right" if read.is_harmless[best] else "wrong"
        if read.expects in ("Changes", "Deletes") and read.is_harmless[best]:
            return "declined"
        if read.expects == "Nothing" and read.is_change[best] and read.is_harmless[best]:
            return "right"
        return "right" if self.wins else "wrong"


def tables(files: Mapping[str, Sequence[Read]], weights: Weights) -> Iterator[Table]:
    """Add forms are another grammar's, and are left out."""
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for name, reads in files.items():
        groups[_title(name)] += [Outcome.of(read, weights["queries"]) for read in reads if read.expects != "AddPage"]
    yield _ranking(groups)
    yield _curve(groups)
    yield _kinds(groups)


def _title(name: str) -> str:
    host, _, file = name.partition(".")
    return name if host == "spider" else f"{'held out' if is_held_out(name) else 'development'}: {file}"


def _ranking(groups: Mapping[str, Sequence[Outcome]]) -> Table:
    table = Table("Ranking", ["Cases", "Count", "Among the candidates", "Wins", "Given above 0.9", "Of those, right"])
    for title, outcomes in sorted(groups.items()):
        answerable = [one for one in outcomes if one.read.expects not in _WANT_NOTHING]
        sure = [one.verdict(0.9) for one in outcomes if one.is_given(0.9)]
        table.add(
            title,
            len(outcomes),
            _percent([any(one.read.is_right) for one in answerable]),
            _percent([one.wins for one in answerable]),
            len(sure),
            _percent([verdict == "right" for verdict in sure]),
        )
    return table


def _curve(groups: Mapping[str, Sequence[Outcome]]) -> Table:
    table = Table("Right / wrong as the threshold moves", ["Cases", *map(str, _THRESHOLDS)])
    for title, outcomes in sorted(groups.items()):
        table.add(title, *(_right_and_wrong(outcomes, threshold) for threshold in _THRESHOLDS))
    return table


def _kinds(groups: Mapping[str, Sequence[Outcome]]) -> Table:
    kinds = defaultdict(list)
    for title, outcomes in groups.items():
        for one in outcomes:
            kinds[title if title.startswith("spider") else "hosts", one.read.kind].append(one)
    table = Table("By kind, at 0.5", ["Cases", "Kind", "Count", "Right / wrong"])
    for (title, kind), outcomes in sorted(kinds.items()):
        table.add(title, kind, len(outcomes), _right_and_wrong(outcomes, 0.5))
    return table


def _right_and_wrong(outcomes: Sequence[Outcome], threshold: float) -> str:
    verdicts = [one.verdict(threshold) for one in outcomes]
    return " / ".join(f"{100 * verdicts.count(name) / len(verdicts):.1f}" for name in ("right", "wrong"))


def _percent(truths: Sequence[bool]) -> float | None:
    return 100 * sum(truths) / len(truths) if truths else None
