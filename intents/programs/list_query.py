"""Writes one comparison as the query string that a stock change list takes."""

import re
from dataclasses import dataclass
from datetime import date, tzinfo
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.contrib.admin.utils import lookup_spawns_duplicates
from django.db import models
from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.introspection.lists import Facet, Origin
from intents.pipeline.slots import Argument, to_url
from intents.programs.list_keys import EXCLUDE_PREFIX
from intents.query.comparisons import LOOKUPS, TEXT_LOOKUPS, period_bounds
from intents.query.tree import Compare
from realms.columns import is_text
from realms.lookup.timeouts import TimeLimit

BOUNDS = {operator: lookup for operator, lookup in LOOKUPS.items() if operator is not Operator.EQUALS}

Pairs = list[tuple[str, str]]


class NotExpressibleError(Exception):
    """The page cannot take an argument. The message tells the user why."""


def is_protected_text(argument: Argument) -> bool:
    """Whether its values are themselves stored descriptions that must appear nowhere."""
    realm = argument.slot.realm
    return bool(realm and realm.is_protected and realm.value_field)


@dataclass(frozen=True)
class FacetQuery:
    facet: Facet
    rows: models.QuerySet[Any]
    """Her rows of the list."""
    has_mixin: bool
    is_last_resort: bool
    """The list does not accept Usher's own parameter, so an obscure lookup is better than none."""
    time_zone: tzinfo
    time_limit: TimeLimit

    def pairs(self, compare: Compare) -> Pairs:
        path, operator = self.facet.path, compare.operator
        values = self._as_referred_to([value.value for value in compare.values])
        if not self._takes(operator, values):
            raise NotExpressibleError(_("This list cannot be filtered by that value."))
        if operator in (Operator.EMPTY, Operator.NOT_EMPTY):
            return self._emptiness(operator is Operator.EMPTY)
        if operator is Operator.NOT_EQUALS:
            is_flag = isinstance(self.facet.field, models.BooleanField) and len(values) == 1 and not self._has_nulls
            return self._equal_to([not values[0]]) if is_flag else self._excluding(values)
        if operator is Operator.CONTAINS:
            return [(f"{path}__{TEXT_LOOKUPS[compare.anchor]}", str(value)) for value in values]
        if isinstance(values[0], date):
            return self._dates(operator, values)
        if operator is Operator.BETWEEN:
            return [(f"{path}__gte", to_url(values[0])), (f"{path}__lte", to_url(values[1]))]
        if operator in BOUNDS:
            return [(f"{path}__{BOUNDS[operator]}", to_url(values[0]))]
        return self._equal_to(values)

    @property
    def _column(self) -> str:
        """The path to the value itself: for a relation, to its key."""
        field = self.facet.field
        return f"{self.facet.path}__{field.target_field.name}" if field.is_relation else self.facet.path

    def _takes(self, operator: Operator, values: list[Any]) -> bool:
        """False where a stock lookup would refuse the values, or mean something else by them."""
        field = self.facet.field
        if isinstance(field, models.GeneratedField | models.FileField):
            return False
        if isinstance(field, models.IntegerField) and any(isinstance(value, Decimal) for value in values):
            return False
        # Blank text would count as less than any other.
        is_upper_bound = operator in (Operator.LESS, Operator.LESS_OR_EQUAL)
        return not (operator in BOUNDS and len(values) > 1) and not (is_upper_bound and isinstance(values[0], str))

    def _as_referred_to(self, keys: list[Any]) -> list[Any]:
        """A foreign key may point at another column than the primary key, and the admin allows only that one."""
        field = self.facet.field
        if not (keys and field.is_relation) or field.target_field.primary_key:
            return keys
        rows = field.related_model._base_manager.filter(pk__in=keys).order_by("pk")
        return list(rows.values_list(field.target_field.attname, flat=True))

    def _equal_to(self, values: list[Any]) -> Pairs:
        facet = self.facet
        if facet.field.is_relation:
            if self._has_sidebar_choices:
                return [(f"{self._column}__exact", str(value)) for value in values]
            # `__in` has no escape for a comma.
            if any("," in str(value) for value in values):
                return [(f"{self._column}__iexact", str(value)) for value in values]
            return [(f"{self._column}__in", ",".join(map(str, values)))]
        # The sidebar marks a choice only under the key that it uses itself.
        key = facet.path if facet.origin is Origin.FILTER and is_text(facet.field) else f"{facet.path}__exact"
        return [(key, _spelled(value)) for value in values]

    def _excluding(self, values: list[Any]) -> Pairs:
        path, field = self.facet.path, self.facet.field
        if self.has_mixin and getattr(field, "name", None) and not isinstance(field, models.DateTimeField):
            return [(EXCLUDE_PREFIX + path, _spelled(value)) for value in values]
        # A stock list can only be asked for what is left, and no lookup keeps rows that have no value.
        choices = [choice for choice, _label in field.flatchoices] if getattr(field, "choices", None) else []
        is_worthwhile = self.is_last_resort or (choices and self.facet.origin is Origin.FILTER)
        is_to_many = lookup_spawns_duplicates(self.rows.model._meta, path)
        if not is_worthwhile or is_to_many or isinstance(values[0], date) or self._has_nulls:
            raise NotExpressibleError(_("This list cannot leave out rows by that column."))
        choices += [""] if choices and field.blank and field.empty_strings_allowed else []
        kept = [choice for choice in choices if str(choice) not in map(str, values)]
        if kept and not self._has_row(~models.Q(**{f"{path}__in": choices})):
            return self._equal_to(kept)
        if not self.is_last_resort or isinstance(field, models.BooleanField):
            raise NotExpressibleError(_("This list cannot leave out rows by that column."))
        patterns = [re.escape(to_url(value)) for value in values]
        if isinstance(field, models.DecimalField):  # As text it has all of its decimal places.
            patterns = [pattern + ("0*" if "." in pattern else r"(\.0*)?") for pattern in patterns]
        return [(f"{self._column}__regex", f"^(?!({'|'.join(patterns)})$)")]

    def _emptiness(self, is_empty: bool) -> Pairs:
        path, field = self.facet.path, self.facet.field
        if self.facet.has_empty_filter:
            return [(f"{path}__isempty", str(int(is_empty)))]
        if is_empty and field.is_relation and field.null and self._has_sidebar_choices:
            return [(f"{path}__isnull", "True")]
        if not isinstance(field, models.CharField | models.TextField):
            return [(f"{self._column}__isnull", str(is_empty))]
        if not is_empty:
            return [(f"{path}__gt", "")]
        if not self._has_nulls:
            return [(f"{path}__exact", "")]
        if self._has_row(models.Q(**{path: ""})):
            raise NotExpressibleError(_("This list cannot show blank and missing values together."))
        return [(f"{path}__isnull", "True")]

    @cached_property
    def _has_sidebar_choices(self) -> bool:
        """Whether a relation's filter takes its own keys, so that a click on another choice replaces this one.

        A filter with a single choice is not shown, and swallows them.
        """
        field = self.facet.field
        if not (self.facet.has_plain_filter and field.concrete):
            return False
        choices = field.related_model._default_manager.complex_filter(field.get_limit_choices_to())
        with self.time_limit.reading(choices.db):
            return len(choices.order_by().values("pk").distinct()[:2]) > 1

    @cached_property
    def _has_nulls(self) -> bool:
        path = self.facet.path
        return (self.facet.field.null or "__" in path) and self._has_row(models.Q(**{f"{path}__isnull": True}))

    def _has_row(self, condition: models.Q) -> bool:
        with self.time_limit.reading(self.rows.db):
            return self.rows.filter(condition).exists()

    def _dates(self, operator: Operator, values: list[Any]) -> Pairs:
        """A day runs from its midnight up to the next, in her time zone."""
        if operator is Operator.EQUALS and len(values) > 1:
            if isinstance(self.facet.field, models.DateTimeField):
                raise NotExpressibleError(_("This list can be filtered by only one period at a time."))
            return self._equal_to(values)
        time_zone = self.time_zone if isinstance(self.facet.field, models.DateTimeField) else None
        bounds = period_bounds(operator, values[0], values[-1], time_zone)
        return [(f"{self.facet.path}__{lookup}", str(edge)) for lookup, edge in bounds.items()]


def _spelled(value: object) -> str:
    return str(int(value)) if isinstance(value, bool) else to_url(value)
