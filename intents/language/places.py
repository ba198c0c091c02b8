"""Finds countries, said by name, by alias or by adjective."""

import re
from dataclasses import dataclass
from functools import cache

from babel.core import get_global

from intents.language.grammar import IGNORED, Grammar, Reader
from intents.language.languages import Language, available_languages, get_language
from intents.language.subtokens import Subtokens
from realms.text.tokens import Sentence, Span

_NOT_COUNTRIES = frozenset({"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"})
_REMARK = re.compile(r" \(.*\)")


@dataclass(frozen=True, slots=True)
class Place:
    span: Span
    names: tuple[str, ...]
    """The ways in which a column might spell the country."""


def find_places(sentence: Sentence, language: Language) -> list[Place]:
    found = Reader(_grammar(language), Subtokens(sentence)).scan("country")
    return [Place(span, _spellings(code)) for span, code in found if _is_meant(sentence, span, language)]


def _is_meant(sentence: Sentence, span: Span, language: Language) -> bool:
    """An everyday word such as "us" is a country only after an article, or where its capitals stand out."""
    said = sentence.quote(span)
    if said.lower() not in language.places.doubtful or (said.isupper() and not sentence.text.isupper()):
        return True
    return said == sentence.text.upper() or (
        span.start > 0 and sentence.folded[span.start - 1] in language.places.articles
    )


@cache
def _names(language: Language) -> dict[str, tuple[str, ...]]:
    names = {}
    for code, name in language.locale.territories.items():
        if code.isalpha() and code not in _NOT_COUNTRIES:
            plain = _REMARK.sub("", name)
            written_out = plain.replace("&", language.places.conjunction)
            names[code] = tuple(dict.fromkeys([plain, written_out, *language.places.aliases.get(code, ())]))
    return names


@cache
def _spellings(code: str) -> tuple[str, ...]:
    names = [name for other in available_languages() for name in _names(get_language(other)).get(code, ())]
    aliases = get_global("territory_aliases").items()
    long_codes = [alias for alias, codes in aliases if list(codes) == [code] and len(alias) == 3 and alias.isalpha()]
    return tuple(dict.fromkeys([*names, code, *long_codes]))


@cache
def _grammar(language: Language) -> Grammar:
    grammar = Grammar()
    for code, names in _names(language).items():
        grammar.add("country", " | ".join(names).replace(".", " [.] ").replace("-", " [-] "), code)
    grammar.add_table("country", language.places.adjectives)
    grammar.add("country", language.places.ignored, IGNORED)
    return grammar
