"""Matches the patterns of a language file against a sentence.

In a pattern, `a | b` are alternatives, `(a|b)` groups them and `[a]` is optional, inside a word too. `{slot}` stands
for whatever that slot reads, and `{name:slot}` hands it on under another name, or not at all if the name is `_`.
`{!slot}` reads nothing, and fails where the slot would match. No slot may begin with itself.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from intents.language.subtokens import DIGITS, SUBTOKEN, Subtokens
from realms.text.tokens import Span, fold

Reading = tuple[int, Any]
"""The subtoken at which a match ends, and what it means."""
Terminal = Callable[[Subtokens, int], Iterable[Reading]]

IGNORED = object()
"""The meaning of a phrase that only looks like a match."""

_STEP = re.compile(rf"\{{(?:(\w+):)?(!?\w+)\}}|({SUBTOKEN.pattern})")
_SYNTAX = re.compile(r"[()\[\]|]|[^()\[\]|]+")


def expand(pattern: str) -> list[str]:
    """Every phrase that a pattern stands for."""
    return [phrase.strip() for phrase in _alternatives(iter(_SYNTAX.findall(pattern))) if phrase.strip()]


def _alternatives(parts: Iterator[str]) -> list[str]:
    done: list[str] = []
    heads = [""]
    for part in parts:
        if part in {")", "]"}:
            break
        if part == "|":
            done, heads = done + heads, [""]
        else:
            tails = _alternatives(parts) if part in {"(", "["} else [part]
            heads = [head + tail for head in heads for tail in ([*tails, ""] if part == "[" else tails)]
    return done + heads


@dataclass(slots=True)
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[tuple[str, str], "_Node"] = field(default_factory=dict)
    meanings: list[Any] = field(default_factory=list)


class _Openers(dict[str, frozenset[str]]):
    """The subtokens that each slot can begin with, which rule out most positions at a glance."""

    def __init__(self, trees: Mapping[str, _Node]) -> None:
        self._trees = trees

    def __missing__(self, slot: str) -> frozenset[str]:
        tree = self._trees[slot]
        own = frozenset(DIGITS if word[0].isdecimal() else word for word in tree.words)
        return self.setdefault(slot, own.union(*(self[inner] for _, inner in tree.slots)))


class Grammar:
    """Slots, each a tree of phrases or a function that reads subtokens."""

    def __init__(self) -> None:
        self.trees: dict[str, _Node] = defaultdict(_Node)
        self.terminals: dict[str, Terminal] = {}
        self.vocabulary: set[str] = set()
        self.openers = _Openers(self.trees)

    def add(self, slot: str, pattern: str, meaning: object) -> None:
        """A meaning is a value, or a function of the reader's context and the slots that may refuse with None."""
        for phrase in expand(fold(pattern)):
            node = self.trees[slot]
            for name, inner, word in _STEP.findall(phrase):
                if word:
                    self.vocabulary.add(word)
                    node = node.words.get(word) or node.words.setdefault(word, _Node())
                else:
                    node = node.slots.setdefault((name or inner, inner), _Node())
            if meaning not in node.meanings:
                node.meanings.append(meaning)

    def add_table(self, slot: str, table: Mapping[Any, str]) -> None:
        for meaning, pattern in table.items():
            self.add(slot, pattern, meaning)

    def add_rules(self, patterns: Mapping[str, str], rules: Mapping[str, tuple[str, object]]) -> None:
        """Gives each named pattern of a language its slot and its meaning."""
        for name, pattern in patterns.items():
            slot, meaning = rules[name]
            self.add(slot, pattern, meaning)

    def add_terminal(self, slot: str, read: Terminal, openers: Iterable[str] = (DIGITS,)) -> None:
        self.terminals[slot] = read
        self.openers[slot] = frozenset(openers)


class Reader:
    """Reads one sentence, each slot at most once at each position."""

    def __init__(self, grammar: Grammar, subtokens: Subtokens, *context: object) -> None:
        self.grammar, self.subtokens, self.context = grammar, subtokens, context
        self._known: dict[tuple[str, int], list[Reading]] = {}

    def scan(self, slot: str, prefer: Callable[[Any], bool] = bool) -> Iterator[tuple[Span, Any]]:
        """The longest readings from left to right. Among equals, the first of those preferred."""
        at = 0
        while at < len(self.subtokens):
            readings = [reading for reading in self.read(slot, at) if self.subtokens.stand_alone(at, reading[0])]
            if not readings:
                at += 1
                continue
            end, meaning = max(
                readings, key=lambda one: (one[0], one[1] is IGNORED, one[1] is IGNORED or prefer(one[1]))
            )
            if meaning is not IGNORED:
                yield self.subtokens.span(at, end), meaning
            at = end

    def read(self, slot: str, at: int) -> list[Reading]:
        if self.subtokens.kinds[at] not in self.grammar.openers[slot]:
            return []
        if (slot, at) not in self._known:
            readings: list[Reading] = []
            if terminal := self.grammar.terminals.get(slot):
                readings.extend(terminal(self.subtokens, at))
            else:
                self._walk(self.grammar.trees[slot], at, {}, readings)
            self._known[slot, at] = readings
        return self._known[slot, at]

    def _walk(self, node: _Node, at: int, slots: dict[str, Any], readings: list[Reading]) -> None:
        for meaning in node.meanings:
            value = meaning(*self.context, **slots) if callable(meaning) else meaning
            if value is not None:
                readings.append((at, value))
        if following := node.words.get(self.subtokens.texts[at]):
            self._walk(following, at + 1, slots, readings)
        for (name, slot), following in node.slots.items():
            if slot[0] == "!":
                if not self.read(slot[1:], at):
                    self._walk(following, at, slots, readings)
                continue
            for end, value in self.read(slot, at):
                self._walk(following, end, slots if name == "_" else {**slots, name: value}, readings)


def same(*_context: object, **slots: object) -> object:
    """The meaning of a pattern that only wraps one slot."""
    (value,) = slots.values()
    return value
