"""Typed settings from environment variables. An empty variable counts as unset."""

import os
from typing import Annotated, Any, Literal, TypeVar
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from pydantic import AllowInfNan, Json, NonNegativeInt, PositiveFloat, PositiveInt, TypeAdapter, ValidationError

T = TypeVar("T")

POSTGRESQL_SCHEMES = ("postgresql://", "postgres://")
DATABASE_HINT = "Write it as postgresql://USER:PASSWORD@HOST/NAME, or unset it to use the local PostgreSQL."

_COUNTS = """MAX_SENTENCE_LENGTH MAX_BODY_SIZE MAX_QUERY_TOKENS MAX_QUERY_DEPTH MAX_COSTLY_FIELDS MAX_PAGE_SIZE
    MAX_MANIFEST_SIZE MAX_MANIFEST_DEPTH PREVIEW_RATE_LIMIT TOKEN_LIFETIME CONFIRMATION_TIMEOUT
    CONVERSATION_RETENTION MAX_CHANGED_ROWS MAX_RESULT_ROWS MAX_RESULT_GROUPS"""
_SECONDS = "LOOKUP_TIMEOUT RESULT_TIMEOUT PREVIEW_RESULT_TIMEOUT"
_OPTIONS: dict[str, Any] = {
    **dict.fromkeys(_COUNTS.split(), PositiveInt),
    "MAX_QUERY_ALIASES": NonNegativeInt,
    "LOG_RETENTION": NonNegativeInt,
    "RATE_LIMIT": PositiveInt | Literal["off"],
    **dict.fromkeys(_SECONDS.split(), Annotated[PositiveFloat, AllowInfNan(False)]),
    "ADMIN_CHANGES": bool,
    "GRAPHIQL": bool,
    "MODEL_CACHE": str,
}


def read(name: str, kind: Any, default: T) -> T:
    text = os.environ.get(name, "").strip()
    if not text:
        return default
    try:
        return TypeAdapter(kind).validate_python(text)
    except ValidationError as error:
        raise ImproperlyConfigured(f"{name} cannot be {text!r}. {error.errors()[0]['msg']}.") from None


def read_list(name: str, default: str = "") -> list[str]:
    return read(name, str, default).replace(",", " ").split()


def threads() -> int:
    return read("USHER_THREADS", PositiveInt, 4)


def time_zone() -> str:
    return read("USHER_TIME_ZONE", ZoneInfo, ZoneInfo("UTC")).key


def database() -> dict[str, Any]:
    """The entry of DATABASES. No message repeats the URL, which holds a password."""
    # With no URL, `database.available` fills in the local server's address.
    url = read("DATABASE_URL", str, "postgresql:///postgres")
    if not url.startswith(POSTGRESQL_SCHEMES):
        raise ImproperlyConfigured(f"DATABASE_URL must name a PostgreSQL database. {DATABASE_HINT}")
    try:
        return dict(dj_database_url.parse(url))
    except ValueError:
        raise ImproperlyConfigured(
            f"DATABASE_URL is not a valid URL: percent-encode any punctuation in the password. {DATABASE_HINT}"
        ) from None


def usher() -> dict[str, Any]:
    """The USHER setting. It holds only what the environment states, so that the apps' defaults stand."""
    language_model = _stated(
        "USHER_LANGUAGE_MODEL_",
        dict.fromkeys(("BASE_URL", "MODEL", "API_KEY", "ASK", "EMBEDDINGS_BASE_URL", "EMBEDDINGS_API_KEY"), str)
        | {"TIMEOUT": PositiveFloat, "EXTRA_BODY": Json[dict[str, Any]]}
        | dict.fromkeys(("DAILY_TOKENS", "DAILY_TOKENS_PER_USER"), PositiveInt),
    )
    options = _stated("USHER_", _OPTIONS)
    if options.get("RATE_LIMIT") == "off":
        options["RATE_LIMIT"] = None
    return {**options, "LANGUAGE_MODEL": language_model} if language_model else options


def _stated(prefix: str, kinds: dict[str, Any]) -> dict[str, Any]:
    values = {key: read(prefix + key, kind, None) for key, kind in kinds.items()}
    return {key: value for key, value in values.items() if value is not None}
