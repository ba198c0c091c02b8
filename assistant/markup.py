"""The markup that puts the command bar on a page."""

from functools import cache
from importlib import import_module
from pathlib import Path
from urllib.parse import urljoin

import django
from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.forms.utils import flatatt
from django.http import HttpHeaders, HttpRequest
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from assistant.themes import Theme
from security.caller import Caller
from security.conf import options


def storage_key(caller: Caller) -> str:
    """Marks what a browser stores as hers, and says nothing about who she is."""
    identity = ascii((str(caller.user.pk), caller.tenant))
    return salted_hmac("usher.storage", identity, algorithm="sha256").hexdigest()[:24]


def bar_markup(
    request: HttpRequest, *, floating: bool = False, covers: str | None = None, theme: Theme | None = None
) -> SafeString:
    """The element and its script, or nothing for a visitor. `covers` is a path under which every page has the bar."""
    caller = Caller.of(request)
    if not caller.is_signed_in:
        return SafeString()
    position = options().bar_position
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
        "floating": floating and (position == "header" or position),
        "shortcut": options().bar_shortcut or "none",
    }
    nonce = flatatt({"nonce": csp_nonce(request)})
    # The browser would otherwise learn of each module only from the one that imports it.
    links = [("modulepreload", url, nonce) for url in _module_urls()]
    if theme and theme.stylesheet:
        links.append(("stylesheet", static(theme.stylesheet), nonce))
    return format_html(
        '<usher-bar{0}></usher-bar><script src="{1}"{3}></script><script type="module" src="{2}"{3}></script>{4}',
        flatatt(attributes),
        static("usher/shortcut.js"),
        static("usher/usher.js"),
        nonce,
        format_html_join("", '<link rel="{}" href="{}"{}>', links),
    )


def _module_urls() -> list[str]:
    """As the modules import each other: by their plain names, unless the storage rewrites imports."""
    if getattr(staticfiles_storage, "support_js_module_import_aggregation", False):
        return [static(f"usher/{name}") for name in _modules()]
    entry = static("usher/usher.js")
    return [urljoin(entry, name) for name in _modules()]


@cache
def _modules() -> list[str]:
    folder = Path(__file__).parent / "static" / "usher"
    names = (file.relative_to(folder).as_posix() for file in folder.rglob("*.js"))
    return sorted(name for name in names if name not in ("usher.js", "figure.js"))


def csp_nonce(request: HttpRequest) -> str | None:
    """The CSP nonce of django-csp, or of Django's own middleware. Reading it puts it in the header."""
    nonce = getattr(request, "csp_nonce", None)
    if nonce is None and django.VERSION >= (6, 0):
        nonce = import_module("django.middleware.csp").get_nonce(request)
    return None if nonce is None else str(nonce)
