"""Links spans to known values and to the caller's rows."""

import copy
from collections.abc import Iterator, Sequence

from intents.interpreters.local.annotations import Annotations, Positions, positions
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.graph import Graph
from intents.interpreters.local.queries.links import Link
from intents.language.cues import Cue
from intents.language.morphology import Role, opposite, rooter, singular
from intents.query.schema import Field, Kind, Schema, Source
from intents.query.tree import Value
from realms.lookup.timeouts import LookupTimeoutError
from realms.mappers import Match
from realms.text.names import INFLECTED, Hit
from realms.text.tokens import Span, fold
from realms.text.translations import variants

_MOST_SOURCES = 80
_MOST_PLURALS = 8


class ValueLinker:
    def __init__(self, notes: Annotations, schema: Schema, graph: Graph, labelled: Positions, idle: Positions) -> None:
        """`labelled` are the words that name the schema, and `idle` those that name nothing."""
        self.notes, self.schema, self.graph, self.labelled, self.idle = notes, schema, graph, labelled, idle
        self.has_timed_out = False

    def links(self) -> list[Link]:
        """The tables are searched only for words that nothing else explains, and the nearest tables first."""
        found = [link for entity in self.graph.depths for link in self._choices(entity)]
        sources = list(self._sources(list(self.graph.depths)))
        near = list(filter(self._is_near, sources))
        for some in (near, [source for source in sources if source not in near]):
            explained = positions(*(link.span for link in found if link.is_whole and link.evidence != "MISSPELT"))
            if some and self._possible_names() - explained:
                try:
                    found += self._rows(some[:_MOST_SOURCES])
                except LookupTimeoutError:
                    self.has_timed_out = True
                    break
        return self._without_stray_codes(found)

    def _is_near(self, source: Source) -> bool:
        """The records that one belongs to, two steps up, are as good a guess as a neighbour's column."""
        depths = self.graph.depths
        seeds = (entity for entity, depth in depths.items() if depth == 0)
        is_owner = not source.field and any(self.graph.shape(seed, source.entity) == "oo" for seed in seeds)
        return depths[source.entity] < 2 or is_owner

    def _without_stray_codes(self, links: list[Link]) -> list[Link]:
        """A country's code in a column of states is another place."""

        def is_country(link: Link) -> bool:
            return bool(link.field and Role.COUNTRY in lexicon.roles(link.field))

        countries = {place.span for place in self.notes.places} & {link.span for link in links if is_country(link)}
        return [
            link
            for link in links
            if link.span not in countries or is_country(link) or len(str(link.values[0].value)) > 3 or not link.field
        ]

    def _possible_names(self) -> Positions:
        notes = self.notes
        capitals = {at for at in notes.words if notes.is_capitalized(at) and len(notes.folded[at]) > 1}
        years = positions(*(period.span for period in notes.periods if not period.is_weak))
        keys = positions(*(amount.span for amount in notes.amounts if amount.is_key), *(p.span for p in notes.places))
        last = {at for at in notes.sentence.word_positions[-1:] if at not in self.idle and at not in self.labelled}
        return (
            (notes.unknown - self.labelled) | capitals | keys | positions(*notes.quotes) | last
        ) & notes.words - years

    def _choices(self, entity: str) -> Iterator[Link]:
        notes = self.notes
        denied = copy.copy(notes.sentence)
        denied.folded = tuple(opposite(text, notes.language) or text for text in notes.folded)
        for field in self.schema.fields(entity).values():
            if not (domain := field.choices):
                continue
            index = domain.index(rooter(notes.language))
            hits = index.find(notes.sentence, weak=self.idle, suspect=notes.misspelt - self.labelled)
            for place in notes.places:
                names = set(map(fold, place.names))
                same = (n for n, one in enumerate(domain.values) if names & set(map(fold, variants(one.description))))
                hits += [Hit(place.span, (number,), 1, 1) for number in same]
            for at in notes.unknown:  # People pick stored codes up from links and exports.
                codes = (n for n, one in enumerate(domain.values) if fold(str(one.value)) == notes.folded[at])
                is_new = not any(hit.span.start == at for hit in hits) and not domain.realm.is_protected
                hits += [
                    Hit(Span(at, at + 1), (n,), 1, INFLECTED) for n in codes if is_new and notes.folded[at].isalpha()
                ]
            spans = {hit.span for hit in hits}
            may_deny = denied.folded != notes.folded and self.graph.depths[entity] < 2
            opposites = index.find(denied, weak=self.idle, partial=False) if may_deny else []
            # "Listings" are records, and not those that are "listed".
            endings = notes.language.wording.verbal_nouns
            hits = [hit for hit in hits if hit.spelling == 1 or not notes.folded[hit.span.end - 1].endswith(endings)]
            for hit in (*hits, *(hit for hit in opposites if hit.span not in spans)):
                if positions(hit.span) - self.idle or (hit.is_whole and len(hit.span.positions) > 1):
                    yield self._link(entity, field, hit, list(map(domain.match, hit.targets)), hit.span not in spans)

    def _rows(self, sources: Sequence[Source]) -> Iterator[Link]:
        notes = self.notes
        common = (notes.words - notes.unknown) | self.labelled
        stressed = {at for at in common if notes.is_capitalized(at) and not notes.has(at, Cue.SELF)}
        weak = common - (stressed | positions(*notes.quotes)) - {at for at in common if notes.folded[at].isdigit()}
        found = self.schema.find(
            sources,
            notes.sentence,
            weak=weak | {at for at in self.idle if notes.folded[at].isalpha()},
            known=(notes.words - notes.misspelt) | self.labelled,
            aliases=[*((place.span, place.names) for place in notes.places), *self._singulars()],
        )
        for source, hits in found.items():
            field = self.schema.fields(source.entity).get(source.field)
            # Among all the tables further off, some row is called by any everyday word.
            idle = self.idle | positions(*notes.find(Cue.FILLER)) if self.graph.depths[source.entity] > 1 else self.idle
            for hit in hits:
                is_inner = any(other.span != hit.span == _overlap(hit, other) and other.is_whole for other in hits)
                if not is_inner and (positions(hit.span) - idle or self._stands_out(hit)):
                    yield self._link(source.entity, field, hit, hit.targets, False)

    def _singulars(self) -> Iterator[tuple[Span, list[str]]]:
        """A name may be said in the plural."""
        notes = self.notes
        for at in sorted(notes.unknown - self.labelled)[:_MOST_PLURALS]:
            if len(bare := singular(notes.folded[at], notes.language)) > 2 and bare != notes.folded[at]:
                yield Span(at, at + 1), [notes.folded[at], bare]

    def _stands_out(self, hit: Hit[Match]) -> bool:
        """Whether words of the grammar may be a name all the same."""
        notes, span = self.notes, hit.span
        is_marked = span in notes.quotes or notes.is_capitalized(span.start) or positions(span) & notes.literals
        return hit.is_whole and bool(
            is_marked or any(place.span == span for place in notes.places) or len(span.positions) > 1
        )

    def _sources(self, entities: Sequence[str]) -> Iterator[Source]:
        yield from (Source(entity) for entity in entities if not self.schema.entities[entity].parent)
        for entity in entities:
            for field in self.schema.fields(entity).values():
                is_only_named = field.kind is Kind.RELATION and field.target not in self.schema.entities
                if is_only_named or (field.kind is Kind.TEXT and not field.is_prose):
                    yield Source(entity, field.name)

    def _link(self, entity: str, field: Field | None, hit: Hit, matches: Sequence[Match], is_denied: bool) -> Link:
        said = self.notes.sentence.quote(hit.span)
        options = tuple(match.value for match in matches)
        is_one_name = len({fold(match.description) for match in matches}) == 1
        if len(options) == 1 or (field and field.kind is Kind.TEXT and is_one_name):  # Spellings of one value.
            values = tuple(Value(option, said) for option in options)
        else:
            values = (Value(None, said, options),)
        form = (
            "KEY" if hit.is_key else "EXACT" if hit.spelling == 1 else "INFLECTED" if hit.spelling == INFLECTED else ""
        )
        extent = "" if hit.is_whole else ",most" if hit.coverage >= 0.45 else ",part" if hit.coverage > 0.24 else ",bit"
        return Link(hit.span, entity, field, (form or "MISSPELT") + extent, True, hit.is_whole, is_denied, None, values)


def _overlap(one: Hit, other: Hit) -> Span:
    return Span(max(one.span.start, other.span.start), min(one.span.end, other.span.end))
