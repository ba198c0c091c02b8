"""The request that her browser would post to an admin page, and what the admin tells her in return."""

from collections.abc import Iterable
from html import unescape
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage
from django.http import HttpRequest, QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.html import strip_tags
from django.utils.safestring import SafeData

from assistant.changes.subjects import Subject
from security.page_requests import page_request


class _Inbox(BaseStorage):
    """Keeps the admin's messages for the reply, so that none turns up on her next page."""

    def _get(self, *args: Any, **kwargs: Any) -> tuple[list[Any], bool]:
        return [], True


def post_request(subject: Subject, view: str, key: object = None, *, after: HttpRequest | None = None) -> HttpRequest:
    """Its POST is empty, and can be filled in. Its messages join those of the request that it comes `after`."""
    request = page_request(subject.caller.request, subject.admin, view, key)
    request.method = request.META["REQUEST_METHOD"] = "POST"
    files: MultiValueDict[str, Any] = MultiValueDict()
    # The endpoint has checked the token of the real request.
    vars(request).update(POST=QueryDict(mutable=True), FILES=files, _files=files, csrf_processing_done=True)
    vars(request)["_messages"] = vars(after)["_messages"] if after else _Inbox(request)
    return request


def told(subject: Subject, request: HttpRequest) -> tuple[str, bool]:
    """The admin's messages as plain text, and whether any is an error."""
    said = list(messages.get_messages(request))
    return quoted(subject, (one.message for one in said)), any(one.level >= messages.ERROR for one in said)


def quoted(subject: Subject, texts: Iterable[object]) -> str:
    """A host's own words. There are none where they might give a protected description away."""
    plain = (unescape(strip_tags(str(text))) if isinstance(text, SafeData) else str(text) for text in texts)
    return "" if subject.is_protected else " ".join(dict.fromkeys(plain))[:1000]
