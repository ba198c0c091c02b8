"""The local interpreter: annotate, let both grammars propose, rank their candidates together, and decide."""

from dataclasses import replace

from django.utils.translation import gettext as _

from intents.index.encoders import available_encoder
from intents.interpreters.local import arguments
from intents.interpreters.local.annotations import Annotations, dictionary
from intents.interpreters.local.decision import decide
from intents.interpreters.local.queries.reader import QueryReader
from intents.interpreters.local.ranker import probabilities
from intents.interpreters.local.sites import joined_across_sites
from intents.interpreters.local.whole_names import preferring_whole_name
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Reading, Unresolved, Verdict
from intents.query.tree import Answer, SetFields, values_in
from realms.text.tokens import words

MOST_READINGS = 6
_LIKELY_TWIN = 0.2
"""A function with less than this share of an edit's probability is not taken to mean the same."""


def interpret(inquiry: Inquiry) -> Interpretation:
    if not inquiry.sentence.word_positions or not inquiry.permitted:
        return Interpretation(Verdict.NOTHING, ())
    encoder, language = available_encoder(inquiry.catalog.profile), inquiry.language
    with inquiry.timed("annotating"):
        notes = Annotations(inquiry.sentence, language, inquiry.context.local_now, dictionary(language, encoder))
    filled, reader = arguments.readings(inquiry, notes, encoder), QueryReader(inquiry, notes, encoder)
    shares = probabilities([*(reading.score for reading in filled), *(one.score for one in reader.candidates)])
    if reader.is_taught:  # The ranker was fitted with no terms, and doubts a sentence that has no noun.
        shares = [share / sum(shares) for share in shares]
    readings = [replace(reading, score=share) for reading, share in zip(filled, shares, strict=False)]
    queries = [one.query for one in reader.candidates]
    queried = reader.readings(joined_across_sites(inquiry, queries, shares[len(filled) :]))
    # An operator's example gives only the bare page, which a query of that page says better.
    read = {reading.resolver.name for reading in queried[:1] if reading.is_complete}
    spare = sum(reading.score for reading in readings if reading.resolver.name in read)
    queried[:1] = [replace(reading, score=reading.score + spare) for reading in queried[:1]]
    readings = [*queried, *(reading for reading in readings if reading.resolver.name not in read)]
    readings = sorted(_without_twins(inquiry, readings), key=lambda reading: -reading.score)[:MOST_READINGS]
    if readings and (refusal := arguments.prohibition(inquiry, notes, [reading.resolver for reading in readings])):
        bare = tuple(Reading(reading.resolver, 0) for reading in readings)
        return Interpretation(Verdict.NOTHING, bare, refusals=(refusal,), is_prohibition=True)
    decided = preferring_whole_name(inquiry, notes, decide(readings, inquiry.catalog.profile))
    if not reader.has_timed_out:
        return replace(decided, refusals=reader.refusals) if decided.verdict is Verdict.NOTHING else decided
    cut_off = Unresolved(inquiry.sentence.text, _("The search for names took too long, and was cut off."))
    marked = (
        replace(r, unresolved=tuple(dict.fromkeys((cut_off, *r.unresolved))), is_complete=False) for r in readings
    )
    return replace(decided, readings=tuple(marked), refusals=(cut_off,))


def _without_twins(inquiry: Inquiry, readings: list[Reading]) -> list[Reading]:
    """A function and a query that use the same words are one request, and the function is the host's way to do it."""
    functions = (r for r in readings if not r.query and r.is_complete and not inquiry.program(r.resolver).opens_page)
    if not (function := max(functions, key=lambda reading: reading.score, default=None)):
        return readings
    twins = [reading for reading in readings if _is_twin(inquiry, function, reading) or _is_guess(function, reading)]
    if function.score < _LIKELY_TWIN * max((twin.score for twin in twins), default=0):
        return readings
    joined = replace(function, score=function.score + sum(twin.score for twin in twins))
    return [joined if reading is function else reading for reading in readings if reading not in twins]


def _is_guess(function: Reading, other: Reading) -> bool:
    """Whether a less likely answer only guesses at the words that a function explains."""
    is_answer = other.query is not None and other.query.purpose == Answer()
    return is_answer and not other.is_literal and other.score < function.score


def _is_twin(inquiry: Inquiry, function: Reading, edit: Reading) -> bool:
    if not (edit.query and isinstance(edit.query.purpose, SetFields)):
        return False
    slots = [inquiry.program(function.resolver).slots[mention.slot] for mention in function.mentions]
    if any(slot.takes_text for slot in slots):
        return False  # It may add to a text that the edit would replace.
    model = inquiry.schema.model(edit.query.subject)
    taken = {word for mention in function.mentions for word in words(mention.text)}
    said = {word for value in values_in(edit.query) for word in words(value.said)}
    return bool(said) and said <= taken and any(slot.table and slot.table.model is model for slot in slots)
