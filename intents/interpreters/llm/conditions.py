"""Makes a query's condition of a model's flat list. Names, dates and choices stay words, for binding to map."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from intents.enums import Operator
from intents.interpreters.llm import expressions
from intents.interpreters.llm.expressions import UnreadableError
from intents.interpreters.llm.proposals import ME, NUMBER, SEARCH, THIS, Filling, hers
from intents.pipeline.inquiry import Inquiry
from intents.query import tree
from intents.query.schema import Kind, Source
from intents.query.tree import Bound, Column, Compare, Condition, Measure, Path, Related, Value
from intents.query.values import scalar

_VALUELESS = (Operator.EMPTY, Operator.NOT_EMPTY)


class ConditionReader:
    def __init__(self, inquiry: Inquiry, entity: str) -> None:
        self.inquiry, self.schema, self.entity = inquiry, inquiry.schema, entity
        self.conditions: list[Condition] = []
        self.having: list[Bound] = []
        self.unused: list[str] = []

    def read(self, fillings: Sequence[Filling]) -> None:
        """Alternatives are applied whole or not at all, so that what is left out can only add rows."""
        alternatives: list[list[Filling]] = []
        for filling in fillings:
            if filling.or_previous and alternatives:
                alternatives[-1].append(filling)
            else:
                alternatives.append([filling])
        lost = []
        for some in alternatives:
            try:
                self._add([self._part(filling) for filling in some])
            except UnreadableError:
                lost += some
        self.unused += [hers(self.inquiry, one.words, *one.values) for one in lost if one.words or one.values]
        self._merge_related({filling.name.partition(".")[0] for filling in lost})

    def values(self, path: Path, texts: Sequence[str]) -> tuple[Value, ...]:
        """JSON's way to write a number or a boolean is read here, since her language may write them differently."""
        owner, field = expressions.last_field(self.schema, self.entity, path)
        kind, source = field.kind if field else Kind.RELATION, Source(owner, field.name if field else "")

        def value(text: str) -> Value:
            if kind is Kind.NUMBER:
                return _number(text)
            if kind is Kind.BOOLEAN and text in ("true", "false"):
                return Value(text == "true", text)
            key = self._pointed_at(source, text.casefold()) if kind is Kind.RELATION else None
            return Value(None if key is None else scalar(key), text)

        return tuple(map(value, texts))

    def _pointed_at(self, source: Source, word: str) -> object | None:
        """Binding reads the row again from her own, so a record that she may not see is not found."""
        if word == ME:
            return self.schema.own_key(source)
        if word != THIS or not (table := self.schema.table(source)):
            return None
        model = table.model._meta.concrete_model
        return next((one.key for one in self.inquiry.context.records if one.model._meta.concrete_model is model), None)

    def _add(self, parts: list[Condition | Bound]) -> None:
        conditions = tuple(part for part in parts if not isinstance(part, Bound))
        if len(parts) == 1 and isinstance(parts[0], Bound):
            self.having.append(parts[0])
        elif len(conditions) < len(parts):
            raise UnreadableError
        else:
            self.conditions.append(tree.Or(conditions) if len(conditions) > 1 else conditions[0])

    def _part(self, filling: Filling) -> Condition | Bound:
        operator, texts = filling.comparison, () if filling.operator in _VALUELESS else filling.values
        if not filling.name or not (texts or operator in _VALUELESS):
            raise UnreadableError
        if filling.name == SEARCH:
            search = tree.Search(" ".join(texts))
            return tree.Not(search) if operator is Operator.NOT_EQUALS else search
        left = expressions.read(self.schema, self.entity, filling.name)
        if isinstance(left, Measure):
            return self._bound(left, operator, texts)
        if len(texts) == 1 and expressions.is_expression(texts[0]):
            right = expressions.read(self.schema, self.entity, texts[0])
            if isinstance(right, Column):
                return tree.CompareFields(left.path, operator, right.path)
            return tree.CompareQuery(left.path, operator, tree.Query(self.entity, columns=(right,)))
        return Compare(left.path, self._fitting(left.path, operator), self.values(left.path, texts))

    def _fitting(self, path: Path, operator: Operator) -> Operator:
        """The prompt does not say whether a field is matched whole or in part."""
        _owner, field = expressions.last_field(self.schema, self.entity, path)
        if operator is Operator.CONTAINS and not (field and field.kind is Kind.TEXT):
            return Operator.EQUALS
        return Operator.CONTAINS if operator is Operator.EQUALS and field and field.is_prose else operator

    def _bound(self, measure: Measure, operator: Operator, texts: Sequence[str]) -> Related | Bound:
        """Over a relation to many it bounds each record's related rows, and otherwise each group."""
        relation, _target, path = expressions.split_at_many(self.schema, self.entity, measure.path)
        if measure.times and not measure.times.startswith(relation and f"{relation}__"):
            raise UnreadableError
        inner = Measure(measure.function, path, measure.times.removeprefix(relation and f"{relation}__"))
        bound = Bound(inner, operator, tuple(map(_number, texts)))
        return Related(relation, None, bound) if relation else bound

    def _merge_related(self, incomplete: set[str]) -> None:
        """Conditions through one relation to many speak of the same rows, and a count or sum is of those rows.

        A field that is said to equal two things, as in "both A and B", speaks of two rows.
        """
        through: dict[Path, list[tuple[Compare, Compare]]] = defaultdict(list)
        counted = {part.path for part in self.conditions if isinstance(part, Related)}
        for part in self.conditions:
            if isinstance(part, Compare) and (split := self._split(part, counted)):
                through[split[0]].append((part, replace(part, path=split[1])))
        for relation, pairs in through.items():
            equal = [inner.path for _part, inner in pairs if inner.operator is Operator.EQUALS]
            if relation in counted or (len(pairs) > 1 and len(set(equal)) == len(equal)):
                where, merged = tree.all_of(*(inner for _part, inner in pairs)), [part for part, _inner in pairs]
                self.conditions = [
                    replace(part, where=where) if isinstance(part, Related) and part.path == relation else part
                    for part in (*self.conditions, *([] if relation in counted else [Related(relation)]))
                    if part not in merged
                ]
        # A count of rows that lost one of their conditions would be a count of other rows.
        self.conditions = [
            part
            for part in self.conditions
            if not (isinstance(part, Related) and tree.steps(part.path)[0] in incomplete)
        ]

    def _split(self, compare: Compare, counted: set[Path]) -> tuple[Path, Path] | None:
        """Unless the rows are counted, an exclusion says that no related row has the value, and stands alone."""
        relation, _target, rest = expressions.split_at_many(self.schema, self.entity, compare.path)
        is_inner = rest and (relation in counted or compare.operator is not Operator.NOT_EQUALS)
        return (relation, rest) if relation and is_inner else None


def _number(text: str) -> Value:
    return Value(Decimal(text) if NUMBER.fullmatch(text) else None, text)
