"""Turns the ranked queries into readings, and reports what the best of them left out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from operator import itemgetter

from django.utils.translation import gettext as _

from intents.index.encoders import Encoder
from intents.interpreters.local import queries
from intents.interpreters.local.annotations import Annotations, Positions, word
from intents.interpreters.local.decision import needed_for
from intents.interpreters.local.queries import Candidate, unexplained
from intents.interpreters.local.queries.commands import is_asked
from intents.interpreters.local.queries.explaining import explain
from intents.interpreters.local.queries.follow_ups import POINTS_AT_NOTHING, REFINES
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.phrases import Part
from intents.interpreters.local.ranker import fitted
from intents.interpreters.local.terms import SaidTerms
from intents.language.cues import Cue
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Reading, Unresolved
from intents.query.tree import Answer, Open, Query, all_of, conjuncts, values_in

LONGEST = 70
"""In tokens. A longer text is no request about records, and reading it as one is slow."""
_MOST_READINGS = 6
_AGREED = 0.7
"""A page with a warning keeps a condition that this share of its rivals have too."""
_WORTH_A_GUESS = 0.3
"""In a less likely reading, a word that was only guessed at counts as not understood."""


class QueryReader:
    def __init__(self, inquiry: Inquiry, notes: Annotations, encoder: Encoder | None) -> None:
        self.terms = SaidTerms(inquiry, notes)
        self.inquiry, self.notes = inquiry, self.terms.notes
        self.candidates: list[Candidate] = []
        self.refusals: tuple[Unresolved, ...] = ()
        self.has_timed_out = False
        entities = inquiry.schema.entities
        if entities and len(notes) > LONGEST:
            self.refusals = (Unresolved(inquiry.sentence.text, _("That is too long to be read as one request.")),)
        elif entities:
            records = [
                (entity.name, record.key)
                for record in inquiry.context.records
                for entity in entities.values()
                if entity.model == record.model._meta.label_lower
            ]
            # Each guess would be a request to a remote model.
            encode = encoder.encode_word if encoder and encoder.is_local else None
            with inquiry.timed("linking"):
                self.linked = Linked(self.notes, self.terms.schema, encode, inquiry.previous, records)
            with inquiry.timed("ranking"):
                found = self.terms.sifted(queries.candidates(self.linked, fitted("phrases"), fitted("queries")))
            self.candidates = [one for one in found if entities[one.query.subject].resolver in inquiry.permitted]
            self.has_timed_out = self.linked.has_timed_out

    @property
    def is_taught(self) -> bool:
        """Whether a term and known words make up the whole sentence, which is then surely about the records."""
        return bool(self.candidates) and self.terms.explain(self.linked, self.candidates[0])

    def readings(self, probabilities: Sequence[float]) -> list[Reading]:
        """Candidates that give one query are one reading."""
        shares: dict[Query, float] = defaultdict(float)
        best: dict[Query, Candidate] = {}
        for candidate, probability in zip(self.candidates, probabilities, strict=True):
            shares[candidate.query] += probability
            best.setdefault(candidate.query, candidate)
        if not (ranked := nlargest(_MOST_READINGS, shares.items(), key=itemgetter(1))):
            return []
        (query, share), *others = ranked
        if command := unexplained.command(self.linked, best[query].parse):
            # A request to write is not answered by showing something.
            reason = _("Nothing that you may do here matches that.")
            self.refusals = (Unresolved(self.notes.text(command), reason),)
            return list(self.terms.expanded([self._reading(best[query], 0)]))
        first = self._reading(best[query], share)
        if share < needed_for(query) or first.unresolved or unexplained.guesses_a_label(self.linked, best[query].parse):
            first = self._cautious(best[query], first, shares)
        return list(self.terms.expanded([first, *(self._reading(best[other], share) for other, share in others)]))

    def _reading(self, candidate: Candidate, share: float) -> Reading:
        linked, query, parse = self.linked, candidate.query, candidate.parse
        left, doubtful = unexplained.never_ignorable(linked, parse), unexplained.doubtful(linked, parse)
        has_guess = any(one.is_guess for one in parse.phrases)
        problems = [Unresolved(self.notes.text(one.span), one.problem) for one in parse.phrases if one.problem]
        if POINTS_AT_NOTHING in candidate.features and self.notes.has(0, Cue.REFINE):
            problems.append(Unresolved(self.notes.text(word(0)), _("This page has no such list to narrow.")))
        return Reading(
            self.inquiry.permitted[linked.schema.entities[query.subject].resolver],
            share,
            unresolved=(*problems, *self._reported(left)),
            refines=REFINES in candidate.features,
            is_complete=not (left or problems),
            is_literal=not (doubtful or has_guess),
            is_guessed=has_guess and not unexplained.is_anchored(linked, candidate),
            is_loose=bool(doubtful) and not (is_asked(linked) or linked.opening == "show"),
            evidence=fitted("queries").terms(Counter(candidate.features)),
            query=query,
            phrases=tuple(explain(self.notes, one) for one in parse.phrases),
        )

    def _cautious(self, candidate: Candidate, reading: Reading, shares: Mapping[Query, float]) -> Reading:
        """A phrase is applied whole or not at all, so what hangs on an unexplained word goes with it."""
        linked, query, parse = self.linked, candidate.query, candidate.parse
        left = unexplained.never_ignorable(linked, parse) | unexplained.doubtful(linked, parse)
        is_anchored = unexplained.is_anchored(linked, candidate)
        optional = (Part.WHERE, Part.BOUND, Part.SORT)
        spare = (one for one in parse.phrases if one.part in optional or (is_anchored and not one.field))
        guessed = {one for one in spare if one.is_guess}
        guessed = {one for one in guessed if one.is_faint or reading.score < _WORTH_A_GUESS}
        left = left.union(*(one.tokens for one in guessed))
        if not left and not reading.unresolved:
            return reading
        rivals = {other: share for other, share in shares.items() if other.subject == query.subject}
        support: dict[object, float] = defaultdict(float)
        for other, share in rivals.items():
            for part in conjuncts(other.where):
                support[part] += share / (sum(rivals.values()) or 1)
        suspects = unexplained.suspects(linked, parse, left) | guessed
        owners = {id(value): one for one in parse.phrases for value in values_in(one.meaning)}
        # A condition with no value of its own comes from the page, or from a noun that was passed through.
        is_implied = any(one.part is Part.MENTION for one in guessed)
        given = conjuncts(linked.previous.where) if linked.previous else ()
        kept = []
        for part in conjuncts(query.where):
            own = {owners[id(value)] for value in values_in(part) if id(value) in owners}
            is_backed = support[part] >= _AGREED if own else part in given or not is_implied
            if own.isdisjoint(suspects) and is_backed and not unexplained.is_broken(part):
                kept.append(part)
            else:
                left |= frozenset().union(*(one.tokens for one in own if not one.problem))
        is_list = query.purpose == Answer() and not (query.columns or query.groups or query.limit)
        order = () if any(one.part is Part.SORT for one in guessed) else query.order
        query = replace(query, where=all_of(*kept), order=order, purpose=Open() if is_list else query.purpose)
        if not kept and query.is_single and isinstance(query.purpose, Open):
            query = replace(query, is_single=False, purpose=Open())
        problems = [item for item in reading.unresolved if item.reason != _nothing_matches()]
        # That the sentence is about these records is likelier than any one query of them.
        share = max(sum(rivals.values()), is_anchored * needed_for(query) / 2)
        return replace(
            reading, score=share, query=query, unresolved=(*problems, *self._reported(left)), is_complete=False
        )

    def _reported(self, left: Positions) -> Iterator[Unresolved]:
        return (Unresolved(self.notes.text(run), _nothing_matches()) for run in unexplained.runs(self.linked, left))


def _nothing_matches() -> str:
    return _("Nothing on this page matches that.")
