"""The `entity_manager` program: a ModelAdmin's add, change, view and delete pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib.admin import utils as admin_utils
from django.contrib.admin.widgets import AutocompleteMixin, ForeignKeyRawIdWidget
from django.db.models import DateTimeField, ManyToManyField, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from intents.enums import ParameterType
from intents.introspection.forms import choices_of, form_fields, widget_of
from intents.introspection.names import admin_url
from intents.introspection.schema import LiveSchema
from intents.metadata.specs import ParameterSpec, ResolverSpec
from intents.pipeline.slots import Argument, Slot, Value, to_url
from intents.programs import Link, program
from intents.programs.admin_page import AdminPage
from intents.programs.list_query import NotExpressibleError, is_protected_text
from realms.columns import field_at, naming_fields
from realms.lookup.naming import Naming
from realms.specs import RealmSpec
from security.errors import contained
from security.permissions.admin_pages import listed_rows, may_open, openable_rows
from security.permissions.record_pages import own_label
from security.permissions.rows import Rows, intersect
from security.savepoints import savepoint
from security.scopes import find_admin, find_scope
from security.specs import ActivityType, model_of_permission

VIEWS = {
    ActivityType.INSERT: "add",
    ActivityType.UPDATE: "change",
    ActivityType.DISPLAY: "change",
    ActivityType.DELETE: "delete",
}


@program("entity_manager")
class EntityManager(AdminPage):
    @classmethod
    def activity(cls, resolver: ResolverSpec) -> ActivityType:
        return resolver.operation

    @classmethod
    def problems(cls, resolver: ResolverSpec) -> Iterator[str]:
        yield from super().problems(resolver)
        if resolver.operation not in VIEWS:
            yield _("an entity manager needs the constant `mode`: one of %(modes)s") % {"modes": ", ".join(VIEWS)}
        elif resolver.operation is not ActivityType.INSERT and not any(map(_is_record, resolver.parameters)):
            yield _("nothing says which record to open; add a required object_parameter with the model's realm")

    def find_slots(self) -> Iterator[Slot]:
        for parameter in self.resolver.parameters:
            realm = self.catalog.realms.get(parameter.realm)
            if _is_record(parameter) and realm:
                yield Slot(parameter, self.table(parameter, realm, self._records(parameter)))
            elif parameter.parameter_type is ParameterType.ATTRIBUTE_DEFAULT and (realm or not parameter.realm):
                field = self._fields.get(parameter.path)
                # The code may have changed since generation, and the field with it.
                if field is not None and isinstance(field, forms.ModelChoiceField) == bool(realm and realm.holds_keys):
                    yield self._default_slot(parameter, realm, field)

    @savepoint()
    def link(self, arguments: Sequence[Argument]) -> Link:
        row = next((argument.values[0].row for argument in arguments if argument.slot.is_record), None)
        path = admin_url(self.admin, VIEWS[self.resolver.operation], *([admin_utils.quote(row.pk)] if row else []))
        defaults = [a for a in arguments if a.slot.parameter.parameter_type is ParameterType.ATTRIBUTE_DEFAULT]
        # Which fields can be edited may depend on the row.
        fields = form_fields(self.admin, self.caller.request, row) if row and defaults else None
        query, dropped = [], []
        for argument in defaults:
            name = argument.slot.parameter.path
            try:
                if row and not self.has_mixin:
                    raise NotExpressibleError(_("This form cannot be filled in beforehand."))
                if not (field := (self._fields if fields is None else fields).get(name)):
                    raise NotExpressibleError(_("This field cannot be changed here."))
                query.append((name, self._initials(name, field, argument)))
            except NotExpressibleError as error:
                dropped.append((argument, str(error)))
        return Link(f"{path}?{urlencode(query)}" if query else path, dropped)

    @cached_property
    def _fields(self) -> dict[str, forms.Field]:
        with contained(f"the form of {self.resolver.name}"):
            if self.resolver.operation is ActivityType.INSERT:
                return form_fields(self.admin, self.caller.request)
            # The record is not known yet, so one of hers stands in for it. `link` asks again.
            if row := openable_rows(self.caller, self.admin, ActivityType.UPDATE).sample():
                return form_fields(self.admin, self.caller.request, row)
        return {}

    @savepoint()
    def _records(self, parameter: ParameterSpec) -> Rows:
        """Those whose page opens for her, and on which she has any permission that an operator added."""
        operation, security, model = self.resolver.operation, self.resolver.security, self.admin.model
        rows = openable_rows(self.caller, self.admin, operation)
        other = security.standard_permission if security.standard_activity_type is not operation else None
        added = [name for name in (security.permission, other) if name and model_of_permission(name) is model]
        for permission in filter(None, [parameter.permission, *added]):
            rows = replace(rows, queryset=self.caller.narrow(rows.queryset, permission))
        return rows

    def _default_slot(self, parameter: ParameterSpec, realm: RealmSpec | None, field: forms.Field) -> Slot:
        path = parameter.path
        # A column's present values are suggested only if she can read them.
        if realm is None or (realm.value_field and not self._reads(path)):
            is_name = path in naming_fields(self.admin.model)
            return Slot(parameter, is_name=is_name, is_prose=isinstance(field.widget, forms.Textarea))
        if not realm.model:
            domain = self.catalog.domain(realm)
            return Slot(parameter, domain.offering(choices_of(field)) if hasattr(field, "choices") else domain)
        label = own_label(field)
        rows = self._offered_rows(field) if realm.holds_keys else listed_rows(self.caller, self.admin)
        table = self.table(parameter, realm, Rows(rows))
        return Slot(parameter, replace(table, naming=Naming(table.model, label=label)) if label else table)

    def _reads(self, path: str) -> bool:
        """Whether she can read a field in all the rows of her list."""
        schema, family = LiveSchema.of(self.caller, self.catalog), self.catalog.family(self.resolver.object_name)
        name = next((sibling.name for sibling in family if sibling.name in schema.entities), "")
        field = schema.fields(name).get(path) if name else None
        return bool(field and field.is_readable and schema.readable_rows(name, path) is None)

    def _offered_rows(self, field: Any) -> QuerySet[Any]:
        """Those that the widget offers her, within her scope. Only a drop-down shows them without a permission."""
        offered: QuerySet[Any] = field.queryset
        related_admin = find_admin(offered.model, self.admin.admin_site.name)
        is_picker = isinstance(widget_of(field), AutocompleteMixin | ForeignKeyRawIdWidget)
        if is_picker and not (related_admin and may_open(self.caller, related_admin, ActivityType.LIST)):
            return offered.none()
        if related_admin:
            return intersect(offered, listed_rows(self.caller, related_admin))
        return intersect(offered, self.caller.scope(offered.model)) if find_scope(offered.model) else offered

    def _initials(self, name: str, field: forms.Field, argument: Argument) -> str:
        column = field_at(self.admin.model, name)
        if isinstance(field, forms.SplitDateTimeField) and not (self.has_mixin and isinstance(column, DateTimeField)):
            raise NotExpressibleError(_("This form cannot be given a date and time beforehand."))
        if is_protected_text(argument):
            return argument.values[0].extracted
        texts = [self._initial(field, value) for value in argument.values]
        # The admin splits only a many-to-many field's value, and has no escape for a comma.
        if isinstance(field, forms.ModelMultipleChoiceField) and (
            not isinstance(column, ManyToManyField) or any("," in text for text in texts)
        ):
            raise NotExpressibleError(_("This field cannot be filled in beforehand."))
        return ",".join(texts)

    def _initial(self, field: forms.Field, given: Value) -> str:
        value = given.value
        if isinstance(field, forms.ModelChoiceField):
            if given.row and not field.queryset.filter(pk=given.row.pk).exists():  # type: ignore[union-attr]
                raise NotExpressibleError(_("This field cannot be changed here."))
            return str(field.prepare_value(given.row))
        if isinstance(field.widget, forms.CheckboxInput):
            return "1" if value else ""  # Any text ticks the box, even "0".
        if isinstance(field, forms.SplitDateTimeField | forms.DateTimeField) and isinstance(value, date):
            moment = value if isinstance(value, datetime) else datetime.combine(value, time())
            return (timezone.make_naive(moment) if moment.tzinfo else moment).isoformat(" ")
        return str(value) if isinstance(field, forms.ChoiceField) else to_url(value)


def _is_record(parameter: ParameterSpec) -> bool:
    return parameter.parameter_type is ParameterType.OBJECT_PARAMETER and parameter.required and bool(parameter.realm)
