"""Reads a request's JSON strictly, and within the limit on its size."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, UnreadablePostError
from django.utils.translation import gettext as _
from pydantic_core import from_json

from security.conf import options
from security.errors import Code, UsherError


class HttpError(UsherError):
    """A request that is turned away before its operation is read."""

    def __init__(self, status: int, message: str, code: Code = Code.BAD_INPUT) -> None:
        super().__init__(code, message)
        self.status = status


def json_body(request: HttpRequest) -> Any:
    return parse_json(checked_body(request))


def checked_body(request: HttpRequest) -> bytes:
    # No HTML form can send this type, so another site's page must pass CORS first.
    if request.content_type != "application/json":
        raise HttpError(415, _("Send the body as application/json."))
    try:
        check_size(int(request.META.get("CONTENT_LENGTH") or 0))
        check_size(len(request.body))  # A chunked body declares no length.
    except (ValueError, UnreadablePostError) as error:
        raise _unreadable(error) from None
    except RequestDataTooBig:
        raise too_large() from None
    return request.body


def parse_json(text: str | bytes) -> Any:
    """Unlike `json`, this refuses lone surrogates and deep nesting."""
    try:
        return from_json(text if isinstance(text, str) else text.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise _unreadable(error) from None


def check_size(size: int) -> None:
    if size > (limit := options().max_body_size):
        raise HttpError(413, _("A request may have up to %(limit)d bytes.") % {"limit": limit}, Code.LIMIT_EXCEEDED)


def too_large() -> HttpError:
    return HttpError(413, _("The request is too large."), Code.LIMIT_EXCEEDED)


def _unreadable(error: Exception) -> HttpError:
    return HttpError(400, _("The request is not valid JSON in UTF-8: %(reason)s.") % {"reason": error})
