"""Copies all that a user's live schema shows into a stored one."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from decimal import Decimal
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import transaction
from django.db.models import Model

from benchmarks.training.names import StoredNames
from benchmarks.training.stored import Effect, Key, Records, StoredSchema
from intents.introspection.schema import LiveSchema
from intents.query.schema import Field, Kind, Source
from realms.columns import field_at
from realms.lookup.search import Named, labels, names_of
from realms.lookup.tables import Table
from security.scopes import find_admin


def capture(live: LiveSchema, request: Any, *, with_changes: bool) -> StoredSchema:
    records = {entity: _Copier(live, request, entity).run(with_changes) for entity in live.entities}
    sources = [
        Source(entity, name)
        for entity, copied in records.items()
        for name in ("", *(name for name, field in copied.fields.items() if field.kind in (Kind.TEXT, Kind.RELATION)))
    ]
    named_by = (
        source for source in sources if not (source.field and live.fields(source.entity)[source.field].is_prose)
    )
    tables = {source: table for source in named_by if (table := live.table(source))}
    twins: dict[Hashable, StoredNames] = {}
    names = {}
    for source, table in tables.items():
        found = (tuple(_named(table)), bool(table.label))
        names[source] = twins.setdefault(found, StoredNames(*found))
    own_keys = {source: key for source in sources if (key := live.own_key(source)) is not None}
    return StoredSchema(dict(live.entities), records, names, own_keys)


def _named(table: Table) -> list[Named]:
    if table.label:
        return labels(table)
    keyed = []
    with suppress(EmptyResultSet):
        for row in dict.fromkeys(table.searched()):
            texts = tuple("" if text is None else str(text) for text in row[table.realm.holds_keys :])
            keyed.append((row[0] if table.realm.holds_keys else texts[0], texts))
    return names_of(table, keyed)


class _Copier:
    def __init__(self, live: LiveSchema, request: Any, entity: str) -> None:
        self.live, self.request, self.entity = live, request, entity
        self.model, self.queryset = live.model(entity), live.rows(entity)
        self.admin = None if live.entities[entity].parent else find_admin(self.model)
        self.rows = {row.pk: row for row in self.queryset.select_related()}
        self.plain = self.model._base_manager.filter(pk__in=list(self.rows))
        names = {key: live.name_of(Source(entity), row) for key, row in self.rows.items()}
        self.records = Records(dict(live.fields(entity)), names, _key_field(live, entity))

    def run(self, with_changes: bool) -> Records:
        live, entity, records = self.live, self.entity, self.records
        for name, field in records.fields.items():
            if field.kind is Kind.FILTER:
                self._filter(field)
            elif field.kind is Kind.RELATION:
                self._relation(field)
            else:
                records.values[name] = self._column(field)
        records.writable, records.actions = frozenset(live.writable(entity)), dict(live.actions(entity))
        if self.admin and live.entities[entity].is_searchable:
            self._search()
        if self.admin and with_changes:
            records.changeable = self._permitted(self.admin.has_change_permission)
            records.deletable = self._permitted(self.admin.has_delete_permission)
            records.effects = {name: self._effect(name) for name in records.actions}
        return records

    def _column(self, field: Field, suffix: str = "") -> dict[Key, Any]:
        path = field.lookup or field.name
        rows = self.queryset if path in self.queryset.query.annotations else self.plain
        if (readable := self.live.readable_rows(self.entity, field.name)) is not None:
            rows = rows.filter(pk__in=readable.values("pk"))
        values = {key: _stored(value) for key, value in rows.values_list("pk", path + suffix)}
        return {key: values.get(key) for key in self.rows}

    def _relation(self, field: Field) -> None:
        live, name, records = self.live, field.name, self.records
        path = field.lookup or name
        relation = field_at(self.model, path)
        is_hers = field.target in live.entities
        if field.is_many:
            hers = set(live.rows(field.target).values_list("pk", flat=True)) if is_hers else None
            related = defaultdict(list)
            for key, other in self.plain.values_list("pk", f"{path}__pk"):
                if other is not None and (hers is None or other in hers):
                    related[key].append(other)
            records.values[name] = {key: tuple(related[key]) for key in self.rows}
            keys = {other for some in related.values() for other in some}
        else:
            records.values[name] = self._column(field, "__pk")
            keys = set(records.values[name].values()) - {None}
        others = relation.related_model._base_manager.filter(pk__in=keys).select_related()
        records.related_names[name] = {row.pk: live.name_of(Source(self.entity, name), row) for row in others}
        shows_keys = is_hers and _key_field(live, field.target)
        records.related_values[name] = {key: key for key in keys} if shows_keys else {}

    def _filter(self, field: Field) -> None:
        filters = self.admin.get_list_filter(self.request)
        custom = next(one for one in filters if getattr(one, "parameter_name", None) == field.name)
        for known in field.choices.values:
            chosen = custom(self.request, {field.name: [str(known.value)]}, self.model, self.admin)
            left = chosen.queryset(self.request, self.queryset)
            keys = self.rows if left is None else left.values_list("pk", flat=True)
            self.records.filters[field.name, str(known.value)] = frozenset(keys)

    def _search(self) -> None:
        searched = self.records.searched = {key: [] for key in self.rows}
        for written in self.admin.get_search_fields(self.request):
            path = written.lstrip("^=@")
            prefix = written.removesuffix(path)
            if not field_at(self.model, path):
                path, _, lookup = path.rpartition("__")
                prefix = "=" if lookup.endswith("exact") else "^" if lookup.endswith("startswith") else ""
            for key, text in self.plain.values_list("pk", path):
                if text is not None:
                    searched[key].append((prefix, str(text).lower()))

    def _permitted(self, hook: Any) -> frozenset[Key]:
        return frozenset(key for key, row in self.rows.items() if hook(self.request, row))

    def _effect(self, action: str) -> Effect:
        """An action is taken to treat each row as it would if it were the only one selected."""
        function = self.admin.get_actions(self.request)[action][0]
        with transaction.atomic():
            before = state(self.model)
            function(self.admin, self.request, self.queryset.all())
            effect = state(self.model) - before
            transaction.set_rollback(True)
        return effect


def state(model: type[Model]) -> Effect:
    """Every value in a table, but those that change whenever a row is saved."""
    fields = [field for field in model._meta.concrete_fields if not getattr(field, "auto_now", False)]
    paths = [f"{field.name}__pk" if field.is_relation else field.name for field in fields]
    return frozenset(
        (key, field.name, _stored(value))
        for key, *values in model._base_manager.values_list("pk", *paths)
        for field, value in zip(fields, values, strict=True)
    )


def _key_field(live: LiveSchema, entity: str) -> str:
    return next((name for name, field in live.fields(entity).items() if field.is_key and field.is_readable), "")


def _stored(value: Any) -> Any:
    """Blank text is no value, and a float is the decimal that people type for it."""
    if isinstance(value, float):
        return Decimal(repr(value))
    return None if value == "" else value if isinstance(value, Hashable) else str(value)
