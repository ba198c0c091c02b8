"""A field's value on its way from a sentence or a row to storage, to the card and to the form."""

from datetime import date, datetime, time, tzinfo
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Model
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from assistant.changes.plans import Difference, RefusalError, Stored
from assistant.changes.subjects import Subject, shortened
from intents.query.cells import Presenter
from intents.query.formats import written
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.tree import Assignment, Column
from intents.query.values import scalar
from realms.text.translations import localize


def read(row: Model, name: str) -> Stored:
    field: Any = row._meta.get_field(name)
    if field.many_to_many:
        return sorted(str(key) for key in getattr(row, name).values_list("pk", flat=True))
    value = getattr(row, field.attname)
    if value is not None and field.is_relation and not field.target_field.primary_key:
        value = getattr(row, name).pk
    return None if value is None else str(value)


def restore(model: type[Model], name: str, stored: Stored, database: str) -> Any:
    """The value as a row holds it."""
    field: Any = model._meta.get_field(name)
    if stored is None:
        return None
    if not field.is_relation:
        return field.to_python(stored)
    rows = field.related_model._base_manager.using(database)
    if field.many_to_many:
        return list(rows.filter(pk__in=stored))
    if (row := rows.filter(pk=stored).first()) is None:
        raise unavailable(field)
    return row


def unavailable(relation: Any) -> RefusalError:
    return RefusalError(_("That %(label)s is no longer available to you.") % {"label": relation.verbose_name})


class Setter:
    """Works out what one assignment makes of a row's value, and says the difference."""

    def __init__(self, subject: Subject, assignment: Assignment, time_zone: tzinfo) -> None:
        self.subject, self.assignment, self.time_zone = subject, assignment, time_zone
        self.name = assignment.field
        if self.name not in subject.schema.writable(subject.entity):
            raise RefusalError(_("You do not have permission to change that field."))
        self.route = Route(subject.schema, subject.entity, self.name)
        self.described = subject.schema.fields(subject.entity)[self.name]
        self.field, self.label = self.route.model_field, localize(self.described.label)
        is_single = assignment.mode == "set" and len(assignment.values) <= 1
        if not self.field or self.route.kind is Kind.OTHER or not (is_single or self.field.many_to_many):
            raise RefusalError(_("“%(label)s” cannot be changed in that way.") % {"label": self.label})

    def apply(self, before: Stored) -> Stored:
        """The new value, which is `before` itself if that means the same."""
        values = [value.value for value in self.assignment.values]
        if isinstance(before, list):
            return self._members(set(before), {str(value) for value in values})
        if not values:
            return before if not before else None if self.field.null or not self.route.holds_text else ""
        if self.field.is_relation:
            return str(values[0])
        try:
            present = None if before is None else self.field.to_python(before)
            new = self.field.to_python(self._moment(values[0], present))
        except ValidationError:
            raise RefusalError(_("“%(label)s” cannot hold that value.") % {"label": self.label}) from None
        return before if new == present else str(self._padded(new))

    def is_readable_in(self, key: str) -> bool:
        some = self.subject.schema.readable_rows(self.subject.entity, self.name)
        return self.described.is_readable and (some is None or some.filter(pk=key).exists())

    def difference(self, key: str, before: Stored, after: Stored) -> Difference:
        label, is_readable = capfirst(self.label), self.is_readable_in(key)
        if isinstance(before, list) and isinstance(after, list):
            removed, added = sorted({*before} - {*after}), sorted({*after} - {*before})
            return Difference(label=label, before=self._shown(removed if is_readable else []), after=self._new(added))
        assert not isinstance(before, list) and not isinstance(after, list)  # noqa: PT018
        old = (self._shown([before]) if before else _("empty")) if is_readable else _("(not shown)")
        return Difference(label=label, before=old, after=self._new([after]) if after else _("empty"))

    def in_words(self) -> tuple[str, str]:
        """The label and the value of its chip."""
        patterns = {"set": _("set %(field)s to"), "add": _("add to %(field)s"), "remove": _("remove from %(field)s")}
        values = [value.value for value in self.assignment.values]
        # Each row keeps its own time of day.
        is_day = len(values) == 1 and type(values[0]) is date and not self.route.is_protected
        text = written(values[0]) if is_day else self._new([str(value) for value in values])
        return patterns[self.assignment.mode] % {"field": self.label}, text or _("empty")

    def _members(self, present: set[str], named: set[str]) -> list[str]:
        if self.assignment.mode == "set":
            # Members that she cannot see are not hers to remove.
            seen = {str(key) for key in self.route.rows_with(present, self.subject.database)}
            return sorted((present - seen) | named)
        return sorted(present | named if self.assignment.mode == "add" else present - named)

    def _moment(self, value: Any, present: Any) -> Any:
        """A day alone keeps the row's time of day."""
        if not (isinstance(self.field, models.DateTimeField) and isinstance(value, date)):
            return value
        if not isinstance(value, datetime):
            local = present.astimezone(self.time_zone) if present and present.tzinfo else present
            value = datetime.combine(value, local.time() if local else time())
        if timezone.is_naive(value):
            return timezone.make_aware(value, self.time_zone) if settings.USE_TZ else value
        return value if settings.USE_TZ else timezone.make_naive(value, self.time_zone)

    def _padded(self, value: Any) -> Any:
        """A decimal as its column will hold it, so that before and after look alike. It is never rounded."""
        if not (isinstance(self.field, models.DecimalField) and isinstance(value, Decimal)):
            return value
        padded = Decimal(f"{value:.{self.field.decimal_places}f}")
        return padded if padded == value else value

    def _new(self, stored: list[str]) -> str:
        """Her own words stand for what is protected, and for a row that only her form offers."""
        is_unnamed = self.field.is_relation and len(self.route.rows_with(stored)) < len(stored)
        if stored and (self.route.is_protected or is_unnamed):
            return shortened(", ".join(value.said or "…" for value in self.assignment.values))
        return self._shown(stored)

    def _shown(self, stored: list[str]) -> str:
        values = [self.route.column.to_python(text) for text in stored]
        values = [scalar(value) for value in values] if self.field.is_relation else values
        presenter = Presenter(self.route, Column(self.name), values, self.subject.database, self.time_zone)
        return shortened(", ".join(presenter.cell(value).text for value in values))
