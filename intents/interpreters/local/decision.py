"""Decides from the readings' probabilities whether to go ahead, to ask or to decline."""

from collections.abc import Sequence

from intents.metadata.specs import ProfileSpec
from intents.pipeline.readings import Interpretation, Reading, Verdict
from intents.query.tree import Change, Open, Query

MOST_RIVALS = 4
_WORTH_ASKING = 0.04
_UNRIVALLED_PAGE, _UNRIVALLED = 0.3, 0.45
"""Enough for a literal reading with no rival. A question with one option would tell the user nothing."""
_GUESSED = 0.75
"""The encoder finds words that are related, and not only those that mean the same. Below this, a third are wrong."""
_AS_LIKELY, _AS_LIKELY_AS_A_GUESS = 0.2, 0.04
"""A query with this share of the best one's probability is offered beside it."""


def needed_for(query: Query) -> float:
    """The probability from which a query is given as it is. A wrong number is the hardest to notice."""
    return 0.45 if isinstance(query.purpose, Open) else 0.55 if isinstance(query.purpose, Change) else 0.6


def _only_shows_records(query: Query) -> bool:
    is_shaped = bool(query.columns or query.groups or query.limit)
    return isinstance(query.purpose, Open) or not (is_shaped or isinstance(query.purpose, Change))


def as_probability(setting: float) -> float:
    """A search profile's thresholds are on the scale of the index's fit, which rises more slowly."""
    return 1 - (1 - min(max(setting, 0), 1)) ** 2.3


def decide(readings: Sequence[Reading], profile: ProfileSpec) -> Interpretation:
    """The readings come best first."""
    if not readings:
        return Interpretation(Verdict.NOTHING, ())

    def is_unlikely(reading: Reading) -> bool:
        return reading.score < (_WORTH_ASKING if reading.query else as_probability(profile.match_threshold))

    best, *_others = readings = sorted(readings, key=is_unlikely)
    if is_unlikely(best):
        return Interpretation(Verdict.NOTHING, tuple(readings), 0)
    if best.query is None:
        rivals = sum(best.score - r.score < profile.margin for r in readings[:MOST_RIVALS])
        is_sure = rivals == 1 and best.score >= as_probability(profile.sure_threshold)
    else:
        share = _AS_LIKELY_AS_A_GUESS if best.is_guessed else _AS_LIKELY
        rivals = sum(r.score >= share * best.score for r in readings[:MOST_RIVALS])
        needed = _GUESSED if best.is_guessed else needed_for(best.query)
        if rivals == 1 and best.is_literal:
            needed = _UNRIVALLED_PAGE if _only_shows_records(best.query) else _UNRIVALLED
        # What was not understood is left out and reported, which says more than a choice among wrong readings.
        is_sure = bool(best.unresolved) or best.score >= max(needed, profile.sure_threshold)
    return Interpretation(Verdict.SURE if is_sure else Verdict.UNSURE, tuple(readings), 1 if is_sure else rivals)
