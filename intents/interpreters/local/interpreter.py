"""The local interpreter: annotate, let both grammars propose, rank their candidates together, and decide."""

from dataclasses import replace

from django.utils.translation import gettext as _

from intents.index.encoders import available_encoder
from intents.interpreters.local import arguments
from intents.interpreters.local.annotations import Annotations, dictionary
from intents.interpreters.local.decision import decide
from intents.interpreters.local.queries.reader import QueryReader
from intents.interpreters.local.ranker import probabilities
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Reading, Unresolved, Verdict

MOST_READINGS = 6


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
    queried = reader.readings(shares[len(filled) :])
    # An operator's example gives only the bare page, which a query of that page says better.
    read = {reading.resolver.name for reading in queried[:1] if reading.is_complete}
    spare = sum(reading.score for reading in readings if reading.resolver.name in read)
    queried[:1] = [replace(reading, score=reading.score + spare) for reading in queried[:1]]
    readings = [*queried, *(reading for reading in readings if reading.resolver.name not in read)]
    readings = sorted(readings, key=lambda reading: -reading.score)[:MOST_READINGS]
    if readings and (refusal := arguments.prohibition(inquiry, notes, [reading.resolver for reading in readings])):
        bare = tuple(Reading(reading.resolver, 0) for reading in readings)
        return Interpretation(Verdict.NOTHING, bare, refusals=(refusal,), is_prohibition=True)
    decided = decide(readings, inquiry.catalog.profile)
    if not reader.has_timed_out:
        return replace(decided, refusals=reader.refusals) if decided.verdict is Verdict.NOTHING else decided
    cut_off = Unresolved(inquiry.sentence.text, _("The search for names took too long, and was cut off."))
    marked = (
        replace(r, unresolved=tuple(dict.fromkeys((cut_off, *r.unresolved))), is_complete=False) for r in readings
    )
    return replace(decided, readings=tuple(marked), refusals=(cut_off,))
