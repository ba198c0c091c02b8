"""What the metadata calls things, indexed once for each revision and language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from intents.enums import DataType, ParameterType
from intents.language.cues import Cue, single_words
from intents.language.languages import Language
from intents.language.morphology import Role, head_of, names_of, roles_in, rooter, singular, stemmer
from intents.metadata.catalog import Catalog
from intents.metadata.specs import ParameterSpec, ResolverSpec, humanize
from intents.pipeline.slots import Slot
from realms.text.names import NameIndex
from realms.text.tokens import words
from realms.text.translations import variants


@dataclass(frozen=True)
class Noun:
    family: str
    """The object name that the resolvers of these records share."""
    words: tuple[str, ...]
    is_plural: bool | None
    """None where the word does not tell."""


class Vocabulary:
    def __init__(self, catalog: Catalog, language: Language) -> None:
        self.catalog, self.language = catalog, language
        self.stem, self.root = stemmer(language), rooter(language)
        self.nouns = list(dict.fromkeys(noun for resolver in catalog.resolvers.values() for noun in _nouns(resolver)))
        spellings = (
            (spelling, noun) for noun in self.nouns for spelling in {" ".join(noun.words), "".join(noun.words)}
        )
        self.noun_index = NameIndex((([spelling], noun) for spelling, noun in spellings), self.stem)

    @classmethod
    def of(cls, catalog: Catalog, language: Language) -> "Vocabulary":
        return catalog.remember(("vocabulary", language.code), lambda: cls(catalog, language))

    def is_value(self, word: str) -> bool:
        """Whether a word, or its singular, belongs to a known value or to a boolean's name."""
        return word in self._value_words or self.counts_values(word)

    def counts_values(self, word: str) -> bool:
        """Whether a word is a whole value, or a value's head in the plural. It then means just some of the records."""
        bare = singular(word, self.language)
        return (word,) in self._values or (bare != word and bare in self._value_heads)

    def families_with(self, word: str) -> list[str]:
        """The kinds of record that can be called by this value: "drafts" among documents."""
        forms = {word, singular(word, self.language)}
        return [family for form in sorted(forms) for family in self._values.get((form,), ())]

    def families_in_role(self, word: str) -> list[str]:
        """The kinds of record that a relation calls by this word: a "buyer" that is a person."""
        forms = {word, singular(word, self.language)}
        return sorted({family for form in forms for family in self._relations.get((form,), ())})

    def families_of_verb(self, word: str) -> list[str]:
        """The kinds of record that this verb makes: "subscribe", subscribers."""
        root = self.root(word)
        return sorted({noun.family for noun in self.nouns if len(noun.words) == 1 and self.root(noun.words[0]) == root})

    @cached_property
    def _relations(self) -> dict[tuple[str, ...], set[str]]:
        families = {noun.family.rpartition(":")[2]: noun.family for noun in self.nouns}
        found = defaultdict(set)
        for resolver in self.catalog.resolvers.values():
            for parameter in resolver.parameters:
                realm = self.catalog.realms.get(parameter.realm)
                family = families.get(realm.model) if realm and realm.holds_keys else None
                for label in variants(parameter.label) if family and family != resolver.object_name else ():
                    found[words(label)].add(str(family))
        return dict(found)

    @cached_property
    def _values(self) -> dict[tuple[str, ...], list[str]]:
        """The words of each value that a list is filtered by, with the families of those lists."""
        found = defaultdict(list)
        for resolver in (resolver for resolver in self.catalog.resolvers.values() if resolver.nouns):
            for parameter in (p for p in resolver.parameters if p.parameter_type is ParameterType.FILTER):
                realm = self.catalog.realms.get(parameter.realm)
                texts = [known.description for known in realm.known_values] if realm else []
                for text in variants(*texts, parameter.label if parameter.data_type is DataType.BOOLEAN else ""):
                    found[words(text)].append(resolver.object_name)
        return dict(found)

    @cached_property
    def _value_heads(self) -> frozenset[str]:
        return frozenset(head_of(value, self.language) for value in self._values if value)

    @cached_property
    def _value_words(self) -> frozenset[str]:
        return frozenset(word for value in self._values for word in value)

    def roots(self, *texts: str) -> frozenset[str]:
        """The roots of the words that say something."""
        return frozenset(self.root(word) for text in texts for word in self.telling(text))

    def telling(self, text: str) -> list[str]:
        idle = single_words(self.language)
        return [word for word in words(text) if word not in idle or idle[word] & _MEANINGFUL]

    def topic(self, resolver: ResolverSpec) -> tuple[list[frozenset[str]], frozenset[str]]:
        """The roots of a resolver's title in each language, and those of all its phrases."""
        return self.catalog.remember(
            ("topic", self.language.code, resolver.name),
            lambda: ([self.roots(title) for title in variants(resolver.title)], self.roots(*resolver.phrases)),
        )

    def labels(self, resolver: ResolverSpec, slots: Iterable[Slot]) -> NameIndex[str]:
        """The names of these slots. Without generated names, a description's own words serve too."""
        offered = {slot.name: slot.parameter for slot in slots}

        def names() -> Iterator[tuple[list[str], str]]:
            for name, parameter in offered.items():
                roles = self.roles(parameter, described=not resolver.nouns) & _WELL_KNOWN
                for label in (*self.names(parameter), *(n for role in roles for n in names_of(role, self.language))):
                    yield [label], name
                    if core := " ".join(self.telling(label)):
                        yield [core], name
                        if parameter.data_type in (DataType.DATE, DataType.DATETIME) and Role.DATE not in roles_in(
                            [core]
                        ):
                            yield from (([core, date], name) for date in names_of(Role.DATE, self.language)[:1])
            if not resolver.nouns:
                said = {name: set(self.telling(" ".join(variants(p.description)))) for name, p in offered.items()}
                taken = self.topic(resolver)[1] | self.roots(*(n for p in offered.values() for n in self.names(p)))
                for name, own in said.items():
                    if offered[name].data_type is DataType.BOOLEAN:
                        continue  # Its label alone sets it, so a stray word must not count as one.
                    others = set().union(*(theirs for other, theirs in said.items() if other != name))
                    yield from (([word], name) for word in own - others if self.root(word) not in taken)

        key = ("labels", self.language.code, resolver.name, tuple(offered))
        return self.catalog.remember(key, lambda: NameIndex(names(), self.root))

    def names(self, parameter: ParameterSpec) -> tuple[str, ...]:
        own = () if parameter.label else (humanize(parameter.name),)
        return (*own, *variants(parameter.label, *parameter.synonyms))

    def roles(self, parameter: ParameterSpec, *, described: bool) -> frozenset[Role]:
        def find() -> frozenset[Role]:
            texts = [*self.names(parameter), humanize(parameter.name.rpartition("__")[2])]
            own = roles_in(texts)
            return own | (roles_in(variants(parameter.description)) - _ONLY_BY_NAME if described else set())

        return self.catalog.remember(("roles", id(parameter)), find)


_MEANINGFUL = frozenset(
    {Cue.LINK, Cue.INSERT, Cue.UPDATE, Cue.DELETE, Cue.DISPLAY, Cue.SORT, Cue.TOP, Cue.TRAILING, Cue.LIST}
)
_WELL_KNOWN = frozenset({Role.EMAIL, Role.PHONE, Role.GIVEN, Role.FAMILY, Role.EXPIRY})
# A description is full of "to", "from" and "name" that mean nothing by it.
_ONLY_BY_NAME = frozenset(
    {Role.GOAL, Role.ORIGIN, Role.START, Role.END, Role.EXPIRY, Role.NAME, Role.KEY, Role.REASON, Role.TIME}
)


def _nouns(resolver: ResolverSpec) -> Iterator[Noun]:
    singular, plural = ({words(text) for text in variants(*resolver.nouns[at : at + 1])} for at in (0, 1))
    for text in variants(*resolver.nouns):
        if said := words(text):
            yield Noun(resolver.object_name, said, None if (said in singular) == (said in plural) else said in plural)
