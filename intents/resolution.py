"""Resolves a sentence: interpret, map to keys, authorize, and ask the program for a URL."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.translation import gettext as _

from intents.interpreters.llm import embeddings, opinions
from intents.interpreters.rules.interpreter import interpret
from intents.metadata.specs import ResolverSpec
from intents.pipeline.binding import Binding, bind
from intents.pipeline.clarifications import Answer, Answers, Clarification, Option, invalid_answer, option_id
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Reading, Unresolved, Verdict
from intents.pipeline.slots import Argument
from realms.text.tokens import Sentence
from realms.text.translations import localize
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

    @cached_property
    def url(self) -> str | None:
        """Its page, if that needs no question. A reading that leaves words over gives the bare page."""
        # Finding a record by its list's filters costs as much as that list's page.
        is_direct = self.reading.is_complete and not any(m.slot.startswith("record.") for m in self.reading.mentions)
        reading = self.reading if is_direct else Reading(self.reading.resolver, 0)
        is_wanting = not reading.mentions and any(parameter.required for parameter in reading.resolver.parameters)
        if is_wanting or not self.inquiry.program(reading.resolver).opens_page:
            return None
        with self.inquiry.context.active(), contained(reading.resolver.name):
            binding = bind(self.inquiry, reading, Answers(self.inquiry))
            return None if binding.clarification else _link(binding, reading)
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

    @cached_property
    def alternatives(self) -> list[Alternative]:
        others = [reading for reading in self.interpretation.readings if reading.resolver is not self.intent]
        if self.intent:
            others = [reading for reading in others if reading.score >= self.inquiry.catalog.profile.match_threshold]
        return [Alternative(self.inquiry, reading) for reading in others[:MOST_ALTERNATIVES]]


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
    asked = answers.clarification_id("intent")
    if not (answer := answers.take(asked)):
        return interpret(inquiry)
    if answer.text:
        rivals = {reading.resolver.name: reading.resolver for reading in interpret(inquiry).readings}
        picked = interpret(replace(inquiry, sentence=Sentence(answer.text), permitted=rivals))
        if picked.verdict is not Verdict.SURE:
            return interpret(inquiry)
        chosen = picked.readings[0].resolver
    elif offered := [name for name in inquiry.permitted if option_id(asked, name) == answer.option_id]:
        chosen = inquiry.permitted[offered[0]]
    else:
        raise invalid_answer()
    readings = interpret(replace(inquiry, permitted={chosen.name: chosen})).readings or (Reading(chosen, 0),)
    return Interpretation(Verdict.SURE, (replace(readings[0], score=1.0),))


def conclude(inquiry: Inquiry, interpretation: Interpretation, answers: Answers) -> Resolution:
    """Bind the best reading. For a program that opens no page, RESOLVED has arguments and no URL."""
    nothing = Resolution(Status.NO_MATCH, inquiry, interpretation)
    if interpretation.verdict is not Verdict.SURE:
        answers.require_all_used()
    if interpretation.verdict is Verdict.NOTHING:
        return replace(nothing, unresolved=interpretation.refusals)
    reading = interpretation.readings[0]
    found = replace(nothing, intent=reading.resolver, confidence=round(min(max(reading.score, 0.0), 1.0), 3))
    with inquiry.timed("binding"), contained(reading.resolver.name):
        binding = bind(inquiry, reading, answers)
        status, clarification = Status.NEEDS_INPUT if binding.clarification else Status.RESOLVED, binding.clarification
        if interpretation.verdict is Verdict.UNSURE:
            status, clarification = Status.AMBIGUOUS, _which_intent(interpretation, answers)
        if clarification and isinstance(interpretation, opinions.Opinion):
            clarification = opinions.seal(inquiry, interpretation, clarification)
        answers.require_all_used()
        url = _link(binding, reading) if status is Status.RESOLVED and binding.program.opens_page else None
        return replace(
            found,
            status=status,
            url=url,
            arguments=binding.arguments,
            unresolved=binding.unresolved,
            clarification=clarification,
        )
    return replace(nothing, unresolved=[Unresolved(inquiry.sentence.text, _("That page cannot be opened just now."))])


def _link(binding: Binding, reading: Reading) -> str:
    """The URL. What the page cannot take moves from the binding's arguments to its unresolved words."""
    link = (binding.program.refine if reading.refines else binding.program.link)(binding.arguments)
    dropped = [argument for argument, _reason in link.dropped]
    binding.arguments = [argument for argument in binding.arguments if argument not in dropped]
    binding.unresolved += link.unresolved
    return link.url


def _which_intent(interpretation: Interpretation, answers: Answers) -> Clarification:
    asked = answers.clarification_id("intent")
    rivals = [reading.resolver for reading in interpretation.readings[: interpretation.rivals]]
    options = tuple(Option(option_id(asked, rival.name), localize(rival.title)) for rival in rivals)
    return Clarification(asked, _("Which do you mean?") if len(options) > 1 else _("Is this what you mean?"), options)
