"""The `USHER` setting: every option, its default, and the one place that reads it."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.signals import setting_changed
from django.dispatch import receiver
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError

from security.language_model import LanguageModelOptions

DEFAULT_RATE, DEFAULT_PREVIEW_RATE = 120, 900

Shortcut = Annotated[str, Field(pattern=r"^((Mod|Ctrl|Meta|Alt|Shift)\+)*([^\s+]|Space|F\d\d?)$")]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", alias_generator=str.upper)


class Options(Section):
    tenant_key: str | None = None
    """Dotted path of a function from a request to its tenant's key."""
    request_factory: str | None = None
    """Dotted path of a function from a user to a request, for commands and the playground."""
    model_cache: Path | None = None
    """Where embedding models are kept. By default, the user's cache folder."""
    lookup_timeout: PositiveFloat = 2.0
    """Seconds that one search of a host's tables may take."""
    result_timeout: PositiveFloat = 10.0
    """Seconds that computing a result may take."""
    preview_result_timeout: PositiveFloat = 0.3
    """The same for a preview, which then only says what would be computed."""
    max_result_rows: PositiveInt = 100_000
    """Of a result with a row for each record, and of a download."""
    max_result_groups: PositiveInt = 10_000
    result_database: str | None = None
    """The alias of a replica of the default database, for results to be read from."""
    max_sentence_length: PositiveInt = 1000
    max_body_size: PositiveInt = 100_000
    """In bytes."""
    max_query_tokens: PositiveInt = 1000
    max_query_depth: PositiveInt = 12
    max_query_aliases: NonNegativeInt = 20
    max_costly_fields: PositiveInt = 5
    """Fields in one request that resolve a sentence, run a function or call a model."""
    max_page_size: PositiveInt = 100
    max_manifest_size: PositiveInt = 20_000_000
    """In bytes."""
    max_manifest_depth: PositiveInt = 16
    admin_changes: bool = False
    """Whether a sentence may edit fields, run the admin's actions and delete, where the user may do so by hand."""
    max_changed_rows: PositiveInt = 1000
    confirmation_timeout: PositiveInt = 600
    """Seconds after which a parked call expires."""
    conversation_retention: PositiveInt = 90
    """Days after its last message that a conversation is pruned."""
    log_retention: NonNegativeInt = 30
    """Days that a request stays in the log. With 0, none is logged."""
    rate_limit: PositiveInt | None = DEFAULT_RATE
    """Requests a minute for each user. With None, neither requests nor previews are counted."""
    preview_rate_limit: PositiveInt = DEFAULT_PREVIEW_RATE
    """Previews a minute for each user, counted apart so that typing never uses up her requests."""
    token_lifetime: PositiveInt = 90
    """Days that an API token lasts, unless it is issued with another term."""
    graphiql: bool = True
    """Whether staff who open the endpoint in a browser get GraphiQL."""
    bar_position: Literal["header", "bottom-right", "bottom-left", "none"] = "header"
    """Where the command bar's buttons go. With "none", only the shortcut opens it."""
    bar_shortcut: Shortcut | None = "Mod+K"
    """The keys that open the command bar. Mod is Ctrl or Cmd."""
    language_model: LanguageModelOptions | None = None
    """An OpenAI-compatible server. With None, nothing leaves the machine."""


@cache
def options() -> Options:
    try:
        return Options.model_validate(getattr(settings, "USHER", {}))
    except ValidationError as error:
        problems = (f"USHER{''.join(f'[{key!r}]' for key in item['loc'])}: {item['msg']}." for item in error.errors())
        raise ImproperlyConfigured(" ".join(problems)) from None


@receiver(setting_changed)
def _forget(setting: str, **kwargs: Any) -> None:
    if setting == "USHER":
        options.cache_clear()
