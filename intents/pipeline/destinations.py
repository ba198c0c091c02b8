"""Binds a reading's query, and works out where it leads: a list, a record's page, or the rows behind an answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.contrib.admin.views.main import ORDER_VAR
from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.pipeline.assignments import bind_assignments
from intents.pipeline.binding import Binding
from intents.pipeline.choices import Chooser, UnsettledError, timed_out
from intents.pipeline.clarifications import Answers
from intents.pipeline.conditions import ConditionBinder, said_in
from intents.pipeline.corrections import Corrections
from intents.pipeline.field_slots import controls, in_words, slot_at, term_of
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Reading, Unresolved
from intents.pipeline.record_pages import (
    is_about_one,
    is_ranked_by_measure,
    naming,
    page_url,
    record_slot,
    resolver_of,
    view_url,
)
from intents.pipeline.rephrasing import rephrasing_question
from intents.pipeline.slots import Argument, Handle, Slot
from intents.programs.list_links import Part, list_link, of_parents
from intents.programs.work_with import constant_conditions
from intents.query.checking import check
from intents.query.compiling import matching, sort
from intents.query.errors import InvalidQueryError
from intents.query.shapes import rows_behind
from intents.query.tree import (
    Answer,
    Change,
    Compare,
    Condition,
    Open,
    PageFilter,
    SetFields,
    Value,
    all_of,
    conjuncts,
)
from intents.query.values import scalar
from realms.lookup.timeouts import LookupTimeoutError


def bind_query(inquiry: Inquiry, reading: Reading, answers: Answers, *, with_link: bool = True) -> Binding:
    """`resolver_of` must have found a resolver for the reading."""
    return _Destination(inquiry, reading, answers).run(with_link=with_link)


class _Destination:
    def __init__(self, inquiry: Inquiry, reading: Reading, answers: Answers) -> None:
        resolver = resolver_of(inquiry, reading)
        assert reading.query and resolver  # noqa: PT018
        self.inquiry, self.schema, self.context = inquiry, inquiry.schema, inquiry.context
        self.reading, self.query = reading, reading.query
        self.is_about_one = is_about_one(self.schema, self.query)
        self.is_list = isinstance(self.query.purpose, Open) and not self.is_about_one
        self.chooser = Chooser(inquiry, answers, reading.resolver.name)
        self.binder = ConditionBinder(self.chooser, is_strict=not self.is_list)
        self.corrections = Corrections(inquiry, answers, reading.resolver.name)
        self.binding = Binding(resolver, unresolved=list(reading.unresolved))
        self.parts: dict[Part, Argument] = {}
        """The arguments, by the part of the query that each shows."""

    def run(self, *, with_link: bool) -> Binding:
        binding, record = self.binding, None
        if binding.unresolved and not isinstance(self.query.purpose, Open):
            self._ask_to_rephrase()
        is_of_parent = isinstance(self.query.purpose, Open) and self.schema.entities[self.query.subject].parent
        name = naming(self.query) if self.is_about_one and not is_of_parent else None
        self._bind_conditions([part for part in conjuncts(self.query.where) if part is not name])
        self._bind_shape()
        if self.is_about_one and not self.chooser.clarification:
            with self._leaving_out(""):
                self.query = of_parents(self.schema, self.query) if is_of_parent else self.query
                record = self._find_record(name)
        binding.arguments = [record] if record else list(self.parts.values())
        filled: list[Argument] = []
        if isinstance(change := self.query.purpose, SetFields):
            with self._leaving_out(""):
                change, filled = bind_assignments(self.binder, self.query.subject, change)
                self.query = replace(self.query, purpose=change)
        binding.clarification = self.chooser.clarification
        if with_link and not binding.clarification:
            binding.query = self.query
            if record:
                self._open_record(record, filled)
            else:
                self._open_list()
        return binding

    @contextmanager
    def _leaving_out(self, text: str) -> Iterator[None]:
        """A list does without what fails in the block. Anything else would be wrong without it, so she is asked."""
        text = text or self.inquiry.sentence.text
        try:
            yield
        except UnsettledError as error:
            left_out = error.unresolved
        except InvalidQueryError as error:
            left_out = Unresolved(text, str(error))
        except LookupTimeoutError:
            left_out = Unresolved(text, timed_out())
            self.binding.unresolved[:] = [one for one in self.binding.unresolved if one.text != text]
        else:
            return
        if left_out:
            self.binding.unresolved.append(replace(left_out, text=left_out.text or text))
            if not self.is_list:
                self._ask_to_rephrase()

    def _ask_to_rephrase(self) -> None:
        self.chooser.ask(rephrasing_question(self.chooser.answers, self.binding.unresolved))

    def _bind_conditions(self, conditions: list[Condition]) -> None:
        subject = self.query.subject
        bound: list[Condition] = []
        constants: list[tuple[Condition | None, Handle | None]]
        constants = [(constant, None) for constant in constant_conditions(self.schema, subject)]
        hers = [self.corrections.condition(subject, guess, position) for position, guess in enumerate(conditions)]
        for condition, handle in (*constants, *hers):
            if condition is None:
                continue
            if isinstance(condition, PageFilter) and condition.key == ORDER_VAR:
                bound += [condition] if self.is_list else []  # It is an order, which leaves out no row.
                continue
            if self.is_list and self._is_on_page(condition):
                # The list takes it already, even if a query may not.
                self.parts[condition] = replace(in_words(self.binder.words, subject, condition, ""), handle=handle)
                bound.append(condition)
                continue
            with self._leaving_out(said_in(condition)):
                checked, argument = self.binder.conjunct(subject, condition)
                self.parts[checked] = replace(argument, handle=handle)
                bound.append(checked)
        self.query = replace(self.query, where=all_of(*bound))

    def _is_on_page(self, condition: Condition) -> bool:
        here = self.context.location
        if not (isinstance(condition, PageFilter) and here and here.object_name == self.reading.resolver.object_name):
            return False
        return {(condition.key, value) for value in condition.values} <= set(here.query or ())

    def _bind_shape(self) -> None:
        query = self.query
        if not isinstance(query.purpose, Answer):
            query = replace(query, columns=(), groups=(), having=(), is_distinct=False)
        by_order = by_size = None
        if self.is_list:
            keeps_order, by_order = self.corrections.control("order")
            keeps_size, by_size = self.corrections.control("size")
            query = replace(query, order=query.order if keeps_order else (), limit=query.limit if keeps_size else None)
        self.query = replace(query, order=(), limit=None)
        with self._leaving_out(""):
            having = tuple(self.binder.bound(query.subject, bound) for bound in query.having)
            self.query = replace(check(self.schema, replace(query, where=None, having=having)), where=query.where)
            if not isinstance(query.purpose, Answer):
                for part, argument in controls(self.binder.words, self.query):
                    self.parts[part] = replace(argument, handle=by_size if isinstance(part, int) else by_order)

    def _find_record(self, name: Compare | None) -> Argument:
        query, chooser, handle = self.query, self.chooser, None
        if name:
            corrected, handle = self.corrections.condition(query.subject, name, -1, is_required=True)
            name = corrected if isinstance(corrected, Compare) else name
        if is_ranked_by_measure(query):
            raise InvalidQueryError(_("This list cannot be sorted that way."))
        is_on_page = self.binding.resolver is not self.reading.resolver
        slot = record_slot(self.inquiry, self.binding.resolver) if is_on_page else self._own_slot()
        term = term_of(slot, name.values[0] if name else Value())
        is_first = bool(query.order) and query.limit == 1
        if query.where or is_first:
            rows = matching(self.schema, query.subject, query.where, self.context.time_zone)
            rows = sort(self.schema, query.subject, rows, query.order)
            text = "; ".join(argument.text for part, argument in self.parts.items() if not isinstance(part, int))
            found = chooser.settle_among(slot, term if name else None, rows, text, is_first=is_first)
        else:
            found = chooser.settle(slot, term)
        # A ranking keeps its condition, so that it says what it ranked and shows any tie.
        if name or not (is_first and isinstance(query.purpose, Answer)):
            where = Compare("", Operator.EQUALS, (Value(scalar(found.value), found.extracted),))
            self.query = replace(query, where=where, order=(), limit=None, is_single=True)
        return Argument(slot, Operator.EQUALS, (found,), found.extracted, handle)

    def _own_slot(self) -> Slot:
        return slot_at(self.schema, self.query.subject, "", is_required=True)

    def _open_record(self, record: Argument, filled: list[Argument]) -> None:
        binding, purpose = self.binding, self.query.purpose
        if binding.resolver is self.reading.resolver:
            binding.url = view_url(self.inquiry, self.query.subject, record) if isinstance(purpose, Answer) else None
            if not binding.url:
                self._open_list()
            return
        binding.arguments += filled
        binding.follow(page_url(self.inquiry, binding.resolver, purpose, record, filled))

    def _open_list(self) -> None:
        binding, purpose = self.binding, self.query.purpose
        is_answer = isinstance(purpose, Answer)
        rows = rows_behind(self.query) if is_answer else self.query
        if is_answer and rows.order and self.query.limit != 1:
            rows = replace(rows, limit=self.query.limit)  # A ranking's rows are the list's first page.
        link = list_link(self.schema, rows, self.context)
        binding.url = link.url
        for part, reason in link.dropped.items():
            if argument := self.parts.get(part):
                told = _("It was applied, but the list shows more rows than that.") if is_answer else reason
                binding.unresolved.append(Unresolved(argument.text, told))
        if isinstance(purpose, Open):
            binding.arguments = [argument for part, argument in self.parts.items() if part not in link.dropped]
            binding.query = link.shown(self.query)
        elif isinstance(purpose, Change):
            reason = _("Nothing is changed from here. These are the rows that it would apply to.")
            binding.unresolved.append(Unresolved(self.inquiry.sentence.text, reason))
