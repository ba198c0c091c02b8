"""Puts a sentence's conditions together: what each negation and each "or" takes in, and which rows are meant."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from intents.enums import Operator
from intents.interpreters.local.queries.graph import Route
from intents.interpreters.local.queries.phrases import Part, Phrase
from intents.query.schema import Field
from intents.query.tree import (
    Bound,
    Compare,
    CompareFields,
    CompareQuery,
    Condition,
    Not,
    Or,
    Related,
    all_of,
    join,
    map_leaves,
)

Steps = tuple[Field, ...]
_COMPLEMENTS = {
    Operator.EQUALS: Operator.NOT_EQUALS,
    Operator.NOT_EQUALS: Operator.EQUALS,
    Operator.EMPTY: Operator.NOT_EMPTY,
    Operator.NOT_EMPTY: Operator.EMPTY,
}


class IllFormedError(Exception):
    """The phrases make no query."""


@dataclass
class Clause:
    """Conditions on one set of rows. Those on related rows are clauses of their own."""

    steps: Steps = ()
    parts: list["Clause | Condition | _Either"] = field(default_factory=list)
    is_denied: bool = False
    bound: Bound | None = None
    is_closed: bool = False


@dataclass
class _Either:
    options: list["Clause | Condition"]


class Logic:
    """Takes the phrases in the order of the sentence."""

    def __init__(self) -> None:
        self.root = Clause()
        self.features: list[str] = []
        self._pending: set[Part] = set()
        self._last: tuple[Clause, bool] | None = None
        """Where the last condition went, and whether it was denied."""

    @property
    def is_denying(self) -> bool:
        return Part.NOT in self._pending

    def connect(self, phrase: Phrase) -> None:
        if phrase.part in self._pending or (phrase.part is not Part.NOT and self._last is None):
            raise IllFormedError
        self._pending.add(phrase.part)

    def add(self, route: Route, condition: Condition | None, bound: Bound | None = None) -> None:
        """With no condition and no bound, only that the related rows exist."""
        pending, self._pending = self._pending, set()
        is_either = Part.OR in pending
        # "Without A or B" denies both.
        is_carried = is_either and self._last is not None and self._last[1] and Part.NOT not in pending
        is_denied, is_either = Part.NOT in pending or is_carried, is_either and not is_carried
        hops, tail = _hops(route.steps, whole=bool(bound))
        if condition is None and bound is None and tail:
            condition, tail = Compare(_path(tail), Operator.NOT_EMPTY), ()
        leaf = None if condition is None else moved(condition, _path(tail))
        if Part.BOTH in pending and not hops:
            raise IllFormedError
        if Part.BOTH in pending or is_carried:
            self._close()
        clause, depth = self._open_clause(hops, None if is_either else leaf, bound)
        new: Clause | Condition | None = leaf
        for number in range(len(hops) - 1, depth - 1, -1):
            new = Clause(hops[number], [new] if new else [], bound=bound if number == len(hops) - 1 else None)
        if new is None and bound:
            clause.bound = bound
        elif new is None and (is_denied or is_either):
            raise IllFormedError
        if is_denied and new:
            new = replace(new, is_denied=True) if isinstance(new, Clause) else deny(new)
            self.features.append(f"denies {'related rows' if isinstance(new, Clause) else 'a field'}|depth={depth}")
        if is_either and new:
            self._offer(clause, new)
        elif new:
            clause.parts.append(new)
        self._last = clause, is_denied

    def condition(self) -> Condition | None:
        if self._pending:
            raise IllFormedError
        return all_of(*map(_built, self.root.parts))

    def _close(self) -> None:
        for part in self.root.parts:
            if isinstance(part, Clause):
                part.is_closed = True

    def _open_clause(self, hops: list[Steps], leaf: Condition | None, bound: Bound | None) -> tuple[Clause, int]:
        """The deepest clause that the sentence has opened on the way, and can still add to."""
        clause = self.root
        for depth, hop in enumerate(hops):
            last = clause.parts[-1] if clause.parts else None
            parts = last.options[-1:] if isinstance(last, _Either) else reversed(clause.parts)
            inner = next((part for part in parts if isinstance(part, Clause) and part.steps == hop), None)
            if inner is None or inner.is_closed or (bound and inner.bound) or _repeats(inner, hops[depth + 1 :], leaf):
                return clause, depth
            clause = inner
        return clause, len(hops)

    def _offer(self, clause: Clause, new: "Clause | Condition") -> None:
        if not clause.parts:
            raise IllFormedError
        last = clause.parts.pop()
        clause.parts.append(_Either([*(last.options if isinstance(last, _Either) else [last]), new]))


def _repeats(clause: Clause, hops: Sequence[Steps], leaf: Condition | None) -> bool:
    """Whether the clause has a value for that field already. "In A and in B" then speaks of other rows."""
    if hops:
        inner = (part for part in clause.parts if isinstance(part, Clause) and part.steps == hops[0])
        return any(_repeats(part, hops[1:], leaf) for part in inner)
    is_equality = isinstance(leaf, Compare) and leaf.operator is Operator.EQUALS
    return is_equality and any(isinstance(p, Compare) and p.path == getattr(leaf, "path", None) for p in clause.parts)


def _hops(steps: Steps, *, whole: bool) -> tuple[list[Steps], Steps]:
    """A route cut after each step to many rows, and the steps that are left. A bound counts over all of it at once."""
    if whole:
        return [steps], ()
    hops, start = [], 0
    for number, step in enumerate(steps):
        if step.is_many:
            hops.append(steps[start : number + 1])
            start = number + 1
    return hops, steps[start:]


def _path(steps: Steps) -> str:
    return join(*(step.name for step in steps))


def moved(condition: Condition, path: str) -> Condition:
    """The same condition, seen from the other end of a path to one row."""

    def move(leaf: Condition) -> Condition:
        if isinstance(leaf, CompareFields):
            return replace(leaf, path=join(path, leaf.path), other=join(path, leaf.other))
        if isinstance(leaf, Compare | CompareQuery | Related):
            return replace(leaf, path=join(path, leaf.path))
        return Related(path, leaf)

    return map_leaves(condition, move) if path else condition


def deny(condition: Condition) -> Condition:
    if isinstance(condition, Not):
        return condition.part
    if isinstance(condition, Compare) and len(condition.values) == 1 and isinstance(condition.values[0].value, bool):
        return replace(condition, values=(replace(condition.values[0], value=not condition.values[0].value),))
    if isinstance(condition, Compare) and condition.operator in _COMPLEMENTS:
        return replace(condition, operator=_COMPLEMENTS[condition.operator])
    return Not(condition)


def either(*options: Condition) -> Condition:
    """Alternative values of one field are one comparison, however they were said."""
    equal = [one for one in options if isinstance(one, Compare) and one.operator is Operator.EQUALS]
    if len(equal) == len(options) and len({one.path for one in equal}) == 1:
        return replace(equal[0], values=tuple(dict.fromkeys(value for one in equal for value in one.values)))
    return Or(options)


def _built(part: "Clause | Condition | _Either") -> Condition:
    if isinstance(part, _Either):
        return either(*map(_built, part.options))
    if not isinstance(part, Clause):
        return deny(part.part) if isinstance(part, Not) else part
    where, path = all_of(*map(_built, part.parts)), _path(part.steps)
    related: Condition = Related(path, where, part.bound)
    if not part.bound and isinstance(where, Compare) and not where.path and where.operator is Operator.EQUALS:
        related = replace(where, path=path)  # As a list's sidebar says it.
    return deny(related) if part.is_denied else related
