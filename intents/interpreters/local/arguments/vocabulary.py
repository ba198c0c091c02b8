"""What the metadata calls resolvers and parameters, indexed once for each revision and language."""

from collections.abc import Iterator
from dataclasses import dataclass

from intents.enums import DataType
from intents.interpreters.local.arguments.wording import IGNORABLE
from intents.language.cues import WRITES, Cue, single_words
from intents.language.languages import Language
from intents.language.morphology import Role, names_of, roles_in, rooter, stemmer
from intents.metadata.catalog import Catalog
from intents.metadata.specs import ParameterSpec, ResolverSpec, humanize
from realms.text.names import NameIndex
from realms.text.tokens import words
from realms.text.translations import variants

SEEING = frozenset({Cue.SHOW, Cue.LIST, Cue.DISPLAY, Cue.SEARCH})
_IDLE = IGNORABLE | {Cue.OR, Cue.NEGATION, Cue.PERSONAL, Cue.INTERROGATIVE}
_MEANINGFUL = WRITES | {Cue.LINK, Cue.DISPLAY, Cue.SORT, Cue.LIST}
_WELL_KNOWN = frozenset({Role.EMAIL, Role.PHONE, Role.GIVEN, Role.FAMILY, Role.EXPIRY})
# A description is full of "to", "from" and "name" that mean nothing by it.
_ONLY_BY_NAME = frozenset(
    {Role.GOAL, Role.ORIGIN, Role.START, Role.END, Role.EXPIRY, Role.NAME, Role.KEY, Role.REASON, Role.TIME}
)


@dataclass(frozen=True)
class Topic:
    """The roots of the words that a resolver is known by."""

    titles: list[frozenset[str]]
    """One for each language, and one for each of its nouns."""
    phrases: frozenset[str]
    verbs: frozenset[str]
    """The first word of each phrase, as it is written."""
    openings: frozenset[str]
    writes: frozenset[Cue]
    """What those words do. One that opens with "set" is also asked for by "update"."""
    takes_questions: bool
    shows: bool
    """Its title or description opens with a verb of seeing, as "Find a ..." does."""


class Vocabulary:
    def __init__(self, catalog: Catalog, language: Language) -> None:
        self.catalog, self.language = catalog, language
        self.stem, self.root = stemmer(language), rooter(language)

    def roots(self, *texts: str) -> frozenset[str]:
        """The roots of the words that say something."""
        return frozenset(self.root(word) for text in texts for word in self._telling(text))

    def topic(self, resolver: ResolverSpec) -> Topic:
        def find() -> Topic:
            cues, firsts = single_words(self.language), [w for text in resolver.phrases for w in words(text)[:1]]
            return Topic(
                [self.roots(title) for title in variants(resolver.title, *resolver.nouns)],
                self.roots(*resolver.phrases),
                frozenset(firsts),
                frozenset(map(self.root, firsts)),
                frozenset(cue for first in firsts for cue in cues.get(first, set()) & WRITES),
                any(Cue.INTERROGATIVE in cues.get(first, ()) for first in firsts),
                any(
                    cues.get(w, set()) & SEEING
                    for t in variants(resolver.title, resolver.description)
                    for w in words(t)[:1]
                ),
            )

        return self.catalog.remember(("argument topic", self.language.code, resolver.name), find)

    def labels(self, resolver: ResolverSpec, parameters: list[ParameterSpec]) -> NameIndex[str]:
        """The names of these parameters. Without generated names, a description's own words serve too."""

        def index() -> NameIndex[str]:
            names = [([label], p.name) for p in parameters for label in self._labels(resolver, p)]
            return NameIndex([*names, *(() if resolver.nouns else self._described(resolver, parameters))], self.root)

        offered = tuple(parameter.name for parameter in parameters)
        return self.catalog.remember(("argument labels", self.language.code, resolver.name, offered), index)

    def names(self, parameter: ParameterSpec) -> tuple[str, ...]:
        own = () if parameter.label else (humanize(parameter.name),)
        return (*own, *variants(parameter.label, *parameter.synonyms))

    def roles(self, resolver: ResolverSpec, parameter: ParameterSpec) -> frozenset[Role]:
        def find() -> frozenset[Role]:
            own = roles_in([*self.names(parameter), humanize(parameter.name.rpartition("__")[2])])
            return own if resolver.nouns else own | roles_in(variants(parameter.description)) - _ONLY_BY_NAME

        return self.catalog.remember(("argument roles", resolver.name, parameter.name), find)

    def _labels(self, resolver: ResolverSpec, parameter: ParameterSpec) -> Iterator[str]:
        roles = sorted(self.roles(resolver, parameter) & _WELL_KNOWN)
        for label in (*self.names(parameter), *(name for role in roles for name in names_of(role, self.language))):
            yield label
            if core := " ".join(self._telling(label)):
                yield core
                if parameter.data_type in (DataType.DATE, DataType.DATETIME) and Role.DATE not in roles_in([core]):
                    yield from (f"{core} {date}" for date in names_of(Role.DATE, self.language)[:1])

    def _described(self, resolver: ResolverSpec, parameters: list[ParameterSpec]) -> Iterator[tuple[list[str], str]]:
        """The words that only one parameter's description has. A stray one must not set a boolean."""
        said = {p.name: set(self._telling(" ".join(variants(p.description)))) for p in parameters}
        taken = self.topic(resolver).phrases | self.roots(*(name for p in parameters for name in self.names(p)))
        for name in (p.name for p in parameters if p.data_type is not DataType.BOOLEAN):
            others = set().union(*(theirs for other, theirs in said.items() if other != name))
            yield from (([word], name) for word in sorted(said[name] - others) if self.root(word) not in taken)

    def _telling(self, text: str) -> list[str]:
        cues = single_words(self.language)
        return [word for word in words(text) if not cues.get(word, set()) & _IDLE or cues[word] & _MEANINGFUL]
