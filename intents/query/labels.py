"""What the parts of a query are called: its records, columns, measures and values."""

from collections.abc import Sequence
from datetime import tzinfo

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from intents.introspection.schema import LiveSchema
from intents.query.formats import local, written
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.shapes import Item
from intents.query.tree import Column, DateUnit, Function, Measure, Value
from intents.query.values import choice_labels
from realms.specs import Feedback
from realms.text.translations import localize

DATES = (Kind.DATE, Kind.DATETIME)
_MEASURES = {
    Function.COUNT: gettext_lazy("number with %(field)s"),
    Function.DISTINCT: gettext_lazy("number of different %(field)s"),
    Function.SUM: gettext_lazy("sum of %(field)s"),
    Function.AVERAGE: gettext_lazy("average of %(field)s"),
    Function.LEAST: gettext_lazy("lowest %(field)s"),
    Function.GREATEST: gettext_lazy("highest %(field)s"),
}
_DATE_MEASURES = {
    Function.LEAST: gettext_lazy("earliest %(field)s"),
    Function.GREATEST: gettext_lazy("latest %(field)s"),
}
_UNITS = {
    DateUnit.DAY: gettext_lazy("day of %(field)s"),
    DateUnit.WEEK: gettext_lazy("week of %(field)s"),
    DateUnit.MONTH: gettext_lazy("month of %(field)s"),
    DateUnit.QUARTER: gettext_lazy("quarter of %(field)s"),
    DateUnit.YEAR: gettext_lazy("year of %(field)s"),
}


class Labels:
    def __init__(self, schema: LiveSchema, time_zone: tzinfo | None = None) -> None:
        self.schema, self.time_zone = schema, time_zone or timezone.get_current_timezone()

    def noun(self, entity: str, *, is_plural: bool = False) -> str:
        return localize(self.schema.entities[entity].nouns[is_plural])

    def column(self, entity: str, item: Item) -> str:
        if item == Measure():
            return _("number of %(rows)s") % {"rows": self.noun(entity, is_plural=True)}
        route = Route(self.schema, entity, item.path)
        field = self._label(route)
        if isinstance(item, Column):
            return _UNITS[item.unit] % {"field": field} if item.unit else field
        if item.times:
            field = f"{field} × {self._label(Route(self.schema, entity, item.times))}"
        patterns = _MEASURES | _DATE_MEASURES if route.kind in DATES else _MEASURES
        return patterns[item.function] % {"field": field}

    def _label(self, route: Route) -> str:
        labels = [localize(step.field.label) for step in route.steps] or [self.noun(route.entity)]
        text = labels[0]
        for label in labels[1:]:
            text = _("%(field)s of %(owner)s") % {"field": label, "owner": text}
        return text

    def _values(self, route: Route, values: Sequence[Value]) -> list[str]:
        realm = self.schema.realm(route.source)
        if route.is_protected:
            return [value.said or "…" for value in values]
        if realm and realm.feedback is Feedback.MAPPED_VALUE:
            return [str(value.value) for value in values]
        if route.kind is Kind.RELATION:
            rows = route.rows_with([value.value for value in values])
            names = {str(key): self.schema.name_of(route.source, row) for key, row in rows.items()}
            return [names.get(str(value.value), value.said or "…") for value in values]
        labels = choice_labels(route.field)
        return [labels.get(str(value.value)) or written(local(value.value, self.time_zone)) for value in values]
