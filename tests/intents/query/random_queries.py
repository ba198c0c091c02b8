"""Makes random queries that fit a stored schema, with values that occur in its rows."""

from datetime import datetime
from decimal import Decimal

from intents.enums import Operator
from intents.query import tree
from intents.query.schema import Kind
from intents.query.tree import Bound, Column, Function, Measure, Query, Sort, Value

DATES = {Kind.DATE, Kind.DATETIME}
VALUES = {Kind.TEXT, Kind.CHOICE, Kind.NUMBER, Kind.BOOLEAN, Kind.RELATION, *DATES}
ORDERS = [Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL]
EQUALITY = [Operator.EQUALS, Operator.NOT_EQUALS]


class Maker:
    def __init__(self, random, stored):
        self.random, self.stored = random, stored

    def paths(self, entity, kinds, *, many=False, depth=2):
        for name, field in self.stored.fields(entity).items():
            if (field.is_many and not many) or not (field.is_readable or field.kind is Kind.FILTER):
                continue
            if field.kind in kinds:
                yield name, entity, field
            if field.target and depth:
                for path, *rest in self.paths(field.target, kinds, many=many, depth=depth - 1):
                    yield f"{name}__{path}", *rest

    def path(self, entity, kinds, *, many=False):
        """Short paths are as likely as the many long ones."""
        for depth in range(self.random.randrange(3), 3):
            if found := list(self.paths(entity, kinds, many=many, depth=depth)):
                return self.random.choice(found)
        raise LookupError

    def condition(self, entity, depth=2):
        leaves = [self.compare] * 4 + [self.compare_fields, self.compare_query]
        make = self.random.choice([*leaves, *[self.logic, self.related] * 3] if depth else leaves[:5])
        try:
            return make(entity, depth - 1)
        except LookupError:
            return self.compare(entity, 0)

    def logic(self, entity, depth):
        parts = tuple(self.condition(entity, depth) for _ in range(2))
        return self.random.choice([tree.And(parts), tree.Or(parts), tree.Not(parts[0]), tree.Not(tree.Or(parts))])

    def compare(self, entity, _depth):
        path, owner, field = self.path(entity, {*VALUES, Kind.FILTER}, many=True)
        known, pick = self.known(owner, field), self.random.choice
        operators = [*EQUALITY, *([*ORDERS, Operator.BETWEEN] if field.kind in (Kind.NUMBER, *DATES) else ())]
        if field.kind is not Kind.FILTER and (not known or self.random.random() < 0.2):
            return tree.Compare(path, pick([Operator.EMPTY, Operator.NOT_EMPTY]))
        if field.kind is Kind.TEXT and self.random.random() < 0.4:
            text = pick(known)[:2].upper()
            return tree.Compare(path, Operator.CONTAINS, (Value(text),), pick([None, "start", "end"]))
        operator = pick(operators)
        count = 2 if operator is Operator.BETWEEN else pick([1, 2]) if operator in EQUALITY else 1
        return tree.Compare(path, operator, tuple(map(Value, sorted(pick(known) for _ in range(count)))))

    def known(self, entity, field):
        if field.kind is Kind.FILTER:
            return [known.value for known in field.choices.values]
        if field.target:
            return sorted(self.stored.records[field.target].names)
        stored = self.stored.records[entity].values[field.name].values()
        found = sorted({one for value in stored for one in (value if field.is_many else [value])} - {None})
        if field.kind is Kind.NUMBER:
            return [*found, Decimal("2.5")]
        return [one.date() if isinstance(one, datetime) else one for one in found]

    def compare_fields(self, entity, _depth):
        kinds = self.random.choice([{Kind.NUMBER}, DATES])
        left, right = self.path(entity, kinds)[0], self.path(entity, kinds)[0]
        return tree.CompareFields(left, self.random.choice([*ORDERS, *EQUALITY]), right)

    def compare_query(self, entity, depth):
        if self.random.random() < 0.5:
            path, owner, field = self.path(entity, {Kind.NUMBER}, many=True)
            function = self.random.choice([Function.AVERAGE, Function.GREATEST, Function.LEAST])
            inner = Query(owner, self.maybe(owner, depth), (Measure(function, field.name),))
            return tree.CompareQuery(path, self.random.choice([*ORDERS, *EQUALITY]), inner)
        path, owner, field = self.path(entity, {Kind.TEXT, Kind.RELATION}, many=True)
        if field.is_many:
            raise LookupError
        key = self.random.choice([self.measure(owner), Column(self.path(owner, {Kind.NUMBER})[0])])
        order = (Sort(key, self.random.random() < 0.5),)
        inner = Query(owner, self.maybe(owner, depth), (Column(field.name),), order=order, limit=1)
        return tree.CompareQuery(path, self.random.choice(EQUALITY), inner)

    def related(self, entity, depth):
        path, _owner, field = self.path(entity, {Kind.RELATION}, many=True)
        if not field.target:
            return tree.Related(path, bound=self.bound(Measure()))
        bound = self.bound(self.measure(field.target)) if self.random.random() < 0.6 else None
        return tree.Related(path, self.maybe(field.target, depth), bound)

    def maybe(self, entity, depth):
        return self.condition(entity, depth) if self.random.random() < 0.6 else None

    def bound(self, measure):
        number = self.random.choice([0, 1, 2, Decimal("2.5"), 20])
        return Bound(measure, self.random.choice([*ORDERS, *EQUALITY]), (Value(number),))

    def measure(self, entity):
        function, numbers = self.random.choice(list(Function)), list(self.paths(entity, {Kind.NUMBER}))
        if function is Function.DISTINCT:
            return Measure(function, self.path(entity, VALUES)[0])
        if function is Function.COUNT or not numbers:
            return Measure()
        path, times = (self.random.choice(numbers)[0] for _ in range(2))
        return Measure(function, path, times if self.random.random() < 0.2 else "")

    def column(self, entity, *, many=False):
        path, _owner, field = self.path(entity, VALUES, many=many)
        return Column(path, self.random.choice([None, *tree.DateUnit]) if field.kind in DATES else None)

    def query(self, entity):
        pick, where = self.random.choice, self.maybe(entity, 2)
        measures = tuple(dict.fromkeys(self.measure(entity) for _ in range(2)))
        match pick(["records", "totals", "groups", "groups", "groups"]):
            case "totals":
                return Query(entity, where, measures)
            case "records":
                columns = tuple(dict.fromkeys(self.column(entity) for _ in range(2)))
                return Query(entity, where, columns, is_distinct=pick([True, False]))
        groups = tuple(dict.fromkeys([self.column(entity, many=True), self.column(entity)][: pick([1, 2])]))
        having = pick([(), (), (self.bound(measures[-1]),)])
        order = pick([(), (Sort(measures[0], pick([True, False])),)])
        return Query(
            entity, where, (*groups, *measures), groups, having, order=order, limit=pick([None, 2]) if order else None
        )
