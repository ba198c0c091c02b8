"""Asks the live admin which rows its search box and its own filters keep."""

import copy
from collections.abc import Sequence
from typing import Any

from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import build_q_object_from_lookup_parameters
from django.core.exceptions import FieldError, SuspiciousOperation, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from intents.introspection.lists import ListShape
from intents.introspection.schema import LiveSchema
from intents.query.errors import InvalidQueryError
from intents.query.paths import Route
from intents.query.schema import Kind, Source
from security.page_requests import page_request


def by_search(schema: LiveSchema, entity: str, text: str) -> QuerySet[Any]:
    request = _list_request(schema, entity, "q", [text])
    return schema.admin(entity).get_search_results(request, schema.rows(entity).all(), text)[0]


def by_choice(schema: LiveSchema, source: Source, choice: str) -> QuerySet[Any]:
    """The rows under one choice of a SimpleListFilter."""
    model_admin, rows = schema.admin(source.entity), schema.rows(source.entity).all()
    request = _list_request(schema, source.entity, source.field, [choice])
    kind = ListShape(model_admin, request).custom_classes[source.field]
    kept = kind(request, {source.field: [choice]}, model_admin.model, model_admin).queryset(request, rows)
    return rows if kept is None else kept


def by_page_filter(schema: LiveSchema, entity: str, key: str, values: Sequence[str]) -> QuerySet[Any]:
    """The rows under one key of the list's query string. It must be a filter's, or look up a field that she reads."""

    def find() -> QuerySet[Any]:
        rows, request = schema.rows(entity).all(), _list_request(schema, entity, key, values)
        filters, _has_filters, lookups, *_rest = _idle_changelist(schema, entity, request).get_filters(request)
        if lookups and not _is_hers(schema, entity, key):
            raise IncorrectLookupParameters
        for used in (one for one in filters if key in one.expected_parameters()):
            rows = rows if (kept := used.queryset(request, rows)) is None else kept
        return rows.filter(build_q_object_from_lookup_parameters(lookups))

    try:
        if schema.entities[entity].parent or not values:
            raise IncorrectLookupParameters
        return schema.caller.remember((by_page_filter, schema, entity, key, tuple(values)), find)
    except (IncorrectLookupParameters, SuspiciousOperation, FieldError, ValidationError, ValueError, TypeError):
        raise InvalidQueryError(_("This list has no filter “%(key)s” with that value.") % {"key": key[:100]}) from None


def _is_hers(schema: LiveSchema, entity: str, key: str) -> bool:
    """The admin takes any lookup on its model's own columns, a password's hash included."""
    if key.rpartition("__")[0] == schema.admin(entity).date_hierarchy:
        return True
    names = key.split("__")
    for count in range(len(names), 0, -1):
        try:
            route = Route(schema, entity, "__".join(names[:count]))
        except InvalidQueryError:
            continue
        by_key = {"pk", route.model._meta.pk.name, "exact", "in", "isnull"}
        stays = route.kind is not Kind.RELATION or by_key.issuperset(names[count:])
        return stays and not route.guard and all(step.field.is_readable for step in route.steps)
    return False


def _idle_changelist(schema: LiveSchema, entity: str, request: HttpRequest) -> Any:
    """The host's own ChangeList, which has read no rows."""
    model_admin: Any = copy.copy(schema.admin(entity))
    idle = {"get_queryset": lambda self, *_args, **_kwargs: self.root_queryset, "get_results": lambda *_args: None}
    kind = type("IdleChangeList", (model_admin.get_changelist(request),), idle)
    model_admin.get_changelist = lambda *_args, **_kwargs: kind
    return model_admin.get_changelist_instance(request)


def _list_request(schema: LiveSchema, entity: str, key: str, values: Sequence[str]) -> HttpRequest:
    request, parameters = page_request(schema.caller.request, schema.admin(entity)), QueryDict(mutable=True)
    parameters.setlist(key, list(values))
    vars(request)["GET"] = parameters
    return request
