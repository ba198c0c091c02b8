"""A sentence with its links, and the features that say where in it a span stands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import groupby

from intents.interpreters.local.annotations import Annotations, Positions, positions
from intents.interpreters.local.queries import syntax
from intents.interpreters.local.queries.guesses import Encode, Guesses
from intents.interpreters.local.queries.linking import Linker, spanned
from intents.interpreters.local.queries.links import Link
from intents.language.cues import Cue
from intents.language.morphology import Role, is_past, lemmatiser, roles_in
from intents.query.schema import Field, Schema
from intents.query.tree import Query
from realms.text.tokens import Span

_TAGS = """
    suppose count each distinct how_much when who where how what which negation or both average sum containing affix
    naming sort ascending descending per_page show delete instead more less than and mine personal those this refine
    by of from to for with in on be auxiliary determiner owing money trade frequent update insert display list link
    filler
"""
"""A word's tag is the first of these cues that it has."""
_UNSEEN = ("determiner", "quote")
Record = tuple[str, object]
"""An entity and a key."""


class Linked:
    def __init__(
        self,
        notes: Annotations,
        schema: Schema,
        encode: Encode | None,
        previous: Query | None = None,
        records: Sequence[Record] = (),
    ) -> None:
        """`previous` is the list or answer that the user has before her, and `records` what "it" can mean."""
        self.notes, self.schema, self.previous, self.records = notes, schema, previous, records
        at_hand = [*([previous.subject] if previous else []), *(entity for entity, _key in records)]
        linker = Linker(notes, schema, Guesses(notes, schema, encode), at_hand)
        self.graph, self.has_timed_out = linker.graph, linker.has_timed_out
        self.nouns, self.fields, self.values = linker.nouns, linker.fields, linker.values
        self.named = [link for link in self.nouns if link.is_sure and link.is_whole] or self.nouns
        self.tags = self._tag()
        self.gap, self.ranges = cache(self._gap), cache(schema.ranges)
        self.has_future = cache(schema.has_future)
        self.link_features, self.nearness = cache(self._link_features), cache(self._nearness)
        self.content = frozenset(at for at in notes.words if self.tags[at].isupper())
        """The words that are no cue, and those that the schema has."""
        names = (link for link in (*self.nouns, *self.fields, *self.values) if link.is_plain and link.is_whole)
        states = (one for one in self.values if one.field and one.field.choices and not self.is_plural(one.span))
        spelled = spanned(one for one in self.values if one.evidence.startswith("EXACT"))
        self.pending = syntax.pending(notes, self.tags, spanned(states) - spelled)
        objects = (
            one
            for one in self.values
            if one.is_plain and self.before(one.span.start) in (*syntax.PREPOSITIONS, "of", "start")
        )
        said = {at for at in spanned(objects) & notes.unknown if self.tags[at] not in ("NOUN", "FIELD")}
        self.essential = syntax.essential(notes, self.tags) | self.pending | said
        self.essential -= {cue.end - 1 for cue in notes.find(Cue.NEGATION) if self.is_a_state(cue)}
        self.long_names = {positions(link.span) & notes.words for link in names if len(link.span.positions) > 1}

    def _tag(self) -> list[str]:
        """A class for each token. Those of words that mean something by themselves are in capitals."""
        notes = self.notes
        layers = {
            "NOUN": spanned(link for link in self.nouns if link.is_plain and link.is_whole),
            "FIELD": spanned(link for link in self.fields if link.is_plain),
            "VALUE": spanned(link for link in self.values if link.is_sure and link.is_whole and link.evidence != "KEY"),
            "DATE": positions(*(period.span for period in notes.periods if not period.is_weak)),
            "NUMBER": positions(*(amount.span for amount in notes.amounts)),
        }
        tags = []
        for at, token in enumerate(notes.sentence.tokens):
            cued = notes.cue_at.get(at)
            if at in layers["NUMBER"] and at in notes.literals:
                tags.append("DATE" if at in layers["DATE"] else "NUMBER")
            elif cued and at not in notes.literals:
                tags.append("extreme" if cued.superlative else _tag_of(cued.cues))
            elif not token.is_word:
                tags.append("stop" if notes.is_stop(at) else "quote" if token.folded in "\"'" else "sign")
            else:
                tags.append(next((tag for tag, layer in layers.items() if at in layer), None) or self.form(at))
        return syntax.without_reason(notes, tags)

    def form(self, at: int) -> str:
        notes, text = self.notes, self.notes.folded[at]
        if notes.is_capitalized(at) or at in positions(*notes.quotes):
            return "NAME"
        if is_past(text, notes.language):
            return "PAST"
        if text.endswith(notes.language.wording.gerunds):
            return "GERUND"
        if self.is_plural(Span(at, at + 1)):
            return "PLURAL"
        return "ODD" if at in notes.misspelt or not text.isalpha() else "WORD"

    def lemma(self, at: int) -> str:
        return lemmatiser(self.notes.language)(self.notes.folded[at])

    def roles_at(self, at: int) -> frozenset[Role]:
        return roles_in([self.lemma(at)])

    def is_plural(self, span: Span) -> bool:
        language = self.notes.language
        text = self.notes.folded[span.start if language.wording.head_first else span.end - 1]
        is_changed = lemmatiser(language)(text) != text or span.start in self.notes.misspelt
        return text.endswith(language.wording.plurals) and is_changed

    def before(self, at: int) -> str:
        """The tag of the token before a position, articles and quotation marks aside."""
        return next((tag for tag in reversed(self.tags[:at]) if tag not in _UNSEEN), "start")

    def after(self, at: int) -> str:
        return next((tag for tag in self.tags[at:] if tag not in _UNSEEN), "stop")

    @cached_property
    def opening(self) -> str:
        return next((tag for tag in self.tags if tag not in ("filler", "auxiliary", "determiner", "sign")), "filler")

    def between(self, one: Span, other: Span) -> range:
        return range(min(one.end, other.end), max(one.start, other.start))

    def _gap(self, one: Span, other: Span) -> str | None:
        """What stands between two spans, as a feature. None if they overlap or are too far apart to belong together."""
        inner = (tag for tag in self.tags[min(one.end, other.end) : max(one.start, other.start)] if tag not in _UNSEEN)
        tags = [tag for tag, _run in groupby(inner)]
        if one.overlaps(other) or len(tags) > 5 or "stop" in tags or sum(map(str.isupper, tags)) > 2:
            return None
        side = "<" if one < other else ">"
        return side + ("+".join(tags) if len(tags) < 3 else "far" + "!" * sum(map(str.isupper, tags)))

    def near(self, links: Iterable[Link], span: Span) -> Iterator[tuple[Link, str]]:
        return ((link, gap) for link in links if (gap := self.gap(link.span, span)))

    def cue_near(self, span: Span, cues: Sequence[Cue], *, reach: int = 4, side: str = "<>") -> Span | None:
        """The nearest such cue with no word that matters in between."""
        found = [
            (len(between), cue)
            for cue in self.notes.find(*cues)
            if not cue.overlaps(span) and ("<" if cue < span else ">") in side
            if len(between := self.between(cue, span)) <= reach and self.content.isdisjoint(between)
        ]
        return min(found)[1] if found else None

    def labels(self, entity: str, field: Field) -> list[Link]:
        return self._labels.get((entity, field), [])

    @cached_property
    def _labels(self) -> dict[tuple[str, Field | None], list[Link]]:
        found = defaultdict(list)
        for link in self.fields:
            found[link.entity, link.field].append(link)
        return found

    @cached_property
    def columns(self) -> list[Link]:
        """The fields' links, and each noun as the name of a relation that leads to its entity."""
        relations = [
            replace(noun, entity=entity, field=field)
            for noun in self.nouns
            for entity, fields in self.graph.relations.items()
            for field in fields
            if field.target == noun.entity and not (field.is_reverse or noun.via)
        ]
        return [*self.fields, *relations]

    def is_a_state(self, negation: Span) -> bool:
        """ "Pending for" may deny a verb. Before an amount, a date or a noun, its first word is a value."""
        first = Span(negation.start, negation.start + 1)
        states = (one for one in self.values if one.field and not one.field.is_name and one.is_plain)
        is_a_value = first != negation and any(one.span == first for one in states)
        return is_a_value and self.after(negation.end) in ("NUMBER", "DATE", "NOUN", "VALUE")

    def is_to_do(self, link: Link) -> bool:
        """Whether a field is called by the verb of what is still to be done, and so is no key to sort or group by."""
        return link.span.start in self.pending and not link.is_plain

    def is_far_fetched(self, adjective: Span, entity: str) -> bool:
        """An adjective may speak of a noun's neighbours, but hardly of theirs."""
        nouns = (noun for noun in self.named if noun.is_plain and noun.span.start == adjective.end)
        shapes = {self.graph.shape(noun.entity, entity) for noun in nouns}
        return bool(shapes) and shapes.isdisjoint(("same", "o", "m"))

    def is_meant(self, entity: str) -> bool:
        """Whether a word with no label may be about it: it is spoken of, or such records have one of it."""
        spoken = [one for one, depth in self.graph.depths.items() if depth == 0]
        return entity in spoken or any(self.graph.reaches_one(one, entity) for one in spoken)

    def opens_clause(self, at: int) -> bool:
        return not any(tag.isupper() for tag in self.tags[max(at - 1, 0) : at]) or self.before(at) == "start"

    def is_in_name(self, span: Span) -> bool:
        """Whether a cue is part of a longer name, as "last" is of "last name"."""
        return any(span.start in name and len(name) > len(span.positions) for name in self.long_names)

    def _nearness(self, entity: str, span: Span) -> str:
        """How the sentence speaks of an entity, seen from a span."""
        others = [link for link in self.named if not link.span.overlaps(span)]
        if own := [link for link in others if link.entity == entity]:
            nearest = min(own, key=lambda link: len(self.between(link.span, span)))
            between = self.between(nearest.span, span)
            side = "<" if nearest.span < span else ">"
            if len(between) < 3 and self.content.isdisjoint(between):
                return f"{side}{'beside' if not between else 'of' if 'of' in self.tags[between.start] else 'near'}"
            return side + ("past" if any(link.span.start in between for link in others) else "next")
        if self.previous and entity == self.previous.subject:
            return "at hand"
        starts = [link.entity for link in others] or ([self.previous.subject] if self.previous else [])
        shapes = (self.graph.shape(start, entity) for start in starts)
        return min(shapes, key=lambda shape: (shape == "?", len(shape), "m" in shape), default="alone")

    def _link_features(self, link: Link) -> tuple[str, ...]:
        sort, span = link.sort, link.span
        rivals = [o for o in (*self.nouns, *self.fields, *self.values) if o.span.overlaps(span) and o.is_plain]
        longer = {o.sort for o in rivals if len(o.span.positions) > len(span.positions)}
        wholer = {o.sort for o in rivals if o.span == span and o.is_whole and not (link.is_whole and link.is_plain)}
        cued = [self.tags[at] for at in span.positions if at in self.notes.cue_at]
        size = len(positions(span) & self.notes.words)
        is_record = any(
            o.values and not o.field and o.span == span and o.is_whole and o.entity != link.entity for o in rivals
        )
        is_djangos = self.schema.entities[link.entity].model.startswith("auth.")
        return (
            f"{sort}:{link.evidence}",
            *([] if link.is_sure else [f"{sort}|guess {link.evidence.partition(',')[2]}|form={self.form(span.start)}"]),
            f"{sort}:{link.evidence.partition(',')[0]}",
            f"{sort}:{link.evidence.partition(',')[2]}|size={min(size, 3)}",
            f"{sort}|form={self.form(span.start)}|sure={link.is_sure and link.is_whole}",
            *(f"{sort}|inside {other}" for other in sorted(longer)),
            *(f"{sort}|outdone by {other}" for other in sorted(wholer)),
            *([f"{sort}|on cue={cued[0]}", f"{sort}|on a cue|sure={link.is_sure}"] if len(cued) == size else []),
            *([f"{sort}|by a relation's name|reverse={link.via.field.is_reverse}"] if link.via else []),
            *([f"{sort}|is a record too"] if link.values and link.field and is_record else []),
            *([f"{sort}|Django's own|sure={link.is_sure}"] if is_djangos else []),
            *([f"{sort}|denied"] if link.is_denied else []),
        )

    def covering(self, *spans: Span | None) -> Positions:
        return positions(*filter(None, spans))


@cache
def _tag_of(cues: frozenset[Cue]) -> str:
    return next((name for name in _TAGS.split() if name in cues), None) or min(cues).value
