"""A sentence that only asks for a list by its whole name gets that list.

Among many models, the words of one name also fit the fields and values of others, and the ranker is left in doubt.
"""

from intents.interpreters.local.annotations import Annotations
from intents.language.cues import Cue
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Reading, Verdict
from intents.query.tree import Measure, Query
from realms.text.tokens import words
from realms.text.translations import variants

_OPENING = (Cue.SHOW, Cue.LIST, Cue.DETERMINER, Cue.ME)
_LONGEST_OPENING = 4
_LONGEST_NAME = 8


def preferring_whole_name(inquiry: Inquiry, notes: Annotations, decided: Interpretation) -> Interpretation:
    if _stands(decided) or not (named := _named_list(inquiry, notes)):
        return decided
    return Interpretation(Verdict.SURE, (named,))


def _stands(decided: Interpretation) -> bool:
    """Whether it has found more in the words than a name, as it may in "calculate fees" or "return orders"."""
    if decided.verdict is Verdict.NOTHING:
        return False
    best = decided.readings[0]
    if best.query is None:
        return best.is_complete
    only_shows = not best.query.where and not any(isinstance(column, Measure) for column in best.query.columns)
    return decided.verdict is Verdict.SURE and best.is_complete and not (only_shows and best.query.columns)


def _named_list(inquiry: Inquiry, notes: Annotations) -> Reading | None:
    spoken = inquiry.sentence.word_positions
    if len(spoken) > _LONGEST_OPENING + _LONGEST_NAME:
        return None
    plurals = [
        (words(plural), entity)
        for entity in inquiry.schema.entities.values()
        if not entity.parent and entity.resolver in inquiry.permitted
        for plural in variants(*entity.nouns[1:2])
    ]
    for start, at in enumerate(spoken[: _LONGEST_OPENING + 1]):
        said = tuple(inquiry.sentence.folded[other] for other in spoken[start:])
        if len(named := {entity.name: entity for plural, entity in plurals if plural == said}) == 1:
            (entity,) = named.values()
            return Reading(inquiry.permitted[entity.resolver], 1, is_complete=True, query=Query(entity.name))
        if named or not notes.has(at, *_OPENING) or notes.has(at, Cue.COUNT, Cue.EACH):
            break
    return None
