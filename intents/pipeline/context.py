"""When, where and in what language a sentence was typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.contrib.admin import utils as admin_utils
from django.db.models import Model
from django.urls import Resolver404, get_script_prefix, resolve
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from intents.introspection.names import object_name_of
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

    @classmethod
    def parse(
        cls,
        now: datetime | None = None,
        time_zone: str | None = None,
        language: str | None = None,
        url: str | None = None,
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
        if language and translation.check_for_language(code := clean(language).lower().partition("-")[0]):
            given["language"] = code
        return cls(**given)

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
            match = resolve("/" + clean(unquote(parts.path)).removeprefix(get_script_prefix()))
        except (ValueError, Resolver404):
            return None
        if not (model_admin := getattr(match.func, "model_admin", None)):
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
