"""Works out, from a host's database, what the expectation of a case comes to."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model, QuerySet

from benchmarks.training import cases, tables
from benchmarks.training.capture import state
from security.scopes import find_admin

Json = dict[str, Any]
COMMANDS = frozenset({"changes", "deletes", "adds", "unchanged"})


@dataclass(frozen=True)
class Expectations:
    request: Any

    def resolve(self, expect: Json) -> cases.Expectation:
        match expect:
            case {"none": _}:
                return cases.Nothing()
            case {"unchanged": _}:
                return cases.Unchanged(bool(expect.get("forbidden")))
            case {"ask": _}:
                return cases.Ask(self._list(expect["fits"]) if "list" in expect.get("fits", {}) else None)
            case {"result": {"sql": sql} as result}:
                rows = _select(sql)
                return tables.expectation(rows, range(len(rows)) if result.get("ordered") else None)
            case {"result": result}:
                return tables.expectation(result["rows"], result.get("ranks"))
            case {"list": _}:
                return self._list(expect)
            case {"add": label}:
                return cases.AddPage(label.lower(), _values(apps.get_model(label), expect.get("initial", {})))
            case {"adds": label} | {"deletes": label} if apps.get_model(label)._meta.auto_created:
                return self._members(apps.get_model(label), expect)
            case {"deletes": label}:
                return cases.Deletes(label.lower(), self._keys(label, expect))
            case {"changes": label}:
                return self._changes(label, expect)
        page = next(page for page in ("change", "view", "delete") if page in expect)
        return cases.RecordPage(expect[page].lower(), self._hers(expect[page]).get(**expect["get"]).pk, page)

    def _hers(self, label: str) -> QuerySet[Any]:
        model = apps.get_model(label)
        model_admin = find_admin(model)
        return model_admin.get_queryset(self.request) if model_admin else model._default_manager.all()

    def _keys(self, label: str, expect: Json) -> frozenset[Any]:
        rows = self._hers(label).filter(**expect.get("filter", {})).exclude(**expect.get("exclude", {}))
        keys = frozenset(rows.values_list("pk", flat=True))
        return keys & {row[0] for row in _select(expect["sql"])} if "sql" in expect else keys

    def _list(self, expect: Json) -> cases.ListPage:
        label, order = expect["list"], expect.get("order", "")
        keys, ranks, places = self._keys(label, expect), {}, {}
        if order:
            for key, value in self._hers(label).order_by(order).values_list("pk", order.lstrip("-")):
                if key in keys and value is not None:
                    ranks[key] = places.setdefault(value, len(places))
        return cases.ListPage(label.lower(), keys, order, ranks)

    def _changes(self, label: str, expect: Json) -> cases.Changes:
        model, keys, besides = apps.get_model(label), self._keys(label, expect), frozenset(expect.get("besides", ()))
        values = _values(model, expect["set"])
        with transaction.atomic():
            before = state(model)
            model._base_manager.filter(pk__in=keys).update(**values)
            effect = frozenset(one for one in state(model) - before if one[1] not in besides)
            transaction.set_rollback(True)
        return cases.Changes(label.lower(), keys, values, effect, besides)

    def _members(self, through: type[Model], expect: Json) -> cases.Changes:
        """A row of a many-to-many table comes or goes by a change to its field. The scorer has no `adds`."""
        owner = through._meta.auto_created
        field = next(one for one in owner._meta.many_to_many if one.remote_field.through is through)
        with transaction.atomic():
            if "adds" in expect:
                values = _values(through, expect["set"])
                through.objects.get_or_create(**{f"{name}_id": key for name, key in values.items()})
                keys = frozenset([values[field.m2m_field_name()]])
            else:
                rows = through.objects.filter(**expect["filter"])
                keys = frozenset(rows.values_list(field.m2m_field_name(), flat=True))
                rows.delete()
            members = {row.pk: getattr(row, field.name) for row in owner._base_manager.filter(pk__in=keys)}
            effect = {(key, field.name, frozenset(some.values_list("pk", flat=True))) for key, some in members.items()}
            transaction.set_rollback(True)
        return cases.Changes(owner._meta.label_lower, keys, {}, frozenset(effect))


def _values(model: type[Model], given: Json) -> Json:
    """A lookup stands for the key of the related row that it finds."""
    field = model._meta.get_field
    return {
        name: field(name).related_model._base_manager.get(**value).pk if isinstance(value, dict) else value
        for name, value in given.items()
    }


def _select(sql: str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()
