"""Fits the ranker: it raises the probability of each case's right candidates, or of none where none is right."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from intents.interpreters.local.ranker import WEIGHTS


@dataclass(frozen=True)
class Example:
    """One case's candidates, as a matrix over just the features that they have."""

    names: list[str]
    values: np.ndarray
    is_right: np.ndarray
    group: str
    """Its host. A feature that few hosts have says more about them than about sentences."""
    weight: float = 1.0
    same: Sequence[int] = ()
    """Candidates that mean the same have one number. Where it is given, one right meaning is to get all the odds."""

    @classmethod
    def of(
        cls,
        candidates: Sequence[Mapping[str, float]],
        is_right: Sequence[bool],
        group: str,
        weight: float = 1.0,
        same: Sequence[int] = (),
    ) -> "Example":
        columns: dict[str, int] = {}
        places = [[columns.setdefault(name, len(columns)) for name in features] for features in candidates]
        values = np.zeros((len(candidates), len(columns)), np.float16)
        for row, features in enumerate(candidates):
            values[row, places[row]] = list(features.values())
        return cls(list(columns), values, np.array(is_right, bool), group, weight, same)


def fit(
    examples: Sequence[Example], *, penalty: float = 1.0, epochs: int = 10, rate: float = 0.15, fewest_groups: int = 2
) -> dict[str, float]:
    """AdaGrad on the marginal likelihood, with an L2 penalty. The order of the examples is seeded."""
    examples = [example for example in examples if len(example.is_right)]
    groups = Counter(name for name, _group in {(name, e.group) for e in examples for name in e.names})
    index = {name: at for at, name in enumerate(sorted(name for name in groups if groups[name] >= fewest_groups))}
    prepared = []
    for example in examples:
        kept = [at for at, name in enumerate(example.names) if name in index]
        prepared.append((np.array([index[example.names[at]] for at in kept], int), example.values[:, kept], example))
    # Each example carries its share of the penalty of the features that it has.
    decay = penalty / np.bincount(np.concatenate([columns for columns, _values, _example in prepared]))
    weights, squares, random = np.zeros(len(index)), np.full(len(index), 0.1), np.random.default_rng(0)
    for epoch in range(epochs):
        for number in random.permutation(len(prepared)):
            columns, narrow, example = prepared[number]
            values, own = narrow.astype(np.float32), weights[columns]
            scores, wanted = values @ own, example.is_right
            if example.same and wanted.any() and 2 * epoch >= epochs:
                same = np.array(example.same)
                wanted = wanted & (same == same[np.where(wanted, scores, -np.inf).argmax()])
            errors = _errors(scores, wanted)
            gradient = example.weight * (errors @ values) + decay[columns] * own
            squares[columns] += gradient**2
            weights[columns] -= rate * gradient / np.sqrt(squares[columns])
    return {name: round(float(weights[at]), 3) for name, at in index.items() if abs(weights[at]) >= 0.01}


def save(grammar: str, weights: Mapping[str, float]) -> None:
    WEIGHTS.write_text(
        json.dumps(json.loads(WEIGHTS.read_text()) | {grammar: weights}, indent=0, sort_keys=True) + "\n"
    )


def _errors(scores: np.ndarray, is_right: np.ndarray) -> np.ndarray:
    """Each candidate's probability, less its share of the right ones'."""
    top = max(scores.max(), 0)
    odds = np.exp(scores - top)
    errors = odds / (odds.sum() + np.exp(-top))
    if is_right.any():
        right = np.exp(scores[is_right] - scores[is_right].max())
        errors[is_right] -= right / right.sum()
    return errors
