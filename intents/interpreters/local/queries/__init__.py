"""The grammar of queries: it reads a sentence as a request about existing records."""

from dataclasses import dataclass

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
from intents.interpreters.local.queries.unexplained import never_ignorable
from intents.interpreters.local.ranker import Ranker
from intents.query.schema import Kind
from intents.query.tree import Query

WIDTH = 24
_MOST_PROBES = 6
_NEAR = 1.6
"""A candidate whose score is further behind is too unlikely to be offered."""
_HOPELESS = 8
"""A parse that is further behind the best is not worth composing."""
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
    features += ["leaves out what would change the meaning"] * bool(never_ignorable(beam.linked, parse))
    score = ranker.score(features)
    return [Candidate(query, score + ranker.score(more), parse, [*features, *more]) for query, more in composed]


def candidates(linked: Linked, parser: Ranker, ranker: Ranker) -> list[Candidate]:
    """Best first. Several may have one query. The parser's weights steer the beam, which sees no whole query."""
    beam = Beam(linked, parser, WIDTH)
    found: list[Candidate] = []
    for parse in beam.search(propose(linked)):
        if found and parse.score < found[0].parse.score - _HOPELESS:
            break
        found += compose(beam, parse, ranker)
    return _in_use(linked, sorted(found, key=lambda candidate: -candidate.score))


def _in_use(linked: Linked, ranked: list[Candidate]) -> list[Candidate]:
    """A large admin has tables that nobody fills. A leading candidate may rest on one only if it was named."""
    known = {noun.entity for noun in linked.named if noun.is_plain}
    known |= {link.entity for link in linked.values if not (link.field and link.field.choices)}
    known |= {linked.previous.subject} if linked.previous else set()
    for _probe in range(_MOST_PROBES):
        leading = (one for one in ranked if one.score > ranked[0].score - _NEAR)
        if not (entity := next((e for one in leading for e in _entities(one) if e not in known), None)):
            break
        known.add(entity)
        if not linked.schema.has_rows(entity):
            ranked = [one for one in ranked if entity not in _entities(one)] or ranked
    return ranked


def _entities(candidate: Candidate) -> list[str]:
    return [candidate.query.subject, *(one.entity for one in candidate.parse.phrases if one.entity)]
