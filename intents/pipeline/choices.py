"""Settles some words on one value that the caller may use, and asks her where they fit none or several."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.pipeline.clarifications import MOST_OPTIONS, Answer, Answers, Clarification, Option, option_id
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.namesakes import told_apart
from intents.pipeline.readings import Term, Unresolved
from intents.pipeline.slots import Slot, Value, show
from intents.pipeline.values import map_words
from realms.lookup.tables import MOST_MATCHES, Table
from realms.lookup.timeouts import LookupTimeoutError, TimeLimit
from realms.mappers import Match
from realms.text.tokens import words
from security.permissions.rows import intersect


class UnsettledError(Exception):
    """The words have no value yet: she is being asked, or with `unresolved` they fit nothing and can be left out."""

    def __init__(self, unresolved: Unresolved | None = None) -> None:
        self.unresolved = unresolved


def timed_out() -> str:
    return _("The search took too long, and was cut off.")


class Chooser:
    """Makes the choices of one reading."""

    def __init__(self, inquiry: Inquiry, answers: Answers, resolver: str) -> None:
        self.inquiry, self.answers, self.resolver = inquiry, answers, resolver
        self.time_limit = TimeLimit.of(inquiry.caller)
        self.clarification: Clarification | None = None
        """The first thing that she must still say."""

    def ask(self, clarification: Clarification) -> None:
        self.clarification = self.clarification or clarification

    def settle(self, slot: Slot, term: Term, number: int = 0, operator: Operator = Operator.EQUALS) -> Value:
        """The one value that a term means, after her answers about it."""
        text, fits = term.text, self._fits(slot, term, operator)
        while len(fits) != 1:
            if not fits and text and slot.table and self.time_limit.is_spent:
                raise LookupTimeoutError
            if not fits and not slot.parameter.required:
                reason = _("No %(label)s matches that.") % {"label": slot.parameter.caption}
                raise UnsettledError(Unresolved(text, reason))
            asked = self.answers.clarification_id(self.resolver, slot.name, str(number), text)
            if not (answer := self.answers.take(asked)) and self.clarification:
                raise UnsettledError  # She is asked one thing at a time, and options cost queries.
            offered = self._offered(slot, fits)
            question = Clarification(asked, _question(slot, text, fits), self._options(asked, slot, offered))
            if not answer:
                self.ask(question)
                raise UnsettledError
            if (position := question.position_of(answer)) is not None:
                return offered[position]
            text, fits = self._narrow(slot, text, fits, answer, has_options=bool(offered))
        return fits[0]

    def settle_among(self, slot: Slot, name: Term | None, rows: QuerySet[Any], text: str, *, is_first: bool) -> Value:
        """The one record of these rows that has the name, if one was said. `text` is what left the rows."""
        table = slot.table
        assert table, "only a table has records"
        located = replace(table, rows=replace(table.rows, queryset=intersect(table.rows.queryset, rows)))
        if name:
            # A common name's matches were cut short, so it is looked for again among these rows.
            is_whole = name.matches is not None and len(name.matches) < MOST_MATCHES
            found = self._fits(replace(slot, source=located), name if is_whole else Term(name.text))
            rows = rows.filter(pk__in=[value.value for value in found])
        with self.time_limit.reading(rows.db):
            hers = replace(table.rows, queryset=intersect(table.rows.queryset, rows))
            keys = [row.pk for row in (rows[:1] if is_first else hers.first(MOST_MATCHES))]
        term = Term(name.text if name and name.text else text, tuple(Match(key, "") for key in keys))
        # Where no row is left, her answer may name any record.
        return self.settle(replace(slot, source=located) if keys else slot, term)

    def _narrow(
        self, slot: Slot, text: str, fits: list[Value], answer: Answer, *, has_options: bool
    ) -> tuple[str, list[Value]]:
        """Typed text adds to what she said, if that helps, or else replaces it."""
        typed = answer.text or ""
        both = f"{text} {typed}"
        if fits and (narrowed := self._fits(slot, Term(both))):
            return both, narrowed
        new = self._fits(slot, Term(typed))
        if has_options and slot.holds_keys and typed.isdecimal():
            # Beside options, a number is a place among them or a word of a name, and never a key.
            new = [value for value in new if typed in words(value.description)]
        earlier = {str(value.value) for value in fits}
        return typed, [value for value in new if str(value.value) in earlier] or new

    def _fits(self, slot: Slot, term: Term, operator: Operator = Operator.EQUALS) -> list[Value]:
        if operator is Operator.CONTAINS:
            return [Value(term.text, term.text, term.text)]
        matches = map_words(self.inquiry, slot, term.text) if term.matches is None else term.matches
        if not (slot.table and slot.holds_keys):
            return [Value(term.text, match.description, match.value) for match in matches]
        # The rows are read again from her own queryset, whoever proposed the keys.
        rows = {str(row.pk): row for row in slot.table.rows.among(m.value for m in matches)} if matches else {}
        return [
            Value(term.text, _name(slot.table, row, match), row.pk, row)
            for key, match in {str(match.value): match for match in matches}.items()
            if (row := rows.get(key))
        ]

    def _offered(self, slot: Slot, fits: list[Value]) -> list[Value]:
        if slot.realm and slot.realm.is_protected:
            return []
        if not fits and slot.domain and len(slot.domain.values) <= MOST_OPTIONS:
            matches = map(slot.domain.match, range(len(slot.domain.values)))
            return [Value(match.description, match.description, match.value) for match in matches]
        return fits[:MOST_OPTIONS]

    def _options(self, asked: str, slot: Slot, offered: Sequence[Value]) -> tuple[Option, ...]:
        labels = [show(slot, value) for value in offered]
        is_relabelled = slot.table and slot.table.label
        rows = [] if is_relabelled else [value.row for value in offered if value.row]
        labels = told_apart(self.inquiry.schema, labels, rows)
        return tuple(Option(option_id(asked, value.value), label) for value, label in zip(offered, labels, strict=True))


def _name(table: Table, row: Model, match: Match) -> str:
    return match.description if table.has_mapper and match.description else table.name_of(row)


def _question(slot: Slot, text: str, fits: Sequence[Value]) -> str:
    names = {"label": slot.parameter.caption, "text": text}
    if not fits:
        return (_("No %(label)s matches “%(text)s”. Which do you mean?") if text else _("Which %(label)s?")) % names
    if len(fits) > MOST_OPTIONS or (slot.realm and slot.realm.is_protected):
        return _("More than one %(label)s fits. Can you give more detail?") % names
    return _("Which %(label)s do you mean?") % names
