"""Binds the values of a query's conditions: words become keys, choices, numbers and dates that are hers to use."""

from dataclasses import replace

from intents.enums import DataType, Operator
from intents.language.periods import find_periods
from intents.pipeline.choices import Chooser
from intents.pipeline.field_slots import in_words, number_slot, slot_at, term_of
from intents.pipeline.readings import Term
from intents.pipeline.slots import Argument, Slot
from intents.programs.list_paths import steps_along
from intents.programs.stock_filters import as_comparison
from intents.query.checking import check_condition
from intents.query.paths import no_such_field
from intents.query.tree import (
    And,
    Bound,
    Compare,
    CompareQuery,
    Condition,
    Function,
    Not,
    Or,
    Related,
    Value,
    values_in,
)
from intents.query.values import scalar
from intents.query.words import Words
from realms.text.tokens import Sentence

_NAMING = (Operator.EQUALS, Operator.NOT_EQUALS)
_FROM_ITS_END = (Operator.GREATER, Operator.LESS_OR_EQUAL)


def said_in(condition: Condition) -> str:
    return " ".join(dict.fromkeys(value.said for value in values_in(condition) if value.said))


class ConditionBinder:
    """Its methods raise UnsettledError, InvalidQueryError or LookupTimeoutError rather than bind a part."""

    def __init__(self, chooser: Chooser, *, is_strict: bool) -> None:
        self.chooser, self.inquiry, self.schema = chooser, chooser.inquiry, chooser.inquiry.schema
        self.words = Words(self.schema, self.inquiry.context.time_zone)
        self.is_strict = is_strict
        """Nothing may be left out, so she is asked about words that fit nothing."""

    def conjunct(self, entity: str, condition: Condition) -> tuple[Condition, Argument]:
        """The checked condition, and how it is shown."""
        if compare := as_comparison(condition):
            bound, argument = self._compare(entity, compare)
            if argument and not compare.anchor:
                return check_condition(self.schema, entity, bound), argument
        else:
            bound = self._condition(entity, condition)
        checked = check_condition(self.schema, entity, bound)
        return checked, in_words(self.words, entity, checked, said_in(condition))

    def bound(self, entity: str, bound: Bound) -> Bound:
        """With no entity, it counts related rows that she has no list of."""
        measure = bound.measure
        if measure.function in (Function.LEAST, Function.GREATEST):
            slot = slot_at(self.schema, entity, measure.path, is_required=self.is_strict)
        else:
            slot = number_slot(self.words.column(entity, measure) if entity else "", is_required=self.is_strict)
        return replace(bound, values=self.values(slot, bound.values, bound.operator)[0])

    def values(
        self, slot: Slot, given: tuple[Value, ...], operator: Operator = Operator.EQUALS
    ) -> tuple[tuple[Value, ...], Argument]:
        terms = [_term(slot, value, operator) for value in given]
        settled = [self.chooser.settle(slot, term, number, operator) for number, term in enumerate(terms)]
        if operator is not Operator.BETWEEN:
            settled = list({str(value.value): value for value in settled}.values())
        text = " ".join(dict.fromkeys(value.said for value in given if value.said))
        # A value that a follow-up kept has no words, and a protected one is shown by nothing else.
        shown = tuple(value if value.extracted else replace(value, extracted="…") for value in settled)
        argument = Argument(slot, operator, shown, text)
        argument = replace(argument, text=text or f"{slot.parameter.caption} {argument.feedback}")
        return tuple(Value(scalar(value.value), value.extracted) for value in settled), argument

    def _condition(self, entity: str, condition: Condition) -> Condition:
        match condition:
            case And(parts) | Or(parts):
                return replace(condition, parts=tuple(self._condition(entity, part) for part in parts))
            case Not(part):
                return Not(self._condition(entity, part))
            case Compare():
                return self._compare(entity, condition)[0]
            case Related(path, where, bound):
                along = steps_along(self.schema, entity, path)
                if not along or (where and not along[-1][1].target):
                    raise no_such_field(path)
                target = along[-1][1].target
                return Related(path, where and self._condition(target, where), bound and self.bound(target, bound))
            case CompareQuery(query=query) if query.subject in self.schema.entities:
                where = query.where and self._condition(query.subject, query.where)
                having = tuple(self.bound(query.subject, bound) for bound in query.having)
                return replace(condition, query=replace(query, where=where, having=having))
        return condition

    def _compare(self, entity: str, compare: Compare) -> tuple[Condition, Argument | None]:
        slot = slot_at(self.schema, entity, compare.path, is_required=self.is_strict)
        if slot.parameter.data_type in (DataType.DATE, DataType.DATETIME):
            dated = self._with_dates(compare)
            if not isinstance(dated, Compare):
                return self._condition(entity, dated), None
            compare = dated
        values, argument = self.values(slot, compare.values, compare.operator)
        return replace(compare, values=values), argument

    def _with_dates(self, compare: Compare) -> Condition:
        """Words may name a whole period, which the operator then takes an end of, or all."""
        operator, periods = compare.operator, [self._period(value) for value in compare.values]
        if not any(periods):
            return compare
        pairs = zip(periods, compare.values, strict=True)
        spans = [period or Compare("", Operator.EQUALS, (value,)) for period, value in pairs]
        if operator in _NAMING:
            parts = tuple(replace(span, path=compare.path) for span in spans)
            either = Or(parts) if len(parts) > 1 else parts[0]
            return either if operator is Operator.EQUALS else Not(either)
        if operator is Operator.BETWEEN:
            return replace(compare, values=(spans[0].values[0], spans[-1].values[-1]))
        return replace(compare, values=tuple(span.values[-1 if operator in _FROM_ITS_END else 0] for span in spans))

    def _period(self, value: Value) -> Compare | None:
        if value.value is not None or value.options:
            return None
        periods = find_periods(Sentence(value.said), self.inquiry.language, self.inquiry.context.local_now)
        if len(periods) != 1 or not periods[0].values:
            return None
        return Compare("", periods[0].operator, tuple(Value(day, value.said) for day in periods[0].values))


def _term(slot: Slot, value: Value, operator: Operator) -> Term:
    """Text is looked for among a column's values only where it must equal one."""
    is_literal = operator not in _NAMING and slot.table and not slot.holds_keys
    if operator is Operator.CONTAINS:
        return Term(value.said if value.value is None else str(value.value))
    return term_of(slot, Value(value.said, value.said) if is_literal and value.value is None else value)
