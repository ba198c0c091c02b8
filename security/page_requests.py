"""Makes a request look like one for an admin page, since a host's hooks branch on the page that they serve."""

from functools import cache, cached_property
from typing import Any
from urllib.parse import unquote

from django.contrib.admin import ModelAdmin
from django.contrib.admin.utils import quote
from django.http import HttpRequest, QueryDict
from django.urls import NoReverseMatch, Resolver404, ResolverMatch, get_script_prefix, resolve, reverse

_OF_THE_PAGE = ("path", "path_info", "resolver_match", "META", "_post", "_files")


def page_request(
    request: HttpRequest, model_admin: ModelAdmin, view: str = "changelist", key: object = None
) -> HttpRequest:
    """The same user's GET of an admin view: `changelist`, `add`, or `change` or `delete` with a row's key."""
    origin = vars(request).get("_origin", request)
    page: HttpRequest = object.__new__(_page_class(type(origin)))  # type: ignore[arg-type]  # A class is hashable.
    state = vars(page)
    state.update(vars(request), method="GET", _origin=origin, _page=(model_admin, view, key))
    for name in (*_OF_THE_PAGE, "GET", "POST"):
        state.pop(name, None)
    return page


def has_read_page(request: HttpRequest) -> bool:
    """Whether any hook has asked a page's request which page it is for."""
    return "path" in vars(request)


class _Page:
    """Hundreds are made for one sentence and few hooks read the page, so it is worked out on first use."""

    _origin: HttpRequest
    _page: tuple[ModelAdmin, str, object]

    @cached_property
    def GET(self) -> QueryDict:
        return QueryDict()

    @cached_property
    def POST(self) -> QueryDict:
        return QueryDict()

    @cached_property
    def META(self) -> dict[str, Any]:
        return {**self._origin.META, "REQUEST_METHOD": "GET", "PATH_INFO": self.path_info, "QUERY_STRING": ""}

    @cached_property
    def path(self) -> str:
        model_admin, view, key = self._page
        name = f"{model_admin.admin_site.name}:{model_admin.opts.app_label}_{model_admin.opts.model_name}_{view}"
        try:
            keys = [] if view in ("changelist", "add") else [quote(str(key)) if _is_plain(key) else 0]
            return unquote(reverse(name, args=keys))
        except NoReverseMatch:  # An admin with no routes can still be a model's scope.
            return self._origin.path

    @cached_property
    def path_info(self) -> str:
        return "/" + self.path.removeprefix(get_script_prefix())

    @cached_property
    def resolver_match(self) -> ResolverMatch | None:
        try:
            match = resolve(self.path_info)
        except Resolver404:
            return None
        if not _is_plain(key := self._page[2]):
            match.kwargs = {**match.kwargs, "object_id": key}
        return match


class UnknownKey:
    """The base of what stands in for a key. A hook finds it as it is among the route's arguments."""


def _is_plain(key: object) -> bool:
    return not issubclass(type(key), UnknownKey)  # `isinstance` would read one of its attributes.


@cache
def _page_class(base: type) -> type:
    return type(base.__name__, (_Page, base), {})
