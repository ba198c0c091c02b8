"""Signs a request in with a bearer token, on the views that accept one."""

from collections.abc import Callable
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from security.api import tokens
from security.api.refusals import refusal_response
from security.errors import Code, UsherError
from security.token_scopes import TokenScope, narrow, require_scope

__all__ = ["BearerTokenMiddleware", "accepts_tokens"]

View = TypeVar("View", bound=Callable[..., Any])

_OURS = "security.middleware.BearerTokenMiddleware"
_DJANGOS = "django.contrib.auth.middleware.AuthenticationMiddleware"
_ORDER_HINT = f"In MIDDLEWARE, put {_OURS!r} after {_DJANGOS!r}."


def accepts_tokens(view: View, scope: TokenScope = TokenScope.ALL) -> View:
    """Let tokens sign in to this view. They open no other, so one that leaks does not open the admin.

    Lower the `scope` that they need only for a view that keeps a narrower token from doing more.
    """
    vars(view)["accepts_usher_tokens"] = scope
    return view


def has_token(request: HttpRequest) -> bool:
    """Whether one of our tokens signed the request in."""
    return vars(request).get("_usher_has_token", False)


class BearerTokenMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        secret = secret.strip()
        if scheme.lower() != "bearer" or not secret.startswith(tokens.SCHEME_PREFIX):
            return None
        if not hasattr(request, "user"):
            raise ImproperlyConfigured(_ORDER_HINT)
        if not (token := tokens.authenticate(secret)):
            return refusal_response(
                UsherError(Code.UNAUTHENTICATED, _("The token is unknown, expired or revoked.")), 401
            )
        user = token.user
        narrow(request, TokenScope(token.scope))
        # No browser adds this header by itself, so there is no forgery to guard against.
        vars(request).update(
            user=user, auser=sync_to_async(lambda: user), csrf_processing_done=True, _usher_has_token=True
        )
        return None

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *args: Any) -> HttpResponse | None:
        if not has_token(request):
            return None
        try:
            if not (scope := getattr(view, "accepts_usher_tokens", None)):
                raise UsherError(Code.FORBIDDEN, _("A token opens only the API."))
            require_scope(request, scope)
        except UsherError as error:
            return refusal_response(error, 403)
        return None


@checks.register()
def check_order(**kwargs: Any) -> list[checks.CheckMessage]:
    if [name for name in settings.MIDDLEWARE if name in (_OURS, _DJANGOS)] == [_OURS, _DJANGOS]:
        return [checks.Error("The session's user would replace a token's.", hint=_ORDER_HINT, id="security.E004")]
    return []
