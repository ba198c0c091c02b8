"""Phrases with free text: for a column to contain, for the search box, or as a name that no row has."""

from collections.abc import Iterator
from typing import Literal

from intents.enums import Operator
from intents.interpreters.local.annotations import positions
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.query.schema import Field, Kind
from intents.query.tree import Compare, Search, Value
from realms.text.tokens import Span

_LONGEST = 4
_MOST_TEXTS = 12
_FREE = ("NAME", "WORD", "ODD", "PLURAL", "PAST", "GERUND", "VALUE", "NUMBER")


def free_spans(linked: Linked, longest: int = _LONGEST) -> list[Span]:
    """Quotations, and runs of words that the grammar and the schema's names have no use for."""
    notes, quoted = linked.notes, positions(*linked.notes.quotes)
    tokens = notes.sentence.tokens

    def is_joined(at: int) -> bool:
        return 0 < at < len(tokens) and tokens[at - 1].end == tokens[at].start and notes.is_glued(at)

    def is_free(at: int) -> bool:
        is_letter = len(notes.folded[at]) == 1 and notes.is_capitalized(at)
        is_sign = notes.folded[at] in "+.@#(" and is_joined(at + 1)
        is_named = linked.tags[at] in _FREE or notes.is_capitalized(at) or linked.before(at) in ("containing", "affix")
        return at not in quoted and ((is_named and at in notes.words) or is_letter or is_sign or is_joined(at))

    spans = list(notes.quotes)
    for start in (at for at in range(len(notes)) if is_free(at) and not is_joined(at) and notes.folded[at] != "'s"):
        size = 0
        for end in range(start + 1, len(notes) + 1):
            size += not is_joined(end - 1)
            if not (is_free(end - 1) or notes.folded[end - 1] in ")&") or size > longest:
                break
            if not is_joined(end) and end - 1 in notes.words:
                spans.append(Span(start, end))
    return spans


def texts(linked: Linked) -> Iterator[Phrase]:
    notes = linked.notes
    cues = notes.find(Cue.CONTAINING, Cue.AFFIX, Cue.SEARCH)
    for span in free_spans(linked)[:_MOST_TEXTS]:
        cue = next((one for one in reversed(cues) if one < span and linked.gap(one, span)), None)
        is_known = any(link.span == span and link.is_whole and link.is_sure for link in linked.values)
        is_all = linked.after(span.end) not in _FREE and linked.before(span.start) not in _FREE
        features = (
            f"form={linked.form(span.start)}",
            f"quoted={span in notes.quotes}",
            f"known={is_known}",
            f"all={is_all}",
        )
        how = f"cue={linked.tags[cue.start]},{linked.gap(cue, span)}" if cue else "no cue"
        for entity, depth in linked.graph.depths.items():
            for field in linked.schema.fields(entity).values():
                if field.kind is Kind.TEXT and field.is_readable:
                    yield from _contained(linked, span, cue, entity, field, (*features, how), is_near=depth == 0)
            if (
                depth == 0
                and linked.schema.entities[entity].is_searchable
                and (cue or span in notes.quotes)
                and not notes.find(Cue.AFFIX)
                and linked.tags[span.start] != "determiner"
            ):
                search = Search(notes.sentence.quote(span))
                yield phrase(linked, Part.WHERE, "search", span, search, *features, how, entity=entity, cues=(cue,))
        if not is_known and is_all and linked.tags[span.start] != "NUMBER":
            yield from _unknown_name(linked, span, features)


def _contained(
    linked: Linked, span: Span, cue: Span | None, entity: str, field: Field, features: tuple[str, ...], *, is_near: bool
) -> Iterator[Phrase]:
    notes, said = linked.notes, linked.notes.sentence.quote(span)
    anchor: Literal["start", "end"] | None = None
    if cue and notes.has(cue.start, Cue.AFFIX):
        anchor = "end" if notes.has(cue.start, Cue.SUFFIX) else "start"
    meaning = Compare(field.name, Operator.CONTAINS, (Value(said, said),), anchor)
    whole = span.join(cue) if cue and cue.end + 2 > span.start else span
    labels = [one for one in linked.labels(entity, field) if linked.gap(one.span, whole) or linked.gap(one.span, span)]
    is_address = Role.EMAIL in lexicon.roles(field)
    for label in (label for label in labels if not label.span.overlaps(span)):
        is_held = any(link.span == span and link.field is field for link in linked.values)
        more = (f"held={is_held}|cue={bool(cue)}", f"prose={field.is_prose}", f"address={is_address}")
        yield phrase(linked, Part.WHERE, "labelled text", span, meaning, *features, *more, label=label, cues=(cue,))
    may_hold = is_near and (is_address or field.is_prose)
    if is_near and (cue or span in notes.quotes) and (is_title(linked, entity, field) or field.is_prose):
        yield phrase(
            linked,
            Part.WHERE,
            "text",
            span,
            meaning,
            *features,
            f"prose={field.is_prose}",
            entity=entity,
            field=field,
            cues=(cue,),
        )
    elif may_hold and _is_unexplained(linked, span) and field.name in linked.schema.containing(entity, said):
        yield phrase(
            linked,
            Part.WHERE,
            "found text",
            span,
            meaning,
            *features,
            f"prose={field.is_prose}",
            entity=entity,
            field=field,
        )


def is_title(linked: Linked, entity: str, field: Field) -> bool:
    """Whether it names a record. A code does only where nothing is called a name."""
    names = [one for one in linked.schema.fields(entity).values() if one.is_name]
    return field in ([one for one in names if Role.NAME in lexicon.roles(one)] or names)


def _is_unexplained(linked: Linked, span: Span) -> bool:
    links = (*linked.values, *linked.fields, *linked.nouns)
    if len(linked.notes.sentence.quote(span)) <= 3 or any(link.is_sure and link.span.overlaps(span) for link in links):
        return False
    return span == max(free_spans(linked), key=lambda one: (one.end, -one.start))


def _unknown_name(linked: Linked, span: Span, features: tuple[str, ...]) -> Iterator[Phrase]:
    """Words straight after a singular noun name a record, even if none of hers has that name."""
    for noun in (noun for noun in linked.named if noun.is_sure):
        gap = [linked.tags[at] for at in linked.between(noun.span, span)]
        is_name = linked.form(span.start) in ("NAME", "ODD") or linked.opening in ("display", "update", "delete")
        if noun.span < span and set(gap) <= {"naming", "quote"} and not linked.is_plural(noun.span) and is_name:
            meaning = Compare("", values=(Value(None, linked.notes.sentence.quote(span)),))
            yield phrase(linked, Part.WHERE, "unknown name", span, meaning, *features, entity=noun.entity)
