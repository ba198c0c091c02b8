"""Guesses what a word that the schema lacks is another word for, from the encoder and the language's roles."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from intents.index.encoders import Vectors
from intents.interpreters.local.annotations import Annotations, Positions, word
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.graph import Graph
from intents.interpreters.local.queries.links import Link
from intents.language.cues import Cue
from intents.language.languages import Language
from intents.language.morphology import Role, is_contrast, lemmatiser, roles_in
from intents.language.units import MONEY
from intents.query.schema import Entity, Field, Kind, Schema
from intents.query.tree import Value
from realms.text.tokens import Span
from realms.text.translations import variants

T = TypeVar("T")
Encode = Callable[[str], Vectors]

MOST_WORDS = 6
_NEAREST = 4
_FAINTEST, _FAINTEST_IF_TERSE = 0.3, 0.38
"""A less similar name is not proposed. A terse sentence has little else to check a guess against."""
_FAINTEST_PAIR = 0.55
_TERSE = 6
_CLEAR = 0.6
_MOST_CHOICES = 15
_VAGUE = (Cue.LINK, Cue.TRADE, Cue.MONEY, Cue.OWING, Cue.INSERT, Cue.NAMING, Cue.AGE)
_CLOSED = (Cue.BE, Cue.AUXILIARY, Cue.SHOW, Cue.WHAT, Cue.WHO, Cue.DETERMINER, Cue.LEAD, Cue.RELATIVE, Cue.HOW)


class Guesses:
    def __init__(self, notes: Annotations, schema: Schema, encode: Encode | None) -> None:
        self.notes, self.schema, self.encode = notes, schema, encode
        self.lemma = lemmatiser(notes.language)

    def nearest_entities(self, among: Positions, most: int) -> list[str]:
        entities = list(self.schema.entities.values())
        if len(entities) > most and self.encode and (texts := [self._text(word(at)) for at in self._words(among)]):
            encode, language = self.encode, self.notes.language
            vectors = np.array([_as_noun(text, language, encode) for text in texts])
            entities.sort(key=lambda entity: -_similarity(_noun_vectors(entity, language, encode), vectors))
        return [entity.name for entity in entities[:most]]

    def links(self, graph: Graph, explained: Positions, nouns: Positions) -> Iterator[Link]:
        notes = self.notes
        vague = {at for at in notes.words if notes.has(at, *_VAGUE) and not notes.has(at, *_CLOSED)}
        single = frozenset(
            at for at in vague if len(notes.cue_at[at].span.positions) == 1 and len(notes.folded[at]) > 3
        )
        units = frozenset(amount.span.end - 1 for amount in notes.amounts if amount.unit and amount.dimension != MONEY)
        for at in self._words((notes.unknown | units) - explained) + self._words(single - explained)[:2]:
            yield from self._by_role(graph, at)
            if self.encode:
                yield from self._similar(graph, word(at), self.encode)
                for pair in (Span(at - 1, at + 1), Span(at, at + 2)):
                    other = pair.start + pair.end - 1 - at
                    is_free = other > at if other not in explained else other not in nouns
                    if at in notes.unknown and other in notes.unknown and is_free:
                        yield from self._similar(graph, pair, self.encode)

    def _words(self, among: Positions) -> list[int]:
        notes = self.notes
        plain = (at for at in sorted(among - notes.misspelt - notes.ordinals.keys()) if not notes.is_capitalized(at))
        return [at for at in plain if notes.folded[at].isalpha() and len(notes.folded[at]) > 2][:MOST_WORDS]

    def _text(self, span: Span) -> str:
        *first, last = self.notes.folded[span.start : span.end]
        return " ".join([*first, self.lemma(last) if last.endswith(self.notes.language.wording.plurals) else last])

    def _by_role(self, graph: Graph, at: int) -> Iterator[Link]:
        """ "Cost" may be a price, and "town" a city."""
        said = roles_in([self.lemma(self.notes.folded[at])]) & {
            Role.MONEY,
            Role.PLACE,
            Role.COUNTRY,
            Role.NAME,
            Role.END,
        }
        for entity in graph.depths if said else ():
            for field in self.schema.fields(entity).values():
                if shared := said & lexicon.roles(field):
                    yield Link(word(at), entity, field, f"ROLE,{min(shared)}", is_sure=False)

    def _similar(self, graph: Graph, span: Span, encode: Encode) -> Iterator[Link]:
        text, entities = self._text(span), self.schema.entities
        vector = encode(text)[None]
        language = self.notes.language
        as_noun = _as_noun(self.notes.sentence.quote(span).lower(), language, encode)[None]
        nouns = [(_similarity(_noun_vectors(entities[one], language, encode), as_noun), one) for one in graph.depths]
        fields, choices = [], []
        for name in (name for name, depth in graph.depths.items() if depth < 3):
            for field in self.schema.fields(name).values():
                if not field.is_reverse and not lexicon.is_called_by_noun(field, entities):
                    fields.append((_similarity(_field_vectors(field, entities[name], encode), vector), (name, field)))
                if field.choices and len(field.choices.values) <= _MOST_CHOICES and graph.depths[name] < 2:
                    matches = map(field.choices.match, range(len(field.choices.values)))
                    others = (m for m in matches if not is_contrast(text, m.description, self.notes.language))
                    choices += [(_similarity(encode(m.description.lower()), vector), (name, field, m)) for m in others]
        best = max(similarity for similarity, _target in (*nouns, *fields, *choices, (0.0, None)))
        size = len(span.positions)
        least = _FAINTEST_PAIR if size > 1 else _FAINTEST_IF_TERSE if len(self.notes.words) <= _TERSE else _FAINTEST
        for evidence, is_faint, name in _nearest(nouns, least, best, size):
            yield Link(span, name, None, evidence, is_sure=False, is_faint=is_faint)
        for evidence, is_faint, (name, field) in _nearest(fields, least, best, size):
            is_opposed = field.kind is Kind.BOOLEAN and is_contrast(text, field.names[0], self.notes.language)
            if not is_opposed and not _are_other_ends(roles_in([text]), lexicon.roles(field)):
                yield Link(span, name, field, evidence, is_sure=False, is_faint=is_faint)
        for evidence, is_faint, (name, field, match) in _nearest(choices, least, best, size):
            values = (Value(match.value, self.notes.sentence.quote(span)),)
            yield Link(span, name, field, evidence, is_sure=False, values=values, is_faint=is_faint)


def _are_other_ends(said: frozenset[Role], own: frozenset[Role]) -> bool:
    """An encoder takes an end for a start."""
    ends = {Role.START, Role.END}
    return bool(said & ends and own & ends) and not said & own & ends


def _nearest(scored: Sequence[tuple[float, T]], least: float, best: float, size: int) -> Iterator[tuple[str, bool, T]]:
    """Each with how similar it is, how far behind the most similar thing of any sort, and its lead in its own sort."""
    ranked = sorted(scored, key=lambda item: -item[0])[:_NEAREST]
    for similarity, target in ranked:
        if similarity >= least and best - similarity < 0.25:
            behind = "best" if best - similarity < 0.005 else "close" if best - similarity < 0.08 else "behind"
            second = max((other for other, _target in ranked if other < similarity), default=0)
            lead = "" if similarity < ranked[0][0] else " by far" if similarity - second > 0.1 else " first"
            yield f"SIMILAR{size}.{min(int(similarity * 10), 8)},{behind}{lead}", similarity < _CLEAR, target


def _similarity(names: Vectors, vectors: Vectors) -> float:
    return float(np.vecdot(np.atleast_2d(names)[:, None], vectors[None]).max())


@lru_cache(maxsize=2048)
def _noun_vectors(entity: Entity, language: Language, encode: Encode) -> Vectors:
    return np.array([_as_noun(noun.lower(), language, encode) for noun in variants(*entity.nouns)])


def _as_noun(text: str, language: Language, encode: Encode) -> Vectors:
    """A plural in a frame draws a word towards its meaning as a kind of thing."""
    endings, lemma = language.wording.plurals, lemmatiser(language)
    singular = " ".join(lemma(one) if one.endswith(endings) else one for one in text.split())
    plural = text if text.endswith(endings) or singular != text else text + endings[0]
    vector = encode(singular) + encode(language.wording.frame.format(plural))
    return vector / np.linalg.norm(vector)


@lru_cache(maxsize=8192)
def _field_vectors(field: Field, entity: Entity, encode: Encode) -> Vectors:
    """Its names, also without its entity's noun."""
    names = [name.lower() for name in field.names[:3]]
    bare = (" ".join(text for text in name.split() if text not in lexicon.noun_words(entity)) for name in names)
    return np.array([encode(name) for name in dict.fromkeys([*names, *filter(None, bare)])])
