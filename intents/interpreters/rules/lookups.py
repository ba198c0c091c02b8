"""Finds the rows that a sentence names, for many candidates at a time and for no table twice."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings

from intents.enums import DataType, Operator
from intents.interpreters.rules.candidates import Candidate
from intents.interpreters.rules.marks import Marks, positions_of
from intents.language.morphology import Role
from intents.pipeline.inquiry import Inquiry
from intents.programs.work_with import WorkWith
from realms.columns import field_at
from realms.lookup.candidates import LookupTimeoutError, Wanted, fetch
from realms.lookup.search import MOST_WORDS, Found, find_rows
from realms.lookup.tables import Table
from realms.specs import RealmSpec
from realms.text.tokens import Span, words
from security.errors import contained
from security.permissions.admin_pages import listed_rows
from security.permissions.rows import Rows
from security.specs import ActivityType

_SHORTEST_TEXT = 3
_MOST_DATES = 3


class Lookups:
    def __init__(self, inquiry: Inquiry, marks: Marks, nouns: int) -> None:
        self.inquiry, self.marks, self.nouns = inquiry, marks, nouns
        self.timed_out = False
        self._found: Found = {}

    def fill(self, candidates: Sequence[Candidate]) -> None:
        labels = 0
        for candidate in candidates:
            labels |= candidate.label_mask
        self._search((slot.table for c in candidates for slot in c.slots if slot.table), labels)
        for candidate in candidates:
            candidate.rows = {
                slot.name: list(self._found.get(slot.table, [])) for slot in candidate.slots if slot.table
            }

    def find_coming_days(self, candidate: Candidate) -> None:
        """Whether "22 June" is last year's or this year's shows in what the column holds."""
        program, marks = candidate.program, self.marks
        if not isinstance(program, WorkWith) or not candidate.subject_mask or marks.periods == marks.coming_periods:
            return
        rows, tomorrow = listed_rows(program.caller, program.admin), marks.now + timedelta(days=1)
        with contained(candidate.resolver.name), suppress(LookupTimeoutError), program.time_limit.reading(rows.db):
            for slot in candidate.typed(DataType.DATE, DataType.DATETIME)[:_MOST_DATES]:
                moment = tomorrow if settings.USE_TZ else tomorrow.replace(tzinfo=None)
                start = tomorrow.date() if slot.parameter.data_type is DataType.DATE else moment
                if rows.filter(**{f"{slot.parameter.field_path or slot.name}__gte": start}).exists():
                    candidate.looking_ahead.add(slot.name)

    def families_with_rows(self, families: Iterable[str]) -> list[str]:
        """The families whose records the sentence names, those with the longest name first."""
        tables = {}
        for family in families:
            for resolver in self.inquiry.catalog.family(family):
                if resolver.operation is ActivityType.DISPLAY and resolver.name in self.inquiry.permitted:
                    with contained(resolver.name):
                        slots = self.inquiry.program(resolver).find_slots()
                        tables[family] = next(slot.table for slot in slots if slot.is_record and slot.table)
        self._search(tables.values(), 0)
        sizes = {
            family: max(len(hit.span.positions) + hit.coverage for hit in hits)
            for family, table in tables.items()
            if (hits := self._found.get(table))
        }
        return sorted(sizes, key=lambda family: -sizes[family])

    def find_texts(self, candidate: Candidate, span: Span) -> bool:
        """Look for words that named nothing in the columns that a list can only search. True if one has them."""
        program, marks = candidate.program, self.marks
        if not isinstance(program, WorkWith) or self.timed_out or len(marks.sentence.quote(span)) < _SHORTEST_TEXT:
            return False
        rows, tables = Rows(listed_rows(program.caller, program.admin)), {}
        for slot in candidate.slots:
            parameter, model = slot.parameter, program.admin.model
            is_unsearched = not slot.table or Role.EMAIL in candidate.roles(slot)
            if is_unsearched and Operator.CONTAINS in parameter.operators and field_at(model, parameter.field_path):
                realm = RealmSpec(name=slot.name, model=model._meta.label, value_field=parameter.field_path)
                tables[program.table(parameter, realm, rows)] = slot
        try:
            found = fetch(list(tables), Wanted(words(marks.sentence.quote(span))[:MOST_WORDS]))
        except LookupTimeoutError:
            self.timed_out = True
            return False
        text = marks.sentence.quote(span).casefold()
        candidate.texts = {
            tables[table].name: [span]
            for table, values in found.items()
            if any(text in value.casefold() for value, _texts in values)
        }
        return bool(candidate.texts)

    def _search(self, tables: Iterable[Table], labels: int) -> None:
        marks = self.marks
        if self.timed_out or not (new := [table for table in tables if table not in self._found]):
            return
        weak = marks.words & (~marks.unknown | self.nouns)
        known = marks.words & ~marks.suspect | weak | labels
        try:
            with self.inquiry.timed("lookup"):
                self._found |= find_rows(
                    new,
                    marks.sentence,
                    weak=set(positions_of(weak)),
                    known=set(positions_of(known)),
                    aliases=[(place.span, place.names) for place in marks.places],
                )
        except LookupTimeoutError:
            self.timed_out = True
