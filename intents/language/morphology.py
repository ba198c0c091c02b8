"""The forms of a word: its stem, its root, its opposite, and the role that it gives a parameter."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from functools import cache, lru_cache

import simplemma
import snowballstemmer

from intents.language.grammar import expand
from intents.language.languages import Language, available_languages, get_language
from realms.text.tokens import fold, words

_SHORTEST_ROOT = 4


class Role(StrEnum):
    """The keys of a language file's `roles`."""

    NAME = auto()
    GIVEN = auto()
    FAMILY = auto()
    EMAIL = auto()
    PHONE = auto()
    COUNTRY = auto()
    PLACE = auto()
    ORIGIN = auto()
    GOAL = auto()
    AGENT = auto()
    COUNT = auto()
    QUANTITY = auto()
    PRICE = auto()
    PAID = auto()
    AGE = auto()
    SEX = auto()
    POSTCODE = auto()
    PEOPLE = auto()
    MONEY = auto()
    TIME = auto()
    START = auto()
    END = auto()
    EXPIRY = auto()
    FUTURE = auto()
    YEAR = auto()
    DATE = auto()
    OWNER = auto()
    BIRTH = auto()
    KEY = auto()
    REASON = auto()


@cache
def lemmatiser(language: Language) -> Callable[[str], str]:
    """Gives a folded word's dictionary form, folded too."""

    @lru_cache(maxsize=50_000)
    def lemma(word: str) -> str:
        return fold(simplemma.lemmatize(word, language.code)) if word.isalpha() else word

    return lemma


@cache
def stemmer(language: Language) -> Callable[[str], str]:
    """Brings a word's inflections together."""

    @lru_cache(maxsize=50_000)
    def stem(word: str) -> str:
        # A Snowball stemmer keeps state while it works, so threads cannot share one.
        return snowballstemmer.stemmer(language.wording.stemmer).stemWord(word)

    return stem


@cache
def rooter(language: Language) -> Callable[[str], str]:
    """Brings a verb and its nouns together too: "inspected" and "inspector"."""
    wording, stem, lemma = language.wording, stemmer(language), lemmatiser(language)

    @lru_cache(maxsize=50_000)
    def root(word: str) -> str:
        # Twice, since a participle's plural may lead to its singular, and only that to its verb.
        found = stem(wording.irregular.get(word) or wording.irregular.get(lemma(word)) or lemma(lemma(word)))
        for suffix in wording.derivations * 2:
            if len(cut := found.removesuffix(suffix)) >= _SHORTEST_ROOT or (len(suffix) > 3 and len(cut) > 2):
                found = cut
        return found

    return root


def singular(word: str, language: Language) -> str:
    """The word without its plural ending, if it has one."""
    return min((word.removesuffix(ending) for ending in language.wording.plurals), key=len)


def is_past(word: str, language: Language) -> bool:
    """Whether a word looks like the participle of something that was done."""
    wording = language.wording
    return word in wording.pasts or (word.endswith(wording.participles) and not word.endswith(wording.gerunds))


def head_of(compound: Sequence[str], language: Language) -> str:
    """The word of a compound that can stand for all of it."""
    return compound[0 if language.wording.head_first else -1]


@lru_cache(maxsize=50_000)
def opposite(word: str, language: Language) -> str | None:
    """What a word would deny if it were "inactive" or "disabled". Most words only look that way."""
    wording = language.wording
    for pair in wording.opposites:
        if word in pair:
            return pair[1 - pair.index(word)]
    rests = (word.removeprefix(prefix) for prefix in wording.negative_prefixes if word.startswith(prefix))
    return next((rest for rest in rests if len(rest) >= _SHORTEST_ROOT), None)


@lru_cache(maxsize=50_000)
def is_contrast(word: str, name: str, language: Language) -> bool:
    """Whether a word stands against one of a name's. An encoder takes such words for near ones."""
    pairs = language.wording.contrasts + language.wording.opposites
    return any(
        {word, other} == set(pair) or opposite(word, language) == other for other in words(name) for pair in pairs
    )


def roles_in(texts: Iterable[str]) -> frozenset[Role]:
    """In every language, because a field's name and its label may be in two."""
    return frozenset().union(*map(_roles_of, texts))


@lru_cache(maxsize=50_000)
def _roles_of(text: str) -> frozenset[Role]:
    padded = f" {' '.join(words(text))} "
    return frozenset(role for phrase, role in _roles() if phrase in padded)


def names_of(role: Role, language: Language) -> list[str]:
    return expand(language.wording.roles.get(role, ""))


@cache
def _roles() -> list[tuple[str, Role]]:
    return [
        (f" {' '.join(words(phrase))} ", Role(name))
        for language in map(get_language, available_languages())
        for name, pattern in language.wording.roles.items()
        for phrase in expand(pattern)
    ]
