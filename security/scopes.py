"""Which rows of a model exist for a request."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.sites import all_sites
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, get_resolver, get_urlconf

from security.page_requests import page_request

Scope = Callable[[HttpRequest], QuerySet[Any]]
S = TypeVar("S", bound=Scope)

_scopes: dict[type[Model], Scope] = {}


def scope(model: type[Model]) -> Callable[[S], S]:
    """Register the function that gives the rows of `model` that exist for a request."""

    def register(function: S) -> S:
        _scopes[model] = function
        return function

    return register


def registered_scope(model: type[Model]) -> Scope | None:
    return _scopes.get(model)


def find_scope(model: type[Model]) -> Scope | None:
    """The registered scope, or else the queryset of the model's admin."""
    if model in _scopes:
        return _scopes[model]
    model_admin = find_admin(model)
    return (lambda request: model_admin.get_queryset(page_request(request, model_admin))) if model_admin else None


def admin_sites() -> list[admin.AdminSite]:
    """The sites that the project serves, then any others. A project's own "admin" hides Django's unused one."""
    routed = routed_sites()
    names = {site.name for site in routed}
    return [*routed, *sorted((site for site in all_sites if site.name not in names), key=_default_first)]


def routed_sites() -> tuple[admin.AdminSite, ...]:
    return _sites_in(get_resolver(get_urlconf()))


@cache
def _sites_in(root: URLResolver) -> tuple[admin.AdminSite, ...]:
    def walk(entry: URLResolver | URLPattern) -> Iterator[admin.AdminSite]:
        if isinstance(entry, URLResolver):
            for child in entry.url_patterns:
                yield from walk(child)
        elif site := getattr(entry.callback, "admin_site", None):
            yield site

    return tuple(sorted(dict.fromkeys(walk(root)), key=_default_first))


def _default_first(site: admin.AdminSite) -> tuple[bool, str]:
    return site.name != "admin", site.name


def find_admin(model: type[Model], site_name: str | None = None) -> "admin.ModelAdmin[Any] | None":
    for site in admin_sites():
        if site_name in (None, site.name) and site.is_registered(model):
            return site.get_model_admin(model)
    return None
