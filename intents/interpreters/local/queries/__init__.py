"""The grammar of queries: it reads a sentence as a request about existing records."""

from dataclasses import dataclass
from itertools import takewhile

from intents.interpreters.local.queries import (
    assignments,
    commands,
    comparisons,
    conditions,
    flags,
    ordering,
    ordinals,
    periods,
    quantities,
    shapes,
    texts,
)
from intents.interpreters.local.queries.beam import Beam, Parse
from intents.interpreters.local.queries.composition import Composer
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.phrases import Phrase
from intents.interpreters.local.queries.syntax import is_imperative
from intents.interpreters.local.ranker import Ranker
from intents.query.schema import Kind
from intents.query.tree import Query

WIDTH = 24
_MOST_SUBJECTS = 4
_CONDITIONS = (conditions.values, flags.flags, ordinals.numbered, conditions.references)
_OTHERS = (
    conditions.connectives,
    quantities.amounts,
    comparisons.comparisons,
    periods.periods,
    texts.texts,
    shapes.shown,
    shapes.measured,
    shapes.grouped,
    ordering.sorted_by,
    ordering.extremes,
    ordering.limits,
    commands.verbs,
)


@dataclass(frozen=True, eq=False)
class Candidate:
    query: Query
    score: float
    parse: Parse
    features: list[str]


def propose(linked: Linked) -> list[Phrase]:
    valued = [one for rule in _CONDITIONS for one in rule(linked)]
    filters = (one for one in valued if not _is_a_verb(linked, one))
    return [*filters, *(one for rule in _OTHERS for one in rule(linked)), *assignments.assignments(linked, valued)]


def _is_a_verb(linked: Linked, one: Phrase) -> bool:
    """ "Close these" is no request for the closed ones."""
    is_state = one.field is not None and one.field.kind in (Kind.CHOICE, Kind.BOOLEAN) and len(one.tokens) == 1
    return is_state and is_imperative(linked.notes, linked.tags, one.span.start)


def compose(beam: Beam, parse: Parse, ranker: Ranker) -> list[Candidate]:
    if not (composed := list(Composer(beam.linked, parse.phrases).queries())):
        return []
    features = list(beam.features(parse))
    score = ranker.score(features)
    return [Candidate(query, score + ranker.score(more), parse, [*features, *more]) for query, more in composed]


def candidates(linked: Linked, parser: Ranker, ranker: Ranker) -> list[Candidate]:
    """Best first. Several may have one query. The parser's weights steer the beam, which sees no whole query."""
    beam = Beam(linked, parser, WIDTH)
    found = [one for parse in beam.search(propose(linked)) for one in compose(beam, parse, ranker)]
    return _in_use(linked, sorted(found, key=lambda candidate: -candidate.score))


def _in_use(linked: Linked, ranked: list[Candidate]) -> list[Candidate]:
    """A large admin has tables that nobody fills. One that was not named gives way to the next that has rows."""
    named = {noun.entity for noun in linked.named if noun.is_plain}
    named |= {linked.previous.subject} if linked.previous else set()
    subjects = list(dict.fromkeys(one.query.subject for one in ranked))[:_MOST_SUBJECTS]
    empty = list(takewhile(lambda entity: entity not in named and not linked.schema.has_rows(entity), subjects[:-1]))
    return [one for one in ranked if one.query.subject not in empty]
