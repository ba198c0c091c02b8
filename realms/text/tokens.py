"""Splits text into tokens that compare equal whatever their case, accents or quotes."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from anyascii import anyascii

POSSESSIVE = "'s"

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
_TOKEN = re.compile(
    r"""
      [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+          # an email address
    | \d+(?:[.,:]\d+)+                           # digits with separators: 1,200.50 or 14:30
    | (?<=[^\W_])'s\b                            # a possessive
    | [^\W_]+(?:'(?!s\b)[^\W_]+)*                # a word, with its inner apostrophes
    | [<>!]= | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)


def fold(text: str) -> str:
    """Lower case, no accents, no apostrophes. `usher_fold` does the same in the database."""
    if not text.isascii():
        # Only Latin letters are transliterated, as PostgreSQL's unaccent leaves other scripts alone.
        text = "".join(anyascii(char) if _is_latin(char) else char for char in text.translate(_PLAIN))
    return text.lower().replace("'", "")


@lru_cache(maxsize=4096)
def _is_latin(char: str) -> bool:
    return unicodedata.name(char, "").startswith("LATIN")


def clean(text: str) -> str:
    """Text that PostgreSQL can store, with single spaces and no invisible characters."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join("".join(filter(str.isprintable, text)).split())
    return unicodedata.normalize("NFC", text)


class Span(NamedTuple):
    """The tokens from `start` up to, but not including, `end`."""

    start: int
    end: int

    @property
    def positions(self) -> range:
        return range(self.start, self.end)

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def join(self, other: "Span") -> "Span":
        return Span(min(self.start, other.start), max(self.end, other.end))


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    folded: str
    start: int
    end: int
    is_word: bool
    """False for punctuation, signs and the possessive."""


def tokenize(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text.translate(_PLAIN)):
        piece, (start, end) = found[0], found.span()
        is_word = any(map(str.isalnum, piece)) and piece.lower() != POSSESSIVE
        yield Token(text[start:end], fold(piece) if is_word else piece.lower(), start, end, is_word)


@lru_cache(maxsize=20_000)
def words(text: str) -> tuple[str, ...]:
    """The folded words of a name or a phrase."""
    return tuple(token.folded for token in tokenize(clean(text)) if token.is_word)


class Sentence:
    """What a user typed, as tokens."""

    def __init__(self, text: str) -> None:
        self.text = clean(text)
        self.tokens = tuple(tokenize(self.text))
        self.folded = tuple(token.folded for token in self.tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def word_positions(self) -> tuple[int, ...]:
        return tuple(position for position, token in enumerate(self.tokens) if token.is_word)

    def quote(self, span: Span) -> str:
        """A span as it was typed."""
        return self.text[self.tokens[span.start].start : self.tokens[span.end - 1].end]
