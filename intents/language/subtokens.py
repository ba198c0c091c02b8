"""Cuts tokens where digits meet letters, so that "10mb", "4th" and "Q2" read like their spaced forms."""

import re
from collections.abc import Callable

from realms.text.tokens import POSSESSIVE, Sentence, Span

DIGITS = "0"
"""The kind of every subtoken that begins with a digit."""
SUBTOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+|[<>!]=|\S")

_LINKS = frozenset("-/_")


class Subtokens:
    """A sentence's subtokens. `texts` and `kinds` end with an empty string, so that a reader may look one ahead."""

    def __init__(self, sentence: Sentence, respell: Callable[[str], str] = str) -> None:
        text, end = "", 0
        self._owners: list[int] = []
        for position, token in enumerate(sentence.tokens):
            gap = " " if token.start > end else ""
            part = " s" if token.folded == POSSESSIVE else gap + token.folded
            text, end = text + part, token.end
            self._owners += [position] * len(part)
        self._found = list(SUBTOKEN.finditer(text))
        self.texts = [*(respell(found[0]) for found in self._found), ""]
        self.kinds = [DIGITS if subtoken[:1].isdecimal() else subtoken for subtoken in self.texts]

    def __len__(self) -> int:
        return len(self._found)

    def is_glued(self, at: int) -> bool:
        """Whether a subtoken follows the one before with no space."""
        return 0 < at < len(self) and self._found[at - 1].end() == self._found[at].start()

    def span(self, start: int, end: int) -> Span:
        return Span(self._owners[self._found[start].start()], self._owners[self._found[end - 1].end() - 1] + 1)

    def stand_alone(self, start: int, end: int) -> bool:
        """False for part of a token, and for digits inside a code such as "AB-2024-7"."""
        if self._splits_token(start) or self._splits_token(end):
            return False
        if self.kinds[start] == DIGITS and self._is_link(start - 1):
            return False
        if self.kinds[start] in {"-", "."} and self.is_glued(start):
            return not self.texts[start - 1][-1].isalnum()
        return not (self.kinds[end - 1] == DIGITS and self._is_link(end) and self.kinds[end + 1] == DIGITS)

    def _splits_token(self, at: int) -> bool:
        return self.is_glued(at) and self._owners[self._found[at].start() - 1] == self._owners[self._found[at].start()]

    def _is_link(self, at: int) -> bool:
        return self.is_glued(at) and self.is_glued(at + 1) and self.texts[at] in _LINKS
