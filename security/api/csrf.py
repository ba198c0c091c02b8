"""The endpoint's own CSRF check, which holds whether or not the host has CsrfViewMiddleware."""

from copy import copy

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware

from security.caller import Caller
from security.middleware import has_token


def may_be_forged(request: HttpRequest) -> bool:
    """Whether cookies signed the request in, and it does not prove that one of the host's pages sent it."""
    if has_token(request) or not Caller.of(request).is_signed_in:
        return False
    has_session = SESSION_KEY in getattr(request, "session", ())
    # With no session, a host's own scheme signed her in: by a header, or by a cookie of its own.
    if not has_session and ("HTTP_AUTHORIZATION" in request.META or not request.COOKIES):
        return False
    # Django lets every GET pass, but a query is logged and may call a language model.
    unsafe = copy(request)
    unsafe.method = "PUT"
    return CsrfViewMiddleware(_unused_view).process_view(unsafe, _unused_view, (), {}) is not None


def _unused_view(request: HttpRequest) -> HttpResponse:
    return HttpResponse()
