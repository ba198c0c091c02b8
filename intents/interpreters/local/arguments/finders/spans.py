"""Where free text may begin and end. Nothing vouches for it, so it must not swallow a value that failed."""

from collections.abc import Iterator

from intents.interpreters.local.annotations import Annotations
from intents.interpreters.local.arguments.candidates import Candidate
from intents.language.cues import PREPOSITIONS, WRITES, Cue
from realms.text.tokens import Span

_LONGEST = 12
_JOINERS = frozenset(":=")
_BREAKS = frozenset(",;?!")


def spans_after(candidate: Candidate, anchor: Span, *, is_announced: bool = False) -> Iterator[Span]:
    """Each length that a name after `anchor` may have. One that a label announces may hold ordinary words."""
    annotations = candidate.annotations
    is_announced = is_announced or annotations.folded[anchor.end : anchor.end + 1] == (":",)
    start = _start(annotations, anchor.end, is_announced=is_announced)
    if quote := next((quote for quote in annotations.quotes if quote.start == start + 1), None):
        yield quote
        return
    if start not in annotations.words or (
        start in annotations.literals and not annotations.has(anchor.start, Cue.NAMING)
    ):
        return
    if start in annotations.cue_at and not _may_open_name(annotations, start, is_announced=is_announced):
        return
    if annotations.folded[start - 1] == "," and not annotations.is_capitalized(start):
        return
    for at in range(start, min(start + _LONGEST, len(annotations))):
        if at > start and _ends_name(candidate, at, is_announced=is_announced):
            return
        is_last = at == max(annotations.words) and at > start and not annotations.has(at, Cue.LEAD)
        may_end = at in annotations.unknown or annotations.is_capitalized(at)
        may_end = may_end or (is_announced and (at in candidate.wording.content or is_last))
        if at in annotations.words and may_end and not annotations.is_glued(at + 1):
            yield Span(start, at + 1)


def span_before(candidate: Candidate, anchor: Span) -> Iterator[Span]:
    """The unknown words just before `anchor`."""
    annotations, end = candidate.annotations, anchor.start
    start, free = end, annotations.unknown - candidate.own_words - candidate.label_words
    while start > 0 and (start - 1 in free or (start < end and annotations.is_glued(start))):
        start -= 1
    if start < end:
        yield Span(start, end)


def prose_from(candidate: Candidate, start: int) -> Iterator[Span]:
    """The quotation that opens there, or else the rest of the sentence."""
    annotations = candidate.annotations
    if quote := next((quote for quote in annotations.quotes if quote.start == start + 1), None):
        yield quote
    elif max(annotations.words) >= start:
        yield Span(start, len(annotations) - (annotations.folded[-1] == "."))


def capitalized(annotations: Annotations) -> Iterator[Span]:
    """The runs of capitalized words, with their numbers, and with what follows a comma: "Springfield, Illinois"."""

    def end_of(at: int) -> int:
        while at < len(annotations) and (is_in_name(at) or annotations.is_glued(at)):
            at += 1
        return at

    def is_in_name(at: int) -> bool:
        is_named = annotations.is_capitalized(at) and not annotations.has(at, Cue.SELF)
        is_named = is_named and (at in annotations.unknown or annotations.folded[at - 1] != ".")
        return at not in annotations.literals and (is_named or annotations.folded[at].isdigit())

    at = 0
    while at < len(annotations):
        end = end_of(at) if is_in_name(at) else at
        if any(map(annotations.is_capitalized, range(at, end))):
            yield Span(at, end)
            if annotations.folded[end : end + 1] == (",",) and end + 1 in annotations.unknown and is_in_name(end + 1):
                yield Span(at, end_of(end + 1))
        at = max(end, at + 1)


def _start(annotations: Annotations, at: int, *, is_announced: bool) -> int:
    """Past the colon, the "is" or the "of" that joins a label to its text."""
    joining = (Cue.COPULA, Cue.TO, Cue.OF, Cue.BY, Cue.NAMING) if is_announced else ()
    while at < len(annotations) and (
        annotations.folded[at] in _JOINERS
        or (not is_announced and annotations.folded[at] in ",-")
        or (annotations.has(at, *joining) and not annotations.is_capitalized(at))
    ):
        at += 1
    return at


def _may_open_name(annotations: Annotations, at: int, *, is_announced: bool) -> bool:
    if annotations.is_capitalized(at) or annotations.is_glued(at + 1):
        return True
    return is_announced and not annotations.has(at, *PREPOSITIONS, Cue.AND, Cue.OR, Cue.NEGATION, Cue.EMPTY, Cue.THIS)


def _ends_name(candidate: Candidate, at: int, *, is_announced: bool) -> bool:
    annotations = candidate.annotations
    if annotations.folded[at] in _BREAKS or "@" in annotations.folded[at]:
        return True
    if annotations.is_glued(at) or annotations.is_capitalized(at):
        return False
    if annotations.has(at, Cue.RELATIVE) and any(label > at for label in candidate.label_words):
        return True
    if at in annotations.literals | candidate.label_words | candidate.noun_words:
        return not is_announced or at < max(annotations.words)
    if annotations.has(at, Cue.AND):
        return at + 1 in candidate.label_words
    pauses = (Cue.LEAD,) if is_announced else (Cue.NEGATION, Cue.FILLER, Cue.LINK)
    if annotations.has(at, Cue.BY, Cue.WITH, Cue.NAMING, Cue.OR, *pauses):
        return True
    # "Notes for the Road" is one name only where it was announced.
    is_inner = annotations.has(at, Cue.OF) or (is_announced and annotations.has(at + 1, Cue.DETERMINER))
    return annotations.has(at, *PREPOSITIONS, *(() if is_announced else WRITES)) and not is_inner
