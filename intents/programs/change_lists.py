"""Makes an admin's change list take Usher's keys: a carried query, exclusions and a page size."""

from collections.abc import Callable
from contextlib import suppress
from datetime import tzinfo
from functools import cache, cached_property
from typing import Any

from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.contrib.admin.exceptions import DisallowedModelAdminLookup
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ORDER_VAR, ChangeList
from django.contrib.messages.storage.base import Message
from django.core.exceptions import FieldError, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils.html import format_html
from django.utils.translation import gettext as _

from intents.introspection.lists import allows_lookup
from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.pipeline.context import Context
from intents.programs.list_keys import EXCLUDE_PREFIX, PER_PAGE_VAR, QUERY_VAR, ZONE_SEAM, is_own_key
from intents.programs.list_paths import order_in_words
from intents.programs.page_query import carried_query
from intents.query.compiling import narrow, sort
from intents.query.errors import InvalidQueryError
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.tree import Query
from intents.query.words import Words
from realms.columns import field_at, is_secret
from security.caller import Caller
from security.errors import UsherError


def extend_list(model_admin: ModelAdmin) -> None:
    """Wrap one admin's `get_changelist`, once. Its class stays as it is."""
    if not isinstance(model_admin.get_changelist, _Extending):
        vars(model_admin)["get_changelist"] = _Extending(model_admin.get_changelist)


class _Extending:
    def __init__(self, get_changelist: Callable[..., type[ChangeList]]) -> None:
        self.get_changelist = get_changelist

    def __call__(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        """A request with none of the keys gets the host's own class."""
        base = self.get_changelist(request, **kwargs)
        return extended(base) if any(map(is_own_key, request.GET)) else base


def extended(base: type[ChangeList]) -> type[ChangeList]:
    return base if issubclass(base, _ExtendedList) else _subclass(base)  # type: ignore[arg-type]  # A class is hashable.


@cache
def _subclass(base: type[ChangeList]) -> type[ChangeList]:
    return type(base.__name__, (_ExtendedList, base), {})


def announce(request: HttpRequest, response: HttpResponseBase) -> None:
    """Put what a list's link carries among its page's messages. It is never queued, so no other page shows it."""
    context = getattr(response, "context_data", None) or {}
    change_list = context.get("cl")
    if isinstance(change_list, _ExtendedList) and (notice := change_list.usher_notice):
        shown = list(context.get("messages") or messages.get_messages(request))
        context["messages"] = shown if notice in shown else [*shown, notice]


class _ExtendedList(ChangeList):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        self._link = _Carried(request)
        super().__init__(request, *args, **kwargs)

    @cached_property
    def usher_notice(self) -> Message | None:
        return self._link.notice(self.get_query_string({QUERY_VAR: None}), is_sorted=self._is_sorted_by_link)

    @property
    def _is_sorted_by_link(self) -> bool:
        """A click on a column's header takes over."""
        return bool(self._link.query and self._link.query.order and not self.params.get(ORDER_VAR))

    def get_filters_params(self, params: dict[str, Any] | None = None) -> dict[str, Any]:
        return {key: value for key, value in super().get_filters_params(params).items() if not is_own_key(key)}

    def get_queryset(self, request: HttpRequest, *args: Any, **kwargs: Any) -> QuerySet[Any]:
        queryset = super().get_queryset(request, *args, **kwargs)
        for key, values in request.GET.lists():
            if key.startswith(EXCLUDE_PREFIX):
                queryset = self._excluding(request, queryset, key.removeprefix(EXCLUDE_PREFIX), values)
        queryset = self._link.narrow(self.model_admin, queryset)
        return self._link.sort(queryset) if self._is_sorted_by_link else queryset

    def get_ordering_field_columns(self) -> dict[int, Any]:
        return {} if self._is_sorted_by_link else super().get_ordering_field_columns()

    def get_results(self, request: HttpRequest) -> None:
        with suppress(ValueError):
            if (size := int(request.GET.get(PER_PAGE_VAR, ""))) > 0:
                self.list_per_page = min(size, max(self.list_max_show_all, self.list_per_page))
        super().get_results(request)

    def _excluding(self, request: HttpRequest, queryset: QuerySet[Any], path: str, values: list[str]) -> QuerySet[Any]:
        field = field_at(self.model, path)
        if field is None or is_secret(field) or not allows_lookup(self.model_admin, path, values[0], request):
            raise DisallowedModelAdminLookup(f"Filtering by {EXCLUDE_PREFIX + path!r} not allowed")
        try:
            return queryset.exclude(**{f"{path}__in": values})
        except (FieldError, ValidationError, ValueError) as error:
            raise IncorrectLookupParameters(error) from error


class _Carried:
    """The query in a request's link, as whoever opened it may use it."""

    def __init__(self, request: HttpRequest) -> None:
        self.request, self.text = request, request.GET.get(QUERY_VAR, "")
        self.query: Query | None = None
        self.problem = ""

    @cached_property
    def schema(self) -> LiveSchema:
        return LiveSchema.of(Caller.of(self.request), current_catalog())

    @cached_property
    def time_zone(self) -> tzinfo:
        try:
            return Context.parse(time_zone=self.text.partition(ZONE_SEAM)[2]).time_zone
        except UsherError:
            raise InvalidQueryError(_("Its time zone is unknown.")) from None

    def narrow(self, model_admin: ModelAdmin, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """A condition that cannot be applied leaves no row, lest an action run on more than the link meant."""
        if not self.text:
            return queryset
        try:
            query = self.query = self.query or carried_query(self.schema, model_admin, self.text)
            time_zone = self.time_zone
            return narrow(self.schema, query.subject, queryset, query.where, time_zone) if query.where else queryset
        except InvalidQueryError as error:
            self.query, self.problem = None, str(error)
            return queryset.none()

    def sort(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """A field of the record itself sorts as its column would, which puts missing values first when descending."""
        assert self.query
        entity, order, fields = self.query.subject, self.query.order, self.schema.fields(self.query.subject)
        own = (fields.get(one.key.path) for one in order)
        if all(
            f and f.kind is not Kind.RELATION and not f.lookup and not Route(self.schema, entity, f.name).guard
            for f in own
        ):
            return queryset.order_by(*("-" * one.is_descending + one.key.path for one in order), "pk")
        return sort(self.schema, entity, queryset, order)

    def notice(self, clearing_url: str, *, is_sorted: bool) -> Message | None:
        if self.problem:
            level, said = messages.ERROR, [_("The condition in this link cannot be applied."), self.problem]
        elif query := self.query:
            level, said, words = messages.INFO, [], Words(self.schema, self.time_zone)
            if query.where:
                said.append(_("Only where %(condition)s.") % {"condition": words.condition(query.subject, query.where)})
            if is_sorted:
                said.append(_("Sorted by %(order)s.") % {"order": order_in_words(words, query)})
        else:
            return None
        text = format_html('{} <a href="{}">{}</a>', " ".join(said), clearing_url, _("Clear"))
        return Message(level, text, "usher-query") if said else None
