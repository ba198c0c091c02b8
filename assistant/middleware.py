"""Puts the command bar on the admin's pages, and makes their lists take the conditions that its links carry.

It edits the response and overrides no template, so the order of apps and a host's own templates do not matter.
"""

import re
from collections.abc import Callable
from typing import Any

from django.apps import apps
from django.contrib.admin import ModelAdmin
from django.contrib.admin.options import IS_POPUP_VAR
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.csrf import ensure_csrf_cookie

from assistant.markup import bar_markup
from assistant.themes import find_header
from intents.programs.change_lists import announce, extend_list
from security.caller import Caller
from security.conf import options
from security.scopes import admin_sites

__all__ = ["CommandBarMiddleware"]

_ADMIN_BODY = re.compile(rb'<body\b[^<>]*\sdata-admin-utc-offset=|<header id="grp-header"')
_POPUP_BODY = re.compile(
    rb'<body\b[^<>]*\sclass="(?:[^"]* )?(?:grp-)?popup\s|id="django-admin-popup-response-constants"'
)


class CommandBarMiddleware(MiddlewareMixin):
    extends_change_lists = True

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        super().__init__(get_response)
        for site in admin_sites():
            for model in apps.get_models():
                if site.is_registered(model):
                    extend_list(site.get_model_admin(model))

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *args: Any) -> None:
        """An admin may be registered after start-up, by the URLconf."""
        if isinstance(model_admin := getattr(view, "model_admin", None), ModelAdmin):
            extend_list(model_admin)

    def process_template_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        announce(request, response)
        return response

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and _wants_bar(request, response) and Caller.of(request).is_signed_in:
            return _add_bar(request, response)
        return response


def _wants_bar(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether it is a whole page of an admin site, or a host's own page that extends the admin's template."""
    match = request.resolver_match
    is_html = response.get("Content-Type", "").startswith("text/html") and "Content-Encoding" not in response
    is_download = response.get("Content-Disposition", "").startswith("attachment")
    if not (match and is_html) or is_download or response.status_code != 200 or match.url_name == "login":
        return False
    page = response.content
    if not ("admin" in match.app_names or _ADMIN_BODY.search(page)):
        return False
    is_popup = IS_POPUP_VAR in request.GET or _POPUP_BODY.search(page)
    return not is_popup and b"</body>" in page and b"<usher-bar" not in page


@ensure_csrf_cookie  # A host with no CsrfViewMiddleware would not store the token that the bar is given.
def _add_bar(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    page = response.content
    theme, place = find_header(page) or (None, None)
    is_floating = place is None or options().bar_position != "header"
    if is_floating:
        place = page.rfind(b"</body>")
    markup = bar_markup(request, floating=is_floating, covers=_site_root(request), theme=theme)
    response.content = page[:place] + markup.encode(response.charset) + page[place:]
    if "Content-Length" in response:
        response["Content-Length"] = len(response.content)
    return response


def _site_root(request: HttpRequest) -> str:
    match = request.resolver_match
    return reverse(f"{match.namespace}:index") if match and match.app_names[-1:] == ["admin"] else request.path
