"""Says a checked query in words. Chips, results, confirmations and the log all use these."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from intents.enums import Operator
from intents.query import tree
from intents.query.formats import listed, local, written
from intents.query.labels import DATES, Labels
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.shapes import first_column, is_aggregate
from intents.query.tree import Bound, Column, Condition, Measure, Query

_DATE_OPERATORS = {
    Operator.LESS: gettext_lazy("is before"),
    Operator.LESS_OR_EQUAL: gettext_lazy("is on or before"),
    Operator.GREATER: gettext_lazy("is after"),
    Operator.GREATER_OR_EQUAL: gettext_lazy("is on or after"),
}
_ANCHORS = {"start": gettext_lazy("starts with"), "end": gettext_lazy("ends with")}
_OPPOSITES = {Operator.EQUALS: Operator.NOT_EQUALS, Operator.NOT_EQUALS: Operator.EQUALS}


class Words(Labels):
    def query(self, query: Query, count: int | None = None) -> str:
        """As in "Sum of size, over 56 files where kind is Image"."""
        entity = query.subject
        columns = [self.column(entity, item) for item in query.columns if isinstance(item, Column) and item.path]
        if is_aggregate(query):
            text = self._aggregate(query, count)
        elif columns:
            pattern = _("different %(columns)s of %(rows)s") if query.is_distinct else _("%(columns)s of %(rows)s")
            text = pattern % {"columns": listed(columns), "rows": self.rows(entity, query.where, count)}
        else:
            text = self.rows(entity, query.where, count)
        if query.having:
            bounds = listed([self._bound(entity, bound) for bound in query.having])
            text = _("%(query)s, keeping those where %(condition)s") % {"query": text, "condition": bounds}
        return capfirst(self._ordered(text, query))

    def rows(self, entity: str, condition: Condition | None, count: int | None = None) -> str:
        """As in "56 files where kind is Image"."""
        if isinstance(condition, tree.Compare) and not condition.path and condition.operator is Operator.EQUALS:
            return listed(self._values(Route(self.schema, entity, ""), condition.values))
        text = self.noun(entity, is_plural=count != 1)
        if count is not None:
            text = _("%(count)s %(rows)s") % {"count": written(count, is_amount=True), "rows": text}
        return self._where(text, entity, condition)

    def condition(self, entity: str, condition: Condition) -> str:
        match condition := _simplified(condition):
            case tree.And(parts) | tree.Or(parts):
                return listed([self._part(entity, part) for part in parts], is_choice=isinstance(condition, tree.Or))
            case tree.Not(tree.Related(path, where, None)):
                return _("there are no %(rows)s") % {"rows": self._related(entity, path, where)}
            case tree.Not(part):
                return _("not (%(condition)s)") % {"condition": self.condition(entity, part)}
            case tree.Related(path, where, None):
                return _("there are %(rows)s") % {"rows": self._related(entity, path, where)}
            case tree.Related(path, where, Bound() as bound):
                rows, target = self._related(entity, path, where), Route(self.schema, entity, path).target
                if bound.measure == Measure():
                    return self._bound(entity, bound, _("the number of %(rows)s") % {"rows": rows})
                parts_said = {"measure": self.column(target, bound.measure), "rows": rows}
                return self._bound(target, bound, _("the %(measure)s over %(rows)s") % parts_said)
            case tree.Search(text):
                return _("a search finds “%(text)s”") % {"text": text}
            case tree.PageFilter(key, values):
                return _comparison(key, Operator.EQUALS, values)
            case tree.Compare(path, operator, values, anchor):
                route = Route(self.schema, entity, path)
                return _comparison(self._label(route), operator, self._values(route, values), route.kind, anchor)
            case tree.CompareFields(path, operator, other):
                other = self.column(entity, Column(other))
            case tree.CompareQuery(path, operator, query):
                other = self._inner(query)
        route = Route(self.schema, entity, path)
        return _comparison(self._label(route), operator, [other], route.kind)

    def _aggregate(self, query: Query, count: int | None) -> str:
        entity = query.subject
        items = dict.fromkeys((*query.groups, *query.columns))
        measures = [item for item in items if isinstance(item, Measure)]
        measures = measures or [sort.key for sort in query.order if isinstance(sort.key, Measure)] or [Measure()]
        groups = [self.column(entity, item) for item in items if isinstance(item, Column)]
        if measures == [Measure()] and not groups:
            return self._where(self.column(entity, Measure()), entity, query.where)
        text = listed([self.column(entity, measure) for measure in measures])
        if groups:
            text = _("%(measures)s by %(groups)s") % {"measures": text, "groups": listed(groups)}
        if measures == [Measure()] and count is None and not query.where:
            return text  # It names the records already.
        return _("%(measures)s, over %(rows)s") % {"measures": text, "rows": self.rows(entity, query.where, count)}

    def _ordered(self, text: str, query: Query) -> str:
        keys = [self.column(query.subject, sort.key) for sort in query.order]
        said = {"query": text, "count": query.limit, "keys": listed(keys)}
        if not query.order:
            return _("%(query)s: the first %(count)d") % said if query.limit else text
        match query.limit, query.order[0].is_descending:
            case None, True:
                return _("%(query)s, sorted by %(keys)s, descending") % said
            case None, False:
                return _("%(query)s, sorted by %(keys)s") % said
            case 1, True:
                return _("%(query)s: the top one by %(keys)s") % said
            case 1, False:
                return _("%(query)s: the first by %(keys)s") % said
            case _, True:
                return _("%(query)s: the top %(count)d by %(keys)s") % said
        return _("%(query)s: the first %(count)d by %(keys)s") % said

    def _inner(self, query: Query) -> str:
        first, rows = first_column(query), self.rows(query.subject, query.where)
        if first != Column():
            rows = _("the %(column)s of %(rows)s") % {"column": self.column(query.subject, first), "rows": rows}
        if query.having:
            rows = self._where_said(rows, listed([self._bound(query.subject, bound) for bound in query.having]))
        text = self._ordered(rows, query) if query.limit else rows
        return f"({text})" if query.where or query.limit or query.having else text

    def _where(self, rows: str, entity: str, condition: Condition | None) -> str:
        return self._where_said(rows, self.condition(entity, condition)) if condition else rows

    def _where_said(self, rows: str, condition: str) -> str:
        return _("%(rows)s where %(condition)s") % {"rows": rows, "condition": condition}

    def _part(self, entity: str, part: Condition) -> str:
        """Brackets keep an inner AND, OR or "where" from reaching into what follows."""
        inner = part.part if isinstance(part, tree.Not) and isinstance(part.part, tree.Related) else part
        is_open = isinstance(inner, tree.And | tree.Or) or (isinstance(inner, tree.Related) and inner.where)
        return f"({self.condition(entity, part)})" if is_open else self.condition(entity, part)

    def _related(self, entity: str, path: str, where: Condition | None) -> str:
        route = Route(self.schema, entity, path)
        return self._where(self._label(route), route.target, where)

    def _bound(self, entity: str, bound: Bound, label: str = "") -> str:
        texts = [written(local(value.value, self.time_zone)) for value in bound.values]
        return _comparison(label or self.column(entity, bound.measure), bound.operator, texts)


def _simplified(condition: Condition) -> Condition:
    match condition:
        case tree.Not(tree.Compare() as part) if part.operator in _OPPOSITES:
            return replace(part, operator=_OPPOSITES[part.operator])
    return condition


def _comparison(
    label: str, operator: Operator, texts: Sequence[str], kind: Kind | None = None, anchor: str | None = None
) -> str:
    verb = _ANCHORS.get(anchor or "") or (_DATE_OPERATORS.get(operator) if kind in DATES else None) or operator.label
    return f"{label} {verb} {listed(texts, is_choice=operator is not Operator.BETWEEN)}".rstrip()
