"""Reads a message, which may answer the open question or leave it behind. Nothing here writes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import pgettext

from assistant.conversations.memory import Question, claims
from intents.pipeline.clarifications import Answer, invalid_answer, option_id
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Verdict
from intents.pipeline.rivals import identity
from intents.query.serialization import dump
from intents.query.tree import values_in
from intents.resolution import Resolution, Status, work_out
from realms.text.tokens import Sentence, Span, clean, words
from security.caller import Caller
from security.errors import Code, UsherError

MOST_ANSWERS = 20
"""Every answer is replayed with each later one, so the chain has an end."""


@dataclass(frozen=True)
class Heard:
    resolution: Resolution
    answers: tuple[Answer, ...] = ()
    """All that she has answered about the resolution's sentence."""

    @property
    def question(self) -> Question | None:
        resolution, context = self.resolution, self.resolution.inquiry.context
        if not (resolution.clarification and resolution.intent):
            return None
        filled = tuple(argument.slot.name for argument in resolution.arguments)
        return Question(
            clarification=resolution.clarification,
            sentence=resolution.inquiry.sentence.text,
            answers=self.answers,
            language=context.language,
            url=context.url,
            records=claims(context.remembered),
            previous=dump(context.previous) if context.previous else None,
            selected=claims(context.selected),
            is_about_intent=resolution.status is Status.AMBIGUOUS,
            filled=filled,
            labels=tuple(p.caption for p in resolution.intent.parameters if p.required and p.name not in filled),
        )


def hear(caller: Caller, text: str, context: Context, answers: Iterable[Answer] = ()) -> Heard:
    """A sentence of its own, read locally. A language model has its say later, with the whole conversation."""
    latest = {answer.clarification_id: answer for answer in answers}.values()
    with context.active():
        inquiry = Inquiry.open(caller, text, context, pages_only=False)
        resolution = work_out(inquiry, latest, asks_model=False)
    return Heard(resolution, tuple(map(_storable, latest)))


def hear_answers(caller: Caller, question: Question | None, context: Context, answers: Sequence[Answer]) -> Heard:
    """Answers that the client sent as such. They must meet the open question, so a second click does nothing."""
    if not (question and any(answer.clarification_id == question.clarification.id for answer in answers)):
        raise invalid_answer()
    if len({answer.clarification_id for answer in (*question.answers, *answers)}) > MOST_ANSWERS:
        raise invalid_answer()
    return hear(caller, question.sentence, question.restore(context), [*question.answers, *answers])


def hear_reply(caller: Caller, question: Question, text: str, context: Context) -> Heard | None:
    """What she typed after a question: its answer, a new request, or with None that she lets it go."""
    asked = question.clarification
    position = asked.position_of(Answer(asked.id, text=text))
    chosen = [] if position is None else [asked.options[position]]
    if question.is_about_intent and len(asked.options) == 1 and _is_among(text, _assents()):
        chosen = list(asked.options)
    is_refusal = question.is_about_intent and _is_among(text, _refusals())
    if not chosen and (is_refusal or _is_among(text, _withdrawals())):
        return None
    if len(chosen) == 1:
        return _try(caller, question, context, Answer(asked.id, chosen[0].id)) or hear(caller, text, context)

    attempts = [
        answered
        for typed in dict.fromkeys([text, _without_label(text, question)])
        if (answered := _try(caller, question, context, Answer(asked.id, text=typed)))
    ]
    answered = next((attempt for attempt in attempts if _has_advanced(question, attempt)), None)
    if answered and _names_a_value(question, answered):
        return answered
    fresh = hear(caller, text, context)
    if not attempts or _is_new_request(question, fresh.resolution, is_taken=answered is not None):
        return fresh
    return answered or (fresh if question.is_about_intent else attempts[-1])


def _try(caller: Caller, question: Question, context: Context, answer: Answer) -> Heard | None:
    """None if the question no longer arises, since her rows or permissions changed."""
    try:
        return hear_answers(caller, question, context, [answer])
    except UsherError as error:
        if error.code is not Code.INVALID_ANSWER:
            raise
        return None


def _has_advanced(question: Question, answered: Heard) -> bool:
    if question.is_about_intent:
        return answered.resolution.status is not Status.AMBIGUOUS
    if answered.resolution.status is Status.RESOLVED:
        return True
    return any(argument.slot.name not in question.filled for argument in answered.resolution.arguments)


def _names_a_value(question: Question, answered: Heard) -> bool:
    """Whether all of her words name a row or a known value. Free text, numbers and dates would fit too much."""
    slots = [argument.slot for argument in answered.resolution.arguments if argument.slot.name not in question.filled]
    return not question.is_about_intent and bool(slots) and all(slot.source and not slot.takes_text for slot in slots)


def _is_new_request(question: Question, fresh: Resolution, *, is_taken: bool) -> bool:
    """Whether the message plainly asks for something. The bar is higher if the question would take it too."""
    interpretation = fresh.interpretation
    if interpretation.verdict is Verdict.NOTHING:
        return False
    reading, is_sure = interpretation.readings[0], interpretation.verdict is Verdict.SURE
    if question.is_about_intent:
        offered = {option.id for option in question.clarification.options}
        has_values = any(mention.text for mention in reading.mentions) or any(values_in(reading.query))
        is_offered = option_id(question.clarification.id, identity(reading)) in offered
        return is_sure and (not is_offered or has_values)
    typed = words(fresh.inquiry.sentence.text)
    values = [term.text for mention in reading.mentions for term in mention.terms]
    values += [value.said for value in values_in(reading.query)]
    others = [*values, *(item.text for item in reading.unresolved), *question.labels, *_articles()]
    if not set(typed).difference(*map(words, others)):
        return False
    if is_taken:
        return is_sure and reading.is_complete and len(typed) > 1
    return is_sure or reading.is_complete


def _without_label(text: str, question: Question) -> str:
    """The name alone, of an answer that also says what kind of thing it names."""
    sentence = Sentence(text)
    padding = {word for phrase in (*question.labels, *_articles()) for word in words(phrase)}
    kept = [at for at in sentence.word_positions if sentence.folded[at] not in padding]
    return sentence.quote(Span(kept[0], kept[-1] + 1)) if kept else text


def _storable(answer: Answer) -> Answer:
    return Answer(answer.clarification_id, answer.option_id, clean(answer.text or "") or None)


def _is_among(text: str, phrases: Iterable[str]) -> bool:
    return words(text) in map(words, phrases)


def _assents() -> list[str]:
    return pgettext("ways to agree, with commas between", "yes, yes please, yeah, yep, ok, okay, sure").split(",")


def _refusals() -> list[str]:
    return pgettext("ways to turn a suggestion down, with commas between", "no, no thanks, nope, neither").split(",")


def _withdrawals() -> list[str]:
    return pgettext("ways to drop a request, with commas between", "cancel, stop, never mind, forget it").split(",")


def _articles() -> list[str]:
    return pgettext("words around a name in a short answer, with commas between", "the, to, one, please").split(",")
