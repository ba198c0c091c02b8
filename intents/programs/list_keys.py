"""The keys that Usher adds to a change list's query string, and which admins accept them."""

from django.conf import settings
from django.contrib.admin import ModelAdmin
from django.utils.module_loading import import_string

QUERY_VAR = "_query"
ZONE_SEAM = "."
"""What parts the encoded query from a time zone's name."""
PER_PAGE_VAR = "_per_page"
EXCLUDE_PREFIX = "_not_"


def is_own_key(key: str) -> bool:
    return key in (QUERY_VAR, PER_PAGE_VAR) or key.startswith(EXCLUDE_PREFIX)


def accepts_own_keys(model_admin: ModelAdmin) -> bool:
    """It goes by the settings, so that a command, which loads no middleware, writes the links that the server does."""
    owners = (model_admin, *map(import_string, settings.MIDDLEWARE))
    return any(getattr(owner, "extends_change_lists", False) for owner in owners)
