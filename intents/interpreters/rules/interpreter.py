"""The local interpreter: mark the sentence, shortlist resolvers, look up names, and let the fullest reading win."""

from dataclasses import replace

from django.utils.translation import gettext as _

from intents.index.encoders import available_encoder
from intents.interpreters.rules.evidence import judge
from intents.interpreters.rules.marks import Marks, mask_of, positions_of
from intents.interpreters.rules.search import Search
from intents.interpreters.rules.vocabulary import Vocabulary
from intents.language.cues import WRITES, Cue
from intents.metadata.specs import ResolverSpec
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Reading, Unresolved, Verdict


def interpret(inquiry: Inquiry) -> Interpretation:
    if not inquiry.sentence.word_positions or not inquiry.permitted:
        return Interpretation(Verdict.NOTHING, ())
    encoder = available_encoder(inquiry.catalog.profile)
    with inquiry.timed("marking"):
        knows = encoder.knows if encoder else lambda word: False
        marks = Marks(inquiry.sentence, inquiry.language, inquiry.context.local_now, knows)
    search = Search(inquiry, marks, encoder)
    readings = search.run()
    verdict, rivals = judge(readings, inquiry.catalog.profile)
    if readings and (forbidden := _prohibition(marks, search.vocabulary, [reading.resolver for reading in readings])):
        refusal = Unresolved(marks.text(forbidden), _("You asked not to, so nothing was done."))
        return Interpretation(Verdict.NOTHING, tuple(Reading(r.resolver, 0) for r in readings), refusals=(refusal,))
    if search.lookups.timed_out:
        cut_off = Unresolved(inquiry.sentence.text, _("The search for names took too long, and was cut off."))
        readings = [replace(r, unresolved=(cut_off, *r.unresolved), is_complete=False) for r in readings]
        return Interpretation(verdict, tuple(readings), rivals, refusals=(cut_off,))
    return Interpretation(verdict, tuple(readings), rivals)


def _prohibition(marks: Marks, vocabulary: Vocabulary, resolvers: list[ResolverSpec]) -> int:
    """The words of "don't delete", where the sentence opens so and the verb is what a resolver does."""
    for cue in marks.find(Cue.PROHIBITION):
        following = positions_of(marks.content >> cue.end << cue.end)[:1]
        if following and not marks.content & (1 << cue.start) - 1:
            root = vocabulary.root(marks.sentence.folded[following[0]])
            is_own = any(root in title for one in resolvers if not one.nouns for title in vocabulary.topic(one)[0])
            if is_own or marks.has(following[0], *WRITES):
                return mask_of(cue) | 1 << following[0]
    return 0
