"""The markup that puts the command bar on a page."""

from importlib import import_module

import django
from django.conf import settings
from django.forms.utils import flatatt
from django.http import HttpHeaders, HttpRequest
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.safestring import SafeString

from security.caller import Caller


def storage_key(caller: Caller) -> str:
    """Marks what a browser stores as hers, and says nothing about who she is."""
    return salted_hmac("usher.storage", ascii((str(caller.user.pk), caller.tenant)), algorithm="sha256").hexdigest()[
        :24
    ]


def bar_markup(request: HttpRequest, *, floating: bool = False, covers: str | None = None) -> SafeString:
    """The element and its script, or nothing for a visitor. `covers` is a path under which every page has the bar."""
    caller = Caller.of(request)
    if not caller.is_signed_in:
        return SafeString()
    attributes = {
        "endpoint": reverse("usher:graphql"),
        "stylesheet": static("usher/usher.css"),
        # A host may rename the cookie, hide it from scripts, or keep the token in the session.
        "csrf-header": HttpHeaders.parse_header_name(settings.CSRF_HEADER_NAME),
        "csrf-token": get_token(request),
        "storage-key": storage_key(caller),
        "lang": translation.get_language(),
        # "Today" is then the same day as in the page's own dates and filters.
        "time-zone": getattr(timezone.get_current_timezone(), "key", None),
        "covers": covers,
        "floating": floating,
    }
    return format_html(
        '<usher-bar{}></usher-bar><script type="module" src="{}"{}></script>',
        flatatt(attributes),
        static("usher/usher.js"),
        flatatt({"nonce": csp_nonce(request)}),
    )


def csp_nonce(request: HttpRequest) -> str | None:
    """The CSP nonce of django-csp, or of Django's own middleware. Reading it puts it in the header."""
    nonce = getattr(request, "csp_nonce", None)
    if nonce is None and django.VERSION >= (6, 0):
        nonce = import_module("django.middleware.csp").get_nonce(request)
    return None if nonce is None else str(nonce)
