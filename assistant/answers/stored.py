"""The answer of an earlier turn. Only its query was stored, so it shows what the user may see now."""

from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.pipeline.context import Context
from intents.programs.result_links import linked_result
from intents.query.checking import check
from intents.query.errors import InvalidQueryError
from intents.query.results import Result
from intents.query.serialization import load
from security.caller import Caller


def recomputed(caller: Caller, stored: object, context: Context) -> Result | None:
    """A page of turns may hold many, so each has a preview's time."""
    if not stored:
        return None
    schema = LiveSchema.of(caller, caller.remember("catalog of stored answers", current_catalog))
    try:
        query = check(schema, load(stored))
    except InvalidQueryError:
        return None
    with context.active():
        return linked_result(schema, query, context, is_preview=True)
