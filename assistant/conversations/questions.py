"""Reads a message, which may answer the open question or leave it behind. Nothing here writes."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.conversations import small_talk
from assistant.conversations.memory import Question, claims
from intents.language.cues import WRITES, Cue, find_cues
from intents.pipeline.clarifications import Answer, invalid_answer, option_id
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Verdict
from intents.pipeline.rivals import identity
from intents.pipeline.slots import Slot
from intents.pipeline.values import map_words
from intents.query.serialization import dump
from intents.query.tree import values_in
from intents.resolution import Resolution, Status, work_out
from realms.lookup.search import MOST_WORDS
from realms.lookup.timeouts import LookupTimeoutError
from realms.mappers import Match
from realms.text.tokens import Sentence, Span, clean, words
from realms.text.translations import variants
from security.caller import Caller
from security.errors import Code, UsherError

MOST_ANSWERS = 20
"""Every answer is replayed with each later one, so the chain has an end."""
_LIKELY = 0.35
"""Any word can be guessed to mean some list, so a doubtful request needs this probability to leave a question."""

_OPENS_A_REQUEST = {*WRITES, Cue.SHOW, Cue.DISPLAY, Cue.LIST, Cue.SEARCH, Cue.INTERROGATIVE, Cue.COUNT, Cue.SUM}


@dataclass(frozen=True)
class Heard:
    resolution: Resolution
    answers: tuple[Answer, ...] = ()
    """All that she has answered about the resolution's sentence."""
    may_be_request: bool = False
    """Her last answer was taken as free text, though it can also be read as a request."""
    is_revised: bool = False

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
    if question.is_about_intent and len(asked.options) == 1 and small_talk.is_assent(text):
        chosen = list(asked.options)
    is_refusal = question.is_about_intent and small_talk.is_refusal(text)
    if not chosen and (is_refusal or small_talk.is_withdrawal(text)):
        return None
    if len(chosen) == 1:
        return _try(caller, question, context, Answer(asked.id, chosen[0].id)) or hear(caller, text, context)

    attempts = [
        answered
        for typed in dict.fromkeys([text, _without_label(text, question.labels)])
        if (answered := _try(caller, question, context, Answer(asked.id, text=typed)))
    ]
    answered = next((attempt for attempt in attempts if _has_advanced(question, attempt)), None)
    if answered and _names_a_value(question, answered):
        return answered
    if answered and _gives_text(question, answered) and small_talk.is_refusal(text):
        return None
    if attempts and (revised := _revised(caller, question, text, context, attempts[0].resolution)):
        return revised
    fresh = hear(caller, text, context)
    if not attempts or _is_new_request(question, fresh.resolution, is_taken=answered is not None):
        return fresh
    if answered and _gives_text(question, answered):
        return replace(answered, may_be_request=_is_read_whole(fresh.resolution.interpretation))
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
    """Whether all of her words name one row or known value. Free text, numbers and dates would fit too much."""
    slots = [argument.slot for argument in answered.resolution.arguments if argument.slot.name not in question.filled]
    return not question.is_about_intent and len(slots) == 1 and bool(slots[0].source) and not slots[0].takes_text


def _gives_text(question: Question, answered: Heard) -> bool:
    return any(a.slot.takes_text and a.slot.name not in question.filled for a in answered.resolution.arguments)


def _revised(caller: Caller, question: Question, text: str, context: Context, so_far: Resolution) -> Heard | None:
    """Of a value that was given already, "sorry, I meant B" is a replacement, and its bare name only a repeat."""
    correction, context = small_talk.corrected(text), question.restore(context)
    for argument in (a for a in so_far.arguments if a.slot.name in question.filled and not a.slot.takes_text):
        name = _without_label(correction or text, [argument.slot.parameter.caption])
        matches = _matches(so_far.inquiry, argument.slot, name) if argument.slot.source else ()
        # A name that fits no row is a correction all the same, and she is told that it fits none.
        if not (matches or (argument.slot.is_record and name[0].isupper() and small_talk.says_what_was_meant(text))):
            continue
        if {str(match.value) for match in matches} == set(map(str, argument.raw)):
            return hear(caller, question.sentence, context, question.answers)
        if correction:
            said = rf"(?<!\w){re.escape(argument.values[0].extracted)}(?!\w)"
            found = re.search(said, question.sentence) if argument.text else None
            start, end = found.span() if found else (len(question.sentence),) * 2
            revised = hear(caller, f"{question.sentence[:start]} {name} {question.sentence[end:]}", context)
            return replace(revised, is_revised=bool(matches))
    return None


def _matches(inquiry: Inquiry, slot: Slot, name: str) -> tuple[Match, ...]:
    with suppress(LookupTimeoutError):
        return map_words(inquiry, slot, name) if len(words(name)) <= MOST_WORDS else ()
    return ()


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
    others = [*values, *(item.text for item in reading.unresolved), *question.labels, *small_talk.articles()]
    if not set(typed).difference(*map(words, others)):
        return False
    if is_taken:
        return is_sure and _is_read_whole(interpretation) and len(typed) > 1 and _is_worded_as_request(fresh)
    likelihood = sum(rival.score for rival in interpretation.readings[: interpretation.rivals])
    return is_sure or (reading.is_complete and likelihood >= _LIKELY)


def _is_worded_as_request(fresh: Resolution) -> bool:
    """A remark can be read as a query too, but it seldom opens like a request or names the kind of record."""
    reading, sentence = fresh.interpretation.readings[0], fresh.inquiry.sentence
    if reading.query is None:
        return True
    opening = set(sentence.word_positions)
    for cued in find_cues(sentence, fresh.inquiry.language):
        if cued.span.start != min(opening, default=None):
            break
        if cued.cues & _OPENS_A_REQUEST:
            return True
        opening -= set(cued.span.positions)
    return any(set(words(noun)) <= set(words(sentence.text)) for noun in variants(*reading.resolver.nouns))


def _is_read_whole(read: Interpretation) -> bool:
    return read.verdict is not Verdict.NOTHING and read.readings[0].is_complete and not read.readings[0].is_loose


def _without_label(text: str, labels: Iterable[str]) -> str:
    """The name alone, of an answer that also says what kind of thing it names."""
    sentence = Sentence(text)
    padding = {word for phrase in (*labels, *small_talk.articles()) for word in words(phrase)}
    kept = [at for at in sentence.word_positions if sentence.folded[at] not in padding]
    return sentence.quote(Span(kept[0], kept[-1] + 1)) if kept else text


def _storable(answer: Answer) -> Answer:
    return Answer(answer.clarification_id, answer.option_id, clean(answer.text or "") or None)
