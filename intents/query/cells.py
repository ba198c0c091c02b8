"""Turns the stored values of one column of a result into what the caller is shown."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import date, tzinfo
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.contrib.admin.utils import quote
from django.utils.translation import gettext as _

from intents.introspection.names import admin_url
from intents.query.formats import local, period, written
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.shapes import Item, kind_of
from intents.query.tree import Column, Function, Measure, Scalar
from intents.query.values import choice_labels, scalar, typed
from realms.specs import Feedback

_AVERAGE_PLACES = 6
_SHOWN_PLACES = 2


@dataclass(frozen=True)
class Cell:
    value: Scalar | None
    text: str
    link: Callable[[], str | None] = field(default=lambda: None, compare=False, repr=False)

    @property
    def url(self) -> str | None:
        """Worked out on use, since a link may cost a query."""
        return self.link()


class Presenter:
    """It is given all the values that it will show, so that their rows are read at once."""

    def __init__(self, route: Route, item: Item, stored: Collection[Any], database: str, time_zone: tzinfo) -> None:
        self.route, self.item, self.time_zone, self.kind = route, item, time_zone, kind_of(item, route)
        keys = {key for key in stored if key is not None} if self.kind is Kind.RELATION else ()
        rows = route.rows_with(keys, database)
        self._names = {key: route.schema.name_of(route.source, row) for key, row in rows.items()}
        self._is_count = isinstance(item, Measure) and item.function in (Function.COUNT, Function.DISTINCT)
        self._labels = {} if self._is_count else choice_labels(route.field)

    def cell(self, stored: Any) -> Cell:
        if stored is None:
            return Cell(None, "")
        if self.kind is Kind.RELATION:
            name = self._names.get(key := scalar(stored))
            value = key if name is not None and self._shows_key else None
            return Cell(value, str(self.route.model._meta.verbose_name) if name is None else name)
        if self._is_protected:
            return Cell(None, _("(not shown)"))
        if isinstance(self.item, Column) and self.item.unit and isinstance(stored, date):
            return Cell(stored, period(stored, self.item.unit))
        if isinstance(self.item, Measure) and self.kind is Kind.NUMBER:
            return self._amount(self.item.function, stored)
        stored = local(stored, self.time_zone)
        return Cell(scalar(stored), self._labels.get(str(stored)) or written(stored))

    def can_filter(self, stored: Any) -> bool:
        """Whether a link may hold this value."""
        if stored is None:
            return True
        if self.kind is Kind.RELATION:
            return scalar(stored) in self._names
        try:
            typed(stored, self.kind, self.route.column)
        except ValueError:
            return False
        return not self._is_protected

    def page(self, stored: Any) -> str | None:
        """The page of a row, if she may open it."""
        return self._pages.get(scalar(stored)) if self.kind is Kind.RELATION and stored is not None else None

    def _amount(self, function: Function, number: Any) -> Cell:
        if function is not Function.AVERAGE:
            return Cell(scalar(number), written(number, is_amount=function not in (Function.LEAST, Function.GREATEST)))
        if not Decimal(number).is_finite():
            return Cell(number, written(number))
        # A small average keeps its first digits, which rounding to fixed places would lose.
        zeros = max(-Decimal(number).adjusted() - 1, 0) if number else 0
        places = max(getattr(self.route.column, "decimal_places", None) or 0, _SHOWN_PLACES + zeros)
        value, shown = (Decimal(f"{number:.{count}f}") for count in (max(_AVERAGE_PLACES + zeros, places), places))
        return Cell(value, written(shown, is_amount=True))

    @cached_property
    def _is_protected(self) -> bool:
        return not self._is_count and self.route.is_protected

    @cached_property
    def _pages(self) -> dict[Scalar, str]:
        schema, entity = self.route.schema, self.route.target
        rows = schema.opened(entity, self._names.keys()) if entity in schema.entities else ()
        return {scalar(row.pk): admin_url(schema.admin(entity), "change", quote(row.pk)) for row in rows}

    @cached_property
    def _shows_key(self) -> bool:
        schema, entity = self.route.schema, self.route.target
        if (realm := schema.realm(self.route.source)) and realm.feedback is not Feedback.MAPPED_DESCRIPTION:
            return realm.feedback is Feedback.MAPPED_VALUE
        fields = schema.fields(entity).values() if entity in schema.entities else ()
        return any(f.is_key and f.is_readable and schema.readable_rows(entity, f.name) is None for f in fields)
