"""Resolves a sentence: interpret, map to keys, authorize, and ask the program for a URL."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from math import inf

from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.translation import gettext as _

from intents.interpreters.llm import embeddings, opinions
from intents.interpreters.local.interpreter import interpret
from intents.interpreters.local.terms import with_page_terms
from intents.metadata.specs import ResolverSpec
from intents.pipeline import rivals
from intents.pipeline.binding import Binding, bind
from intents.pipeline.clarifications import Answer, Answers, Clarification, invalid_answer
from intents.pipeline.context import Context
from intents.pipeline.corrections import picked
from intents.pipeline.destinations import bind_query
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Reading, Unresolved, Verdict
from intents.pipeline.record_pages import resolver_of
from intents.pipeline.rephrasing import rephrasing_id, rephrasings
from intents.pipeline.slots import Argument
from intents.programs.result_links import linked_result
from intents.query import tree
from intents.query.results import Result
from intents.query.tree import Query
from realms.text.tokens import Sentence, words
from security.caller import Caller
from security.errors import contained

__all__ = ["Answer", "Context", "Resolution", "Status", "resolve"]

MOST_ALTERNATIVES = 3

resolved = Signal()
"""Sent with the `resolution` of every sentence that is no preview."""


class Status(Enum):
    RESOLVED = "resolved"
    NEEDS_INPUT = "needs_input"
    AMBIGUOUS = "ambiguous"
    NO_MATCH = "no_match"


@dataclass(frozen=True)
class Alternative:
    inquiry: Inquiry
    reading: Reading
    resolver: ResolverSpec
    title: str

    @cached_property
    def url(self) -> str | None:
        """Its page, if that needs no question. A reading that leaves words over gives the bare page."""
        reading = self.reading if self.reading.is_complete else Reading(self.resolver, 0)
        if not (reading.mentions or reading.query) and any(p.required for p in reading.resolver.parameters):
            return None
        with self.inquiry.context.active(), contained(reading.resolver.name):
            return _bind(self.inquiry, reading, Answers(self.inquiry)).url
        return None


@dataclass(frozen=True)
class Resolution:
    status: Status
    inquiry: Inquiry
    interpretation: Interpretation
    intent: ResolverSpec | None = None
    confidence: float = 0.0
    url: str | None = None
    arguments: Sequence[Argument] = ()
    unresolved: Sequence[Unresolved] = ()
    clarification: Clarification | None = None
    query: Query | None = None
    """Set for RESOLVED, where the sentence is about a list's records. Its values are bound and checked."""

    @cached_property
    def result(self) -> Result | None:
        """The answer to a question. Nothing is computed until it is read."""
        if not (self.query and self.query.purpose == tree.Answer()):
            return None
        inquiry = self.inquiry
        return linked_result(inquiry.schema, self.query, inquiry.context, is_preview=inquiry.is_preview)

    @property
    def is_command(self) -> bool:
        """Whether its best reading asks for an edit, an action or a deletion."""
        query = self.query or (self.interpretation.readings[0].query if self.intent else None)
        return query is not None and isinstance(query.purpose, tree.Change)

    @property
    def is_follow_up(self) -> bool:
        """Whether it adds to the list that she has before her, or is about a record that she only pointed at."""
        at_hand = {(record.model, str(record.key)) for record in self.inquiry.context.records}
        values = (value for argument in self.arguments for value in argument.values)
        unnamed = (value for value in values if not set(words(value.description)) & set(words(value.extracted)))
        is_pointed_at = any((type(value.row), str(value.value)) in at_hand for value in unnamed)
        return bool(self.intent) and (is_pointed_at or self.interpretation.readings[0].refines)

    @cached_property
    def reading(self) -> Reading | None:
        """The one that leads to the intent."""
        readings = self.interpretation.readings if self.intent else ()
        return next((reading for reading in readings if resolver_of(self.inquiry, reading) is self.intent), None)

    @cached_property
    def alternatives(self) -> list[Alternative]:
        inquiry, readings = self.inquiry, self.interpretation.readings
        shown = [self.reading] if self.reading else []
        least = inquiry.catalog.profile.match_threshold if self.intent else -inf
        pages = {}
        for reading in readings:
            is_new = rivals.identity(reading) not in map(rivals.identity, shown)
            if is_new and reading.score >= least and (page := resolver_of(inquiry, reading)):
                pages[len(shown)] = page
                shown.append(reading)
            if len(pages) == MOST_ALTERNATIVES:
                break
        with inquiry.context.active():
            titles = rivals.titles(inquiry, shown) if pages else []
        return [Alternative(inquiry, shown[at], page, titles[at]) for at, page in pages.items()]


def resolve(
    request: HttpRequest,
    text: str,
    *,
    context: Context | None = None,
    answers: Iterable[Answer] = (),
    preview: bool = False,
) -> Resolution:
    """Turn a sentence into a page that the request's user may open.

    To answer a clarification, send the same sentence again with every answer so far.
    """
    context = context or Context()
    with context.active():
        inquiry = Inquiry.open(Caller.of(request), text, context, is_preview=preview)
        resolution = work_out(inquiry, answers)
        if not preview:
            resolved.send_robust(Resolution, resolution=resolution)
        return resolution


def work_out(inquiry: Inquiry, answers: Iterable[Answer] = (), *, asks_model: bool = True) -> Resolution:
    """Understand and conclude. Answers meet the reading that raised their questions, so no model is asked again."""
    proposal, answers = opinions.unseal(inquiry, answers)
    given = Answers(inquiry, answers)
    interpretation = understand(inquiry, given, asks_model=asks_model and not answers)
    return conclude(inquiry, opinions.adopt(inquiry, interpretation, proposal) if proposal else interpretation, given)


def understand(inquiry: Inquiry, answers: Answers, *, asks_model: bool = True) -> Interpretation:
    """Which resolver she means, and which of her words fill which parameter."""
    with embeddings.bounded(inquiry) as wait:
        local = _read_locally(inquiry, answers)
    if wait.has_failed and not local.refusals:
        outage = Unresolved(inquiry.sentence.text, _("Search by meaning is unavailable just now. Try naming the page."))
        local = replace(local, refusals=(outage,), interpreter=opinions.FALLBACK)
    return opinions.second_opinion(inquiry, local) if asks_model else local


def _read_locally(inquiry: Inquiry, answers: Answers) -> Interpretation:
    read = _choose(inquiry, with_page_terms(inquiry, interpret), answers)
    if not (answer := answers.take(rephrasing_id(answers))):
        return read
    if not answer.text:
        raise invalid_answer()
    for sentence in rephrasings(inquiry.sentence, read.readings[0].unresolved if read.readings else (), answer.text):
        again = interpret(replace(inquiry, sentence=sentence))
        if again.verdict is not Verdict.NOTHING and not again.readings[0].unresolved:
            return _choose(inquiry, again, answers)
    return read


def _choose(inquiry: Inquiry, read: Interpretation, answers: Answers) -> Interpretation:
    """The reading that she picked, whether or not she was asked."""
    if (position := picked(answers, [rivals.identity(reading) for reading in read.readings])) is not None:
        return Interpretation(Verdict.SURE, (replace(read.readings[position], score=1.0),))
    offered = rivals.offered(inquiry, read) if read.verdict is Verdict.UNSURE else []
    if not (offered and (answer := answers.take(rivals.question_id(answers, offered)))):
        return read
    is_of_one_page = len({reading.resolver.name for reading in offered}) == 1
    position = rivals.which_reading(inquiry, answers, offered).position_of(answer, by_words=is_of_one_page)
    chosen = _named_by(inquiry, answer.text or "", read.readings) if position is None else offered[position]
    return Interpretation(Verdict.SURE, (replace(chosen, score=1.0),)) if chosen else read


def _named_by(inquiry: Inquiry, typed: str, readings: Sequence[Reading]) -> Reading | None:
    """The one reading whose page her words name."""
    resolvers = (resolver for r in readings for resolver in (r.resolver, resolver_of(inquiry, r)) if resolver)
    picked = interpret(replace(inquiry, sentence=Sentence(typed), permitted={r.name: r for r in resolvers}))
    page = resolver_of(inquiry, picked.readings[0]) if picked.verdict is Verdict.SURE else None
    named = [reading for reading in readings if page and resolver_of(inquiry, reading) is page]
    return named[0] if len(named) == 1 else None


def conclude(inquiry: Inquiry, interpretation: Interpretation, answers: Answers) -> Resolution:
    """Bind the best reading. For a program that opens no page, RESOLVED has arguments and no URL."""
    nothing, is_sure = Resolution(Status.NO_MATCH, inquiry, interpretation), interpretation.verdict is Verdict.SURE
    if not is_sure:
        answers.require_all_used()
    if interpretation.verdict is Verdict.NOTHING:
        return replace(nothing, unresolved=interpretation.refusals)
    if not (offered := rivals.offered(inquiry, replace(interpretation, rivals=1) if is_sure else interpretation)):
        reason = _("These records have no such page, or you do not have permission to open it.")
        return replace(nothing, unresolved=[Unresolved(inquiry.sentence.text, reason)])
    reading = offered[0]
    with inquiry.timed("binding"), contained(reading.resolver.name):
        binding = _bind(inquiry, reading, answers, with_link=is_sure)
        status, clarification = Status.NEEDS_INPUT if binding.clarification else Status.RESOLVED, binding.clarification
        if not is_sure:
            status, clarification = Status.AMBIGUOUS, rivals.which_reading(inquiry, answers, offered)
        if clarification and isinstance(interpretation, opinions.Opinion):
            clarification = opinions.seal(inquiry, interpretation, clarification)
        answers.require_all_used()
        return replace(
            nothing,
            status=status,
            intent=binding.resolver,
            confidence=round(min(max(reading.score, 0.0), 1.0), 3),
            url=binding.url,
            arguments=binding.arguments,
            unresolved=binding.unresolved,
            clarification=clarification,
            query=binding.query,
        )
    return replace(nothing, unresolved=[Unresolved(inquiry.sentence.text, _("That page cannot be opened just now."))])


def _bind(inquiry: Inquiry, reading: Reading, answers: Answers, *, with_link: bool = True) -> Binding:
    return (bind_query if reading.query else bind)(inquiry, reading, answers, with_link=with_link)
