"""The links of a result: to the rows behind it, to its own page, and to its download."""

from dataclasses import replace
from datetime import tzinfo
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from django.urls import NoReverseMatch, reverse
from django.utils import timezone

from intents.introspection.schema import LiveSchema
from intents.programs.concealing import storable
from intents.programs.list_links import LONGEST_CARRIED, list_url
from intents.query.results import Result
from intents.query.serialization import encode, load
from intents.query.tree import Answer, Query

if TYPE_CHECKING:
    from intents.pipeline.context import Context

DOWNLOAD_PERMISSION = "usher_intents.download_rows"
QUERY_KEY = "q"
TIME_ZONE_KEY = "tz"


def linked_result(schema: LiveSchema, query: Query, context: "Context", *, is_preview: bool = False) -> Result:
    """The result of a checked query, whose numbers link to the host's own lists."""
    link = partial(list_url, schema, context=context)
    return Result(schema, query, time_zone=context.time_zone, link=link, is_preview=is_preview)


def page_url(schema: LiveSchema, query: Query, time_zone: tzinfo) -> str | None:
    return _url("usher:answer", schema, query, time_zone)


def download_url(schema: LiveSchema, query: Query, time_zone: tzinfo) -> str | None:
    """Of an answer or a list, if she may download."""
    return _url("usher:download", schema, query, time_zone) if schema.caller.holds(DOWNLOAD_PERMISSION) else None


def _url(name: str, schema: LiveSchema, query: Query, time_zone: tzinfo) -> str | None:
    if query.purpose != Answer():
        query = Query(query.subject, query.where, order=query.order)
    if not (stored := storable(schema, replace(query, is_single=False), time_zone)):
        return None
    keys = {QUERY_KEY: encode(load(stored))}
    if time_zone != timezone.get_current_timezone() and (zone := getattr(time_zone, "key", None)):
        keys[TIME_ZONE_KEY] = zone
    try:
        return f"{reverse(name)}?{urlencode(keys)}" if len(keys[QUERY_KEY]) <= LONGEST_CARRIED else None
    except NoReverseMatch:  # The host serves the API from a schema of its own, and none of our routes.
        return None
