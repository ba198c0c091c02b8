"""Claims on the words that say which page is meant: its subject, its verb and its own phrases."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from intents.interpreters.rules.candidates import Candidate
from intents.interpreters.rules.claims import Claim, Kind
from intents.interpreters.rules.marks import Marks, mask_of, positions_of, word
from intents.language.cues import WRITES, Cue, single_words
from realms.text.tokens import Span
from realms.text.translations import variants
from security.specs import ActivityType

VERBS = {
    ActivityType.INSERT: Cue.INSERT,
    ActivityType.UPDATE: Cue.UPDATE,
    ActivityType.DELETE: Cue.DELETE,
    ActivityType.DISPLAY: Cue.DISPLAY,
    ActivityType.LIST: Cue.LIST,
}
_PARAPHRASE = 0.7
"""The similarity from which a sentence is taken for one of a page's examples."""


def verbs(marks: Marks, cue: Cue) -> list[Span]:
    """Where a verb stands. One that is also an idle word, and a misspelt one, count only as the first that matters."""
    opening = min(positions_of(marks.content), default=len(marks))
    found = [s for s in marks.find(cue) if cue not in WRITES or mask_of(s) & marks.content or s.start < opening]
    if marks.suspect >> opening & 1 and len(typed := marks.sentence.folded[opening]) > 3:
        known = (text for text, cues in single_words(marks.language).items() if cue in cues and text[0] == typed[0])
        if any(len(text) > 3 and _is_slip(typed, text) for text in known):
            found.append(word(opening))
    return found


def find_purpose(candidate: Candidate) -> Iterator[Claim]:
    marks, operation = candidate.marks, candidate.operation
    if operation is None:
        yield from _topic(candidate)
        return
    for subject in candidate.own_subjects:
        if not subject.is_verb or operation is ActivityType.INSERT:
            yield Claim(mask_of(subject.span), subject.quality, Kind.SUBJECT, bias=0.1 - subject.span.start / 100)
    for number, span in enumerate(verbs(marks, VERBS[operation])):
        if number and mask_of(span) & candidate.subject_mask:
            continue  # In "add a file" the second verb is the noun.
        if (
            operation is ActivityType.INSERT
            and len(marks) > 3
            and any(s.span < span and s.is_plural for s in candidate.own_subjects)
        ):
            continue  # "Which ones did we set up?"
        quality = 0.8 if mask_of(span) & marks.unknown else 1
        # "Open" is a filter in "open cases", and a verb in "open the cases" and "open case 5".
        is_plain = operation is not ActivityType.LIST or marks.has(span.end, Cue.DETERMINER)
        yield Claim(mask_of(span), quality, Kind.OPERATION, bias=0.3 * is_plain)
    if operation is ActivityType.LIST:
        for span in (span for span in marks.find(Cue.DISPLAY) if not mask_of(span) & marks.content):
            yield Claim(mask_of(span), 1, Kind.OPERATION, bias=0.3 if marks.has(span.end, Cue.DETERMINER) else -0.15)
    if operation is ActivityType.UPDATE and marks.find(Cue.TO):
        yield from (Claim(mask_of(span), 0.9, Kind.OPERATION) for span in verbs(marks, Cue.INSERT))
    yield from _example(candidate)


def _topic(candidate: Candidate) -> Iterator[Claim]:
    marks, vocabulary = candidate.marks, candidate.vocabulary
    titles, phrases = vocabulary.topic(candidate.resolver)
    for at in marks.sentence.word_positions:
        root = vocabulary.root(marks.sentence.folded[at])
        if any(root in title for title in titles):
            yield Claim(mask_of(word(at)), 0.9, Kind.TOPIC)
        elif root in phrases and (marks.content >> at & 1 or marks.has(at, *WRITES)):
            yield Claim(mask_of(word(at)), 0.5, Kind.TOPIC)


def _example(candidate: Candidate) -> Iterator[Claim]:
    """A sentence that says what an operator's example or description says needs neither the noun nor the verb."""
    marks, vocabulary, resolver, rank = candidate.marks, candidate.vocabulary, candidate.resolver, candidate.rank
    said = {at: vocabulary.root(marks.sentence.folded[at]) for at in positions_of(marks.content)}
    for example in variants(*resolver.examples):
        roots = vocabulary.roots(example)
        shared = [at for at, root in said.items() if root in roots]
        is_nearest = example == rank.phrase and rank.similarity >= _PARAPHRASE
        if shared and (is_nearest or roots <= set(said.values())):
            yield Claim(mask_of(*map(word, shared)), 0.9, Kind.TOPIC)
        if is_nearest and rank.similarity >= (1 + _PARAPHRASE) / 2:
            plain = (at for at in said if marks.sentence.folded[at].isalpha() and not marks.is_capitalized(at))
            yield Claim(mask_of(*map(word, [*shared, *plain])) & ~marks.sure_values, 0.75, Kind.TOPIC)


def _is_slip(typed: str, verb: str) -> bool:
    """Among short words, only swapped letters: "Edith" is no "edit"."""
    return OSA.distance(typed, verb) == 1 and (len(verb) > 5 or sorted(typed) == sorted(verb))
