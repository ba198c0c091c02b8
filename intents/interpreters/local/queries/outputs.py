"""The shape of a query: its columns, groups, order and limit, seen from its subject."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from intents.enums import Operator
from intents.interpreters.local.queries.graph import Route
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.logic import IllFormedError
from intents.interpreters.local.queries.phrases import Part, Phrase
from intents.language.cues import Cue
from intents.query.tree import (
    MOST_STEPS,
    Bound,
    Column,
    Compare,
    CompareQuery,
    Condition,
    Function,
    Measure,
    Query,
    Sort,
    all_of,
    join,
)

RECORD = Column()
TOP_ROWS = 10
"""How many "the top ones" are."""


def _has_alternatives(one: Phrase) -> bool:
    return isinstance(one.meaning, Compare) and one.meaning.operator is Operator.EQUALS and len(one.meaning.values) > 1


class Outputs:
    def __init__(self, linked: Linked, phrases: Sequence[Phrase], root: str, routes: Mapping[str, Route]) -> None:
        self.linked, self.phrases, self.root, self.routes = linked, phrases, root, routes
        self.features: list[str] = []
        self.columns: list[Column | Measure] = []
        self.groups: list[Column] = []
        self.owners: list[Column] = []
        """The records whose names or keys are shown. Namesakes are not one group."""
        for one in phrases:
            if one.part is Part.SHOW:
                self.columns += [self.column(column, one) for column in one.meaning]
                if (one.field is None or one.field.is_name or one.field.is_key) and one.entity != root:
                    self.owners.append(self.column(RECORD, one))
            elif one.part is Part.MEASURE:
                self.columns += [self.measure(measure, one.entity) for measure in one.meaning]
            elif one.part is Part.GROUP:
                self.groups.append(self.column(one.meaning, one))
            elif one.part is Part.WHERE and linked.notes.find(Cue.VERSUS) and _has_alternatives(one):
                self.groups.append(self.column(Column(one.meaning.path), one))
        self.columns = list(dict.fromkeys(self.columns))

    @property
    def first_value(self) -> Column | None:
        """The first thing shown, if several rows may have it."""
        one = next((one for one in self.phrases if one.part is Part.SHOW), None)
        is_shared = one and (one.entity != self.root or (one.field and not one.field.is_key))
        return self.column(one.meaning[0], one) if one and is_shared else None

    def column(self, column: Column, one: Phrase) -> Column:
        route = self.routes[one.entity]
        if route.shape.count("m") + bool(one.field and one.field.is_many) > 1 or len(route.steps) > MOST_STEPS:
            raise IllFormedError
        return replace(column, path=join(route.path, column.path))

    def measure(self, measure: Measure, entity: str) -> Measure:
        route = self.routes[entity] if entity else Route()
        if not route.is_to_one:
            raise IllFormedError
        if route.steps:
            self.features.append(f"{measure.function} of other rows than the root's")
        if measure.path:
            return replace(
                measure, path=join(route.path, measure.path), times=measure.times and join(route.path, measure.times)
            )
        return Measure(Function.DISTINCT, route.path) if route.steps else measure

    def query(self, where: Condition | None, having: tuple[Bound, ...]) -> Query:
        order, limit = self._order()
        columns, groups = self.columns, list(dict.fromkeys(self.groups))
        is_measured = any(isinstance(column, Measure) for column in columns)
        if (
            is_measured
            and limit == 1
            and len(order) == 1
            and isinstance(key := order[0].key, Column)
            and key not in columns
        ):
            # "The average age in the largest class" measures the rows that have the extreme.
            extreme = Measure(Function.GREATEST if order[0].is_descending else Function.LEAST, key.path)
            where = all_of(where, CompareQuery(key.path, Operator.EQUALS, Query(self.root, where, (extreme,))))
            order, limit = [], None
            self.features.append("measured at an extreme")
        has_measure = having or any(isinstance(key, Measure) for key in (*columns, *(sort.key for sort in order)))
        plain = [column for column in columns if isinstance(column, Column)]
        is_distinct = any(one.part is Part.DISTINCT for one in self.phrases)
        if groups and not has_measure and set(plain) <= {RECORD}:
            columns, has_measure = [*columns, Measure()], True  # "Files per month"
            self.features.append(f"count implied|records={bool(plain)}")
        if has_measure:
            if RECORD in groups or (RECORD in plain and not groups and len(plain) == len(columns)):
                raise IllFormedError  # A group for each record measures nothing.
            if RECORD in plain:
                self.features.append("records beside a measure")
            if any(isinstance(sort.key, Column) and sort.key not in (*plain, *groups) for sort in order):
                raise IllFormedError
            columns, plain = [c for c in columns if c != RECORD], [c for c in plain if c != RECORD]
            # "The name of each team" shows the name in place of the team.
            unshown = [g for g in groups if g not in plain and not any(c.path.startswith(f"{g.path}__") for c in plain)]
            columns, groups = [*unshown, *columns], list(dict.fromkeys([*groups, *self.owners, *plain]))
            if not groups and (having or order):
                raise IllFormedError
            if self._is_unique(plain):
                self.features.append("grouped by what names each row")
                if any(one.kind.endswith("bare sum") for one in self.phrases) and not self.groups:
                    raise IllFormedError
            if (
                any(not self._is_to_one(column.path) for column in plain if column not in self.groups)
                and len(plain) > 1
            ):
                raise IllFormedError
            self.features.append(f"groups={min(len(groups), 3)}|shown={min(len(plain), 2)}")
        else:
            self.features += ["groups with no measure"] * bool(groups)
            columns, groups = list(dict.fromkeys([*groups, *columns])), []
            if any(not self._is_to_one(key.path) for key in (*columns, *(sort.key for sort in order))):
                raise IllFormedError
            self.features.append(f"columns={min(len(columns), 4)}|records={RECORD in columns}")
            if order and self.root not in {one.entity for one in self.phrases if one.part is Part.SHOW}:
                self.features.append(f"shown through what is sorted|limit={bool(limit)}")
        if sum(not self._is_to_one(group.path) for group in groups) > 1:
            raise IllFormedError
        if has_measure and any(isinstance(c, Column) and not self._is_to_one(c.path) for c in columns):
            self.features.append("grouped across many")
        is_distinct = is_distinct and not has_measure and bool(columns) and RECORD not in columns
        shown = () if columns == [RECORD] else tuple(columns)
        return Query(self.root, where, shown, tuple(groups), having, is_distinct, tuple(order), limit)

    def _is_unique(self, plain: Sequence[Column]) -> bool:
        fields = self.linked.schema.fields(self.root)
        return any((field := fields.get(column.path)) and (field.is_key or field.is_name) for column in plain)

    def _is_to_one(self, path: str) -> bool:
        entity = self.root
        for name in filter(None, path.split("__")):
            field = self.linked.schema.fields(entity)[name]
            if field.is_many:
                return False
            entity = field.target
        return True

    def _order(self) -> tuple[list[Sort], int | None]:
        size = next((one for one in self.phrases if one.part is Part.LIMIT), None)
        is_top = bool(size and size.kind.startswith("top"))
        order, limit = [], (size.meaning or TOP_ROWS) if size else None
        for one in (one for one in self.phrases if one.part in (Part.SORT, Part.TOP)):
            said = one.meaning
            if isinstance(said, bool):
                shown = [c for c in self.columns if isinstance(c, Measure)] or self.columns[:1] or [RECORD]
                order.append(Sort(shown[0], said))
                continue
            key, is_descending = (said.key, said.is_descending) if isinstance(said, Sort) else (said, is_top)
            order.append(
                Sort(
                    self.measure(key, one.entity) if isinstance(key, Measure) else self.column(key, one), is_descending
                )
            )
            if one.part is Part.TOP:
                limit = limit or 1
                head = next((one for one in self.phrases if one.part is Part.SHOW), None)
                self.features.append(f"top|plural={bool(head and self.linked.is_plural(head.span))}|size={bool(size)}")
        measures = [column for column in self.columns if isinstance(column, Measure)]
        if is_top and not order and measures:
            order = [Sort(measures[0], is_descending=True)]
        if size:
            self.features.append(f"{size.kind}|ordered={bool(order)}")
            if is_top and not order:
                raise IllFormedError
        return list({sort.key: sort for sort in reversed(order)}.values())[::-1], limit
