"""When, where and in what language a sentence was typed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.conf.urls.i18n import is_language_prefix_patterns_used
from django.contrib.admin import utils as admin_utils
from django.db.models import Model
from django.urls import Resolver404, ResolverMatch, get_script_prefix, get_urlconf, resolve
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from intents.introspection.names import admin_named, object_name_of
from intents.query.tree import Query
from realms.text.tokens import clean
from security.errors import Code, UsherError

_YEARS = range(1900, 2201)


@dataclass(frozen=True)
class Record:
    """A row that "it" can mean. It is only a claim: whoever uses it authorizes it again."""

    model: type[Model]
    key: Any


@dataclass(frozen=True)
class Location:
    """The admin page that she is on."""

    object_name: str
    record: Record | None
    query: tuple[tuple[str, str], ...] | None
    """Set on a list."""


@dataclass(frozen=True)
class Context:
    now: datetime = field(default_factory=timezone.now)
    time_zone: tzinfo = field(default_factory=timezone.get_current_timezone)
    language: str = field(default_factory=lambda: translation.get_language() or "en")
    url: str = ""
    remembered: tuple[Record, ...] = ()
    """The records of a conversation, latest first."""
    previous: Query | None = None
    """A conversation's last list or answer. Like a record it is only a claim: see `Inquiry.previous`."""
    selected: tuple[Record, ...] = ()
    """The rows that are ticked on the list that she is on."""

    @classmethod
    def parse(
        cls,
        now: datetime | None = None,
        time_zone: str | None = None,
        language: str | None = None,
        url: str | None = None,
        selected: Sequence[str] = (),
    ) -> "Context":
        """A context from what a client sent. A language that the project lacks gives way to the active one."""
        given: dict[str, Any] = {"url": clean(url or "")}
        if now is not None:
            if now.year not in _YEARS:
                raise UsherError(Code.BAD_INPUT, _("context.now must lie between the years 1900 and 2200."))
            given["now"] = now
        if time_zone:
            try:
                given["time_zone"] = ZoneInfo(time_zone)
            except (ZoneInfoNotFoundError, ValueError, OSError):
                raise UsherError(Code.BAD_INPUT, _("context.timeZone must be a name such as Europe/Madrid.")) from None
        if language and (code := _served_language(clean(language).lower().replace("_", "-"))):
            given["language"] = code
        location = cls(**given).location if selected else None
        if location and location.query is not None and (model_admin := admin_named(location.object_name)):
            given["selected"] = tuple(Record(model_admin.model, key.replace("\0", "")) for key in selected)
        return cls(**given)

    def ticked(self, model: type[Model]) -> list[str]:
        """The keys that are claimed to be ticked on a list of this model."""
        return [record.key for record in self.selected if record.model is model]

    @property
    def local_now(self) -> datetime:
        now = self.now
        return now.astimezone(self.time_zone) if now.tzinfo else now.replace(tzinfo=self.time_zone)

    @contextmanager
    def active(self) -> Iterator[None]:
        with translation.override(self.language):
            yield

    @cached_property
    def location(self) -> Location | None:
        if not self.url:
            return None
        try:
            parts = urlsplit(self.url)
        except ValueError:
            return None
        match = _resolve("/" + clean(unquote(parts.path)).removeprefix(get_script_prefix()), self.language)
        if not (match and (model_admin := getattr(match.func, "model_admin", None))):
            return None
        key = match.kwargs.get("object_id")
        query = tuple((name, clean(value)) for name, value in parse_qsl(parts.query, keep_blank_values=True))
        return Location(
            object_name_of(model_admin),
            Record(model_admin.model, admin_utils.unquote(key)) if key else None,
            query if (match.url_name or "").endswith("_changelist") else None,
        )

    @property
    def records(self) -> tuple[Record, ...]:
        """What "it" can mean, likeliest first."""
        here = self.location.record if self.location else None
        return (here, *self.remembered) if here else self.remembered


def _served_language(code: str) -> str | None:
    """The project's own code for a language, since links under `i18n_patterns` begin with it: pt-br, not pt."""
    has_prefixes, prefixes_default = is_language_prefix_patterns_used(get_urlconf() or settings.ROOT_URLCONF)
    if has_prefixes and not prefixes_default and code == settings.LANGUAGE_CODE:
        return code
    with suppress(LookupError):
        return translation.get_supported_language_variant(code)
    base = code.partition("-")[0]
    return base if not has_prefixes and translation.check_for_language(base) else None


def _resolve(path: str, language: str) -> ResolverMatch | None:
    """Routes depend on the active language, and the page need not be in the one that she is answered in."""
    for code in (translation.get_language_from_path(path) or language, settings.LANGUAGE_CODE):
        with translation.override(code), suppress(Resolver404, ValueError):
            return resolve(path)
    return None
