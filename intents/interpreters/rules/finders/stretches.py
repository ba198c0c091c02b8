"""Where free text may begin and end. Nothing vouches for it, so it must not swallow a condition that failed."""

from collections.abc import Iterator

from intents.interpreters.rules.candidates import Candidate
from intents.interpreters.rules.marks import Marks, mask_of
from intents.language.cues import PREPOSITIONS, WRITES, Cue
from realms.text.tokens import Span

_LONGEST = 12
_JOINERS = frozenset(":=")
_BREAKS = frozenset(",;?!")


def stretches_after(
    candidate: Candidate, anchor: Span, *, is_announced: bool = False, is_prose: bool = False
) -> Iterator[Span]:
    """Each length that the text after `anchor` may have. Text that a label announces may run further."""
    marks = candidate.marks
    is_announced = is_announced or marks.sentence.folded[anchor.end : anchor.end + 1] == (":",)
    start = _start(marks, anchor.end, is_announced=is_announced)
    if quote := next((quote for quote in marks.quotes if quote.start == start + 1), None):
        yield quote
        return
    if start >= len(marks) or not marks.words >> start & 1:
        return
    if is_prose:
        yield Span(start, marks.words.bit_length())
    if marks.sure_values >> start & 1 and not marks.has(anchor.start, Cue.NAMING):
        return
    if marks.cued >> start & 1 and not _is_name_word(marks, start, is_announced):
        return
    for at in range(start, min(start + _LONGEST, len(marks))):
        if at > start and _ends_text(candidate, at, is_announced=is_announced):
            return
        is_fit_to_end = (
            marks.unknown >> at & 1 or marks.is_capitalized(at) or (is_announced and marks.content >> at & 1)
        )
        is_fit_to_end = is_fit_to_end or (is_announced and not marks.words >> at + 1)
        if marks.words >> at & 1 and is_fit_to_end and not _is_glued(marks, at + 1):
            yield Span(start, at + 1)


def stretch_before(candidate: Candidate, anchor: Span) -> Iterator[Span]:
    """The unknown words, or the quotation, just before `anchor`."""
    marks, end = candidate.marks, anchor.start
    if quote := next((quote for quote in marks.quotes if quote.end == end - 1), None):
        yield quote
        return
    if marks.has(end - 1, Cue.DETERMINER) and end > 1 and marks.has(end - 2, Cue.FILLER, Cue.TO):
        end -= 2  # "Add X as a ..."
    start, free = end, marks.unknown & ~candidate.subject_mask & ~candidate.label_mask
    while start > 0 and (free >> start - 1 & 1 or (start < end and _is_glued(marks, start))):
        start -= 1
    if mask_of(Span(start, end)) & free:
        yield Span(start, end)


def _start(marks: Marks, at: int, *, is_announced: bool) -> int:
    """Past the colon, the "is" or the "to" that joins a label to its text."""
    joining = (Cue.COPULA, Cue.TO, Cue.OF, Cue.BY, Cue.NAMING) if is_announced else ()
    while at < len(marks) and (
        marks.sentence.folded[at] in _JOINERS
        or (not is_announced and marks.sentence.folded[at] in ",-")
        or (marks.has(at, *joining) and not marks.is_capitalized(at))
    ):
        at += 1
    return at


def _is_name_word(marks: Marks, at: int, is_announced: bool) -> bool:
    if marks.is_capitalized(at) or _is_glued(marks, at + 1):
        return True
    return is_announced and not marks.has(
        at, *PREPOSITIONS, Cue.AND, Cue.OR, Cue.NEGATION, Cue.EMPTY, Cue.CONTAINING, Cue.THIS, Cue.FILLED
    )


def _ends_text(candidate: Candidate, at: int, *, is_announced: bool) -> bool:
    marks = candidate.marks
    if marks.sentence.folded[at] in _BREAKS or "@" in marks.sentence.folded[at]:
        return True
    if _is_glued(marks, at) or marks.is_capitalized(at):
        return False
    if marks.has(at, Cue.RELATIVE) and candidate.label_mask >> at:
        return True
    if marks.sure_values >> at & 1 or (candidate.label_mask | candidate.subject_mask) >> at & 1:
        return not is_announced or bool(marks.words >> at + 1)
    pauses = (Cue.LEAD,) if is_announced else (Cue.NEGATION, Cue.FILLER, Cue.LINK)
    if marks.has(at, Cue.BY, Cue.WITH, Cue.SORT, Cue.NAMING, Cue.OR, *pauses) and not marks.has(at, Cue.AND):
        return True
    if marks.has(at, Cue.OF, Cue.DETERMINER) or (marks.has(at, Cue.AND) and not candidate.label_mask >> at + 1 & 1):
        return False
    # "Notes for the Road" is one name only where it was announced, and goes on with an article or in small letters.
    is_inner = is_announced and marks.has(at + 1, Cue.DETERMINER)
    return marks.has(at, *PREPOSITIONS, *(() if is_announced else WRITES)) and not is_inner


def _is_glued(marks: Marks, at: int) -> bool:
    """Whether a token continues the one before it, as in "AB-12" or "example.org"."""
    tokens = marks.sentence.tokens
    if not 0 < at < len(tokens) or tokens[at - 1].end < tokens[at].start:
        return False
    return tokens[at].is_word or (
        at + 1 < len(tokens) and tokens[at].end == tokens[at + 1].start and tokens[at + 1].is_word
    )
