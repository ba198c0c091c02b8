"""Links a sentence's spans to entities, fields, choices and rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from intents.interpreters.local.annotations import Annotations, Positions, positions, word
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.graph import Graph
from intents.interpreters.local.queries.guesses import Guesses
from intents.interpreters.local.queries.links import Link, Via
from intents.interpreters.local.queries.names import GLUE, Form, Found
from intents.interpreters.local.queries.shadowing import unshadowed, unshadowed_nouns
from intents.interpreters.local.queries.values import ValueLinker
from intents.language.cues import Cue, date_units, single_words
from intents.language.morphology import Role, is_past, roles_in
from intents.query.schema import Entity, Field, Kind, Schema
from realms.text.tokens import Span

MOST_UNNAMED = 40
"""How many entities are searched when no word says which one is meant."""
_MOST_NAMED = 10
_GENERIC = frozenset({Role.DATE, Role.KEY, Role.COUNT, Role.NAME})


class Linker:
    fields: list[Link]
    values: list[Link]

    def __init__(self, notes: Annotations, schema: Schema, guesses: Guesses, at_hand: Sequence[str]) -> None:
        """`at_hand` are the entities of the page that the user is on, and of what she last touched."""
        self.notes, self.schema = notes, schema
        self.idle = notes.words - notes.unknown - notes.respelt - self._telling_cues()
        nouns = unshadowed_nouns(list(self._nouns()))
        whole = sorted((link for link in nouns if link.is_whole), key=lambda link: -len(link.span.positions))
        seeds = [*list(dict.fromkeys(link.entity for link in (*whole, *nouns)))[:_MOST_NAMED], *at_hand]
        named = {link.entity for link in whole if link.is_plain}
        others = () if named else guesses.nearest_entities(notes.unknown - spanned(nouns), MOST_UNNAMED)
        self._link(nouns, [*seeds, *others])
        if others and len(others) < len(schema.entities) and (found := self._recorded()):
            self._link(nouns, [*found, *seeds])  # Their neighbours may not have been among the guessed.
        spoken = {link.entity for link in self.nouns}.union(named or at_hand, self._recorded())
        nearest = named or set(at_hand)
        own = [link for link in (*self.fields, *self.values) if link.entity in nearest]
        own += [link for link in self.fields if not named and link.entity in self._recorded()]
        self.fields, self.values = unshadowed(whole, self.fields, self.values, own, spoken)
        said = spanned(noun for noun in self.nouns if noun.is_whole and not noun.via)
        for link in guesses.links(self.graph, self._explained(), said):
            if not self._hides_a_word(link, named):
                self._add(link)

    def _link(self, nouns: list[Link], seeds: list[str]) -> None:
        self.graph = Graph(self.schema, seeds)
        self.nouns = [link for link in nouns if link.entity in self.graph.depths]
        self._said_nouns = {(noun.entity, noun.span) for noun in self.nouns}
        self.fields = []
        for entity in self.graph.depths:
            self._link_fields(entity)
        self.fields += list(self._dates())
        labels = (link for link in self.fields if link.is_whole or self.graph.depths[link.entity] == 0)
        labelled = spanned(link for link in (*self.nouns, *labels) if link.is_plain)
        finder = ValueLinker(self.notes, self.schema, self.graph, labelled, self.idle)
        self.values = finder.links()
        self.has_timed_out = finder.has_timed_out

    def _hides_a_word(self, guess: Link, named: set[str]) -> bool:
        """Whether it is for something that was said outright, so that it would only take an unknown word with it."""
        if guess.field is None:
            return guess.entity in named
        said = (one for one in self.fields if one.field is guess.field and one.is_whole and one.is_plain)
        return any(one.span.overlaps(guess.span) for one in said)

    def _explained(self) -> Positions:
        """The words that need no guess."""
        derived = (link for link in self.fields if link.evidence.startswith("DERIVED"))
        return (
            spanned(link for link in self.values if link.is_whole)
            | spanned(link for link in (*self.nouns, *self.fields) if link.is_plain)
            | spanned(link for link in derived if link.is_whole or len(link.span.positions) > 1)
        )

    def _recorded(self) -> list[str]:
        """The entities of which a record was called by its whole name."""
        return [one.entity for one in self.values if one.field is None and one.is_whole and one.evidence != "KEY"]

    def _telling_cues(self) -> Positions:
        """Cue words that may as well be names: all but those of the grammar itself."""
        grammatical = GLUE | {Cue.OR, Cue.AUXILIARY, Cue.THIS, Cue.THOSE, Cue.PERSONAL, Cue.RELATIVE, Cue.WHAT}
        grammatical |= {Cue.WHO, Cue.SELF, Cue.WE, Cue.ME, Cue.MINE, Cue.THAN}
        notes, single = self.notes, single_words(self.notes.language)
        telling = positions(*(c.span for c in notes.cues if Cue.STATE in c.cues or not c.cues & grammatical))
        return frozenset(at for at in telling - notes.literals if not GLUE & single.get(notes.folded[at], frozenset()))

    def _nouns(self) -> Iterator[Link]:
        index = lexicon.noun_index(tuple(self.schema.entities.values()), self.notes.language)
        found = sorted(filter(self._is_said, index.find(self.notes)), key=lambda one: (len(one.missing), one.form))
        spelled = {one.span for one in found if one.form <= Form.INFLECTED and not one.missing}
        found = [one for one in found if not (one.is_denied or (one.form is Form.CLIPPED and one.span in spelled))]
        for one in found[: 4 * _MOST_NAMED]:
            extent = "whole" if not one.missing else "head" if one.has_head else "part"
            yield Link(one.span, one.target, None, f"{one.form.name},{extent}", is_whole=not one.missing)

    def _link_fields(self, entity: str) -> None:
        fields, own = self.schema.fields(entity), self.schema.entities[entity]
        for one in _longest(lexicon.field_index(tuple(fields.values()), self.notes.language).find(self.notes)):
            is_noun = (one.target.target, one.span) in self._said_nouns
            is_verb = is_noun and one.form is Form.DERIVED and not one.missing and not one.target.is_reverse
            if is_verb and self._is_named_after(one.target):
                # A verb speaks of the relation that is named after it, and of no other that leads there.
                self.nouns = [n for n in self.nouns if n.via or (n.entity, n.span) != (one.target.target, one.span)]
                is_noun = False
            # "Uploads" are no "upload date", though people do leave "date" out.
            is_a_noun = one.missing and any(n.span == one.span and n.is_whole and not n.via for n in self.nouns)
            is_plural_noun = is_a_noun and self._is_plain_noun(one.span) and self._is_plural(one.span)
            is_clipped_noun = one.form is Form.CLIPPED and self._is_plain_noun(one.span)
            is_a_word = one.is_denied and one.target.kind is Kind.NUMBER and not self._is_past(one.span)  # "Discount"
            if is_plural_noun or is_clipped_noun or is_a_word:
                continue
            is_a_key = one.missing and one.form > Form.INFLECTED and Role.KEY in lexicon.roles(one.target)
            if self._is_said(one) and not (is_noun or (is_a_noun and one.form <= Form.INFLECTED) or is_a_key):
                evidence = f"{one.form.name},{_extent(one, own)}"
                self._add(Link(one.span, entity, one.target, evidence, True, not one.missing, one.is_denied))

    def _dates(self) -> Iterator[Link]:
        """A bare "date" is any of a named entity's, where none is called so."""
        notes = self.notes
        for at in notes.unknown - spanned(link for link in self.fields if link.is_whole):
            if Role.DATE in roles_in([notes.folded[at]]) and notes.folded[at] not in date_units(notes.language):
                taken = {link.entity for link in self.fields if at in link.span.positions}
                named = (noun.entity for noun in self.nouns if noun.is_plain and not noun.via)
                for entity in dict.fromkeys(one for one in named if one not in taken):
                    dates = (field for field in self.schema.fields(entity).values() if field.shows_days)
                    yield from (Link(word(at), entity, f, "EXACT,head", is_whole=False) for f in dates)

    def _is_plain_noun(self, span: Span) -> bool:
        return any(noun.span == span and noun.is_whole and noun.is_plain and not noun.via for noun in self.nouns)

    def _is_plural(self, span: Span) -> bool:
        return self.notes.folded[span.end - 1].endswith(self.notes.language.wording.plurals)

    def _is_past(self, span: Span) -> bool:
        return is_past(self.notes.folded[span.end - 1], self.notes.language)

    def _is_named_after(self, relation: Field) -> bool:
        """Whether it has its target's noun for a name, or no relation to that target has."""
        rivals = (one for some in self.graph.relations.values() for one in some if one.target == relation.target)
        called = [one for one in rivals if not one.is_reverse and lexicon.is_called_by_noun(one, self.schema.entities)]
        return relation in called or not called

    def _add(self, link: Link) -> None:
        """A relation's name is also a noun for its target."""
        field = link.field
        (self.values if link.values else self.fields if field else self.nouns).append(link)
        if field and not link.values and field.target in self.graph.depths and not link.is_denied:
            self.nouns.append(replace(link, entity=field.target, field=None, via=Via(link.entity, field)))

    def _is_said(self, found: Found) -> bool:
        said = positions(found.span) & self.notes.words
        if not found.missing and found.form <= Form.INFLECTED:
            return bool(said - self.idle or said & self.notes.literals) or self.notes.is_capitalized(found.span.start)
        cued = self.notes.cue_at.get(found.span.start)
        if cued and Cue.LIST in cued.cues and len(cued.span.positions) > len(said):
            return False  # "The full list"
        return bool(said - self.idle) and not (found.missing and found.form > Form.MISSPELT and len(found.missing) > 1)


def spanned(links: Iterable[Link]) -> Positions:
    return positions(*(link.span for link in links))


def _longest(found: list[Found[Field]]) -> Iterator[Found[Field]]:
    """Where a whole name was said as it is spelled, a piece of it does not name the same field again."""
    whole = [one for one in found if not one.missing and one.form <= Form.INFLECTED]
    for one in found:
        around = (other for other in whole if other.target is one.target and other.span != one.span)
        if not (one.missing and any(other.span.join(one.span) == other.span for other in around)):
            yield one


def _extent(found: Found[Field], entity: Entity) -> str:
    """People leave out of a field's name its entity's noun, and words such as "date"."""
    missing = found.missing - lexicon.noun_words(entity)
    if not missing:
        return "own" if found.missing else "whole"
    if all(roles_in([text]) & _GENERIC for text in missing):
        return "core"
    return ("head" if found.has_head else "part") + ("+" if len(missing) > 1 else "")
