"""The two fits: which links make the right parse, and which reading is of the right resolver."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from benchmarks.training.arguments.sources import Case
from benchmarks.training.fitting import Example, fit
from intents.interpreters.local.arguments.links import Link, best_parses
from intents.interpreters.local.ranker import Ranker

_ROUNDS = 4
_SUITE_LINKS = 0.5
"""The suites have most of the values, and are the least like an admin."""


@dataclass(frozen=True)
class LinkCase:
    text: str
    source: str
    links: list[Link]
    gains: list[float]


@dataclass(frozen=True)
class Scored:
    resolver: str
    features: dict[str, float]
    right_values: int
    given_values: int
    said: dict[str, list[str]]
    unresolved: list[str]


@dataclass(frozen=True)
class ReadingCase:
    case: Case
    source: str
    readings: list[Scored]


def fit_links(cases: Sequence[LinkCase], suites: Iterable[str]) -> dict[str, float]:
    """The right parse is set against its neighbours, and then against whatever each round's weights prefer."""
    light, weights = set(suites), dict[str, float]()
    pools = [set(_near_the_right_parse(case)) for case in cases]
    for _round in range(_ROUNDS):
        ranker, examples = Ranker(weights), []
        for case, pool in zip(cases, pools, strict=True):
            pool.update(_parses(case, [ranker.score(link.features) for link in case.links]))
            parses = sorted(pool)
            gains = [round(sum(case.gains[at] for at in parse), 3) for parse in parses]
            features = [Counter(name for at in parse for name in case.links[at].features) for parse in parses]
            is_right = [gain == max(gains) for gain in gains]
            examples.append(Example.of(features, is_right, case.source, _SUITE_LINKS if case.source in light else 1))
        weights = fit(examples, penalty=0.3, epochs=12, rate=0.4, fewest_groups=1)
    return weights


def fit_readings(cases: Iterable[ReadingCase]) -> dict[str, float]:
    examples = [
        Example.of(
            [r.features for r in one.readings], [r.resolver == one.case.resolver for r in one.readings], one.source
        )
        for one in cases
        if one.case.is_fitted
    ]
    return fit(examples, penalty=0.1, epochs=40, rate=0.7, fewest_groups=1)


def _parses(case: LinkCase, scores: Sequence[float]) -> list[tuple[int, ...]]:
    """The best parses under these scores of links, each as the numbers of its links."""
    numbers = {id(link): at for at, link in enumerate(case.links)}
    parses = best_parses(case.links, lambda link: scores[numbers[id(link)]])
    return [tuple(sorted(numbers[id(link)] for link in parse.links)) for parse in parses]


def _near_the_right_parse(case: LinkCase) -> Iterator[tuple[int, ...]]:
    """The right parse, less each of its links, and with each other link in the place of what that collides with."""
    right = _parses(case, case.gains)[0]
    yield right
    for number, link in enumerate(case.links):
        kept = [at for at in right if not (case.links[at].said & link.said or case.links[at].keys & link.keys)]
        yield tuple(kept if number in right else sorted([*kept, number]))
