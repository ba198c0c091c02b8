"""Measures fitted weights on extracted cases, with this grammar alone."""

from collections.abc import Iterator, Sequence

from benchmarks.tables import Table
from benchmarks.training.arguments.examples import ReadingCase, Scored
from intents.interpreters.local.ranker import Ranker, probabilities
from intents.metadata.specs import ProfileSpec

FIGURES = ["top1", "overall", "resolved", "precision", "slot_f1", "exact"]


def ranked(one: ReadingCase, ranker: Ranker) -> list[tuple[float, Scored]]:
    odds = probabilities([sum(ranker.terms(reading.features).values()) for reading in one.readings])
    return sorted(zip(odds, one.readings, strict=True), key=lambda pair: -pair[0])


def table(cases: Sequence[ReadingCase], ranker: Ranker, profile: ProfileSpec) -> Table:
    """The suites' figures, and the share of this grammar's cases that have just the right values."""
    figures = Table("The grammar of arguments", ["Source", *FIGURES])
    for source in dict.fromkeys(one.source for one in cases):
        figures.add(source, *_figures([one for one in cases if one.source == source], ranker, profile))
    return figures


def failures(cases: Sequence[ReadingCase], ranker: Ranker, profile: ProfileSpec) -> Iterator[str]:
    for one in cases:
        chance, best = next(iter(ranked(one, ranker)), (0.0, None))
        if not (
            _is_exact(one, best) and chance >= profile.sure_threshold
            if one.case.resolver
            else chance < profile.sure_threshold
        ):
            got = f"{chance:.2f} {best.resolver} {best.said} {best.unresolved}" if best else "nothing"
            yield f"{one.source}: {one.case.text}\n  want {one.case.resolver} {one.case.values}\n  got  {got}"


def _is_exact(one: ReadingCase, best: Scored | None) -> bool:
    if best is None or best.resolver != one.case.resolver or best.unresolved:
        return False
    return best.right_values == best.given_values == len(one.case.values)


def _figures(cases: list[ReadingCase], ranker: Ranker, profile: ProfileSpec) -> list[float]:
    top, overall, resolved, precise, exact, right, total = [], [], [], [], [], 0, 0
    for one in cases:
        (chance, best), (second, _other), *_rest = [*ranked(one, ranker), (0.0, None), (0.0, None)]
        decided = best if chance >= profile.match_threshold else None
        overall.append((decided and decided.resolver) == one.case.resolver)
        resolved.append(chance >= profile.sure_threshold and chance - second >= profile.margin)
        precise += overall[-1:] * resolved[-1]
        if one.case.resolver:
            top.append(best is not None and best.resolver == one.case.resolver)
            exact.append(resolved[-1] and _is_exact(one, best))
        right += decided.right_values if decided and overall[-1] else 0
        total += len(one.case.values) + (decided.given_values if decided else 0)
    shares = [100 * sum(hits) / max(len(hits), 1) for hits in (top, overall, resolved, precise, exact)]
    return [*shares[:4], 200 * right / max(total, 1), shares[4]]
