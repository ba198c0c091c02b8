"""Finds the subject of a sentence: the kind of record that it is about."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import OSA

from intents.interpreters.rules.marks import MOST_MARKS, Marks, mask_of, positions_of, word
from intents.interpreters.rules.vocabulary import Noun, Vocabulary
from intents.language.cues import Cue
from intents.language.morphology import head_of
from realms.text.names import INFLECTED, Hit
from realms.text.tokens import Span

HEAD, MODIFIER, SYNONYM = 0.85, 0.75, 0.9


@dataclass(frozen=True)
class Subject:
    span: Span
    family: str
    quality: float
    is_plural: bool | None
    is_verb: bool = False
    """It is the verb that makes such a record: "subscribe" for a subscriber."""
    is_guess: bool = False
    is_faint: bool = False
    """A guess that stands only if a value of its records bears it out."""


def named_subjects(marks: Marks, vocabulary: Vocabulary) -> list[Subject]:
    hits = vocabulary.noun_index.find(
        marks.sentence,
        weak=marks.weak - set(positions_of(marks.cued & ~marks.glue)),
        suspect=positions_of(marks.suspect),
    )
    subjects: dict[tuple[Span, str], Subject] = {}
    for hit in hits[:MOST_MARKS]:
        for noun in hit.targets:
            if subject := _subject(marks, vocabulary, hit, noun):
                subjects.setdefault((subject.span, subject.family), subject)
    named = mask_of(*(subject.span for subject in subjects.values()))
    return [*subjects.values(), *_verbs(marks, vocabulary, named), *_split_words(marks, vocabulary)]


def _subject(marks: Marks, vocabulary: Vocabulary, hit: Hit[Noun], noun: Noun) -> Subject | None:
    said = [marks.sentence.folded[at] for at in hit.span.positions if marks.words >> at & 1]
    if mask_of(hit.span) & marks.sure_values:
        return None
    nearest = min(noun.words, key=lambda text: OSA.distance(text, said[-1]))
    if hit.spelling == INFLECTED and not _is_plural_of(said[-1], nearest, marks):
        return None
    is_plural = noun.is_plural if hit.spelling == 1 else said[-1].endswith(marks.language.wording.plurals)
    head = head_of(noun.words, marks.language)
    if hit.is_whole or any(OSA.distance(text, head) <= 2 for text in said):
        quality = 1 if hit.is_whole else HEAD
    elif mask_of(hit.span) & marks.unknown:
        # A compound is often cut to its first word: "refunds" for refund requests.
        quality, is_plural = MODIFIER, said[-1].endswith(marks.language.wording.plurals)
    else:
        return None
    # "File a copy" makes a file.
    is_object_next = marks.has(hit.span.end, Cue.DETERMINER) or any(
        a.unit and a.span.start == hit.span.end for a in marks.amounts
    )
    is_verb = hit.span == word(0) and marks.has(0, Cue.INSERT) and is_object_next
    return Subject(hit.span, noun.family, max(hit.spelling, SYNONYM) * quality, is_plural, is_verb)


def _is_plural_of(typed: str, known: str, marks: Marks) -> bool:
    """Whether two words with one stem differ only in number."""
    longer = max(typed, known, key=len)
    return longer.endswith(marks.language.wording.plurals) and 0 < abs(len(typed) - len(known)) < 3


def _verbs(marks: Marks, vocabulary: Vocabulary, named: int) -> Iterator[Subject]:
    """The first word that matters, if it shares a noun's root and is no participle."""
    for at in positions_of(marks.content & ~marks.sure_values)[:1]:
        text = marks.sentence.folded[at]
        if named >> at & 1 or text.endswith(marks.language.wording.participles):
            return
        if marks.is_capitalized(at):
            return
        for family in vocabulary.families_of_verb(text):
            yield Subject(word(at), family, 1.0, False, is_verb=True)


def _split_words(marks: Marks, vocabulary: Vocabulary) -> Iterator[Subject]:
    """A noun of one word that was typed as two."""
    folded, positions = marks.sentence.folded, marks.sentence.word_positions
    joined = {folded[one] + folded[other]: Span(one, other + 1) for one, other in pairwise(positions)}
    for noun in vocabulary.nouns:
        if len(noun.words) == 1 and (span := joined.get(noun.words[0])):
            yield Subject(span, noun.family, SYNONYM, noun.is_plural)
