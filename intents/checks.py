from collections.abc import Iterator, Sequence
from typing import Any

from django.core import checks
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, connections, router, transaction
from django.db.migrations.executor import MigrationExecutor
from pydantic import ValidationError

from intents.index import storage
from intents.introspection.field_realms import Realms
from intents.metadata import store
from intents.metadata.effects import effect_problems
from intents.metadata.generation.choice import generated_objects, last_choice
from intents.metadata.generation.drift import differences, some_of
from intents.metadata.generation.panels import panel_problems, panel_resolver
from intents.metadata.validation import resolver_problems
from intents.models import IntentResolver, Phrase
from intents.panels import marked_routes
from realms.validation import realm_problems
from security.errors import UsherError


@checks.register(checks.Tags.urls)
def check_marked_views(**kwargs: Any) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    for route in marked_routes():
        problems, realms = list(panel_problems(route)), Realms()
        if not problems:
            problems = [problem for _field, problem in resolver_problems(panel_resolver(route, realms), realms)]
        found += [_message(checks.Error, f"The view {route.view}", problem, "intents.E001") for problem in problems]
    return found


@checks.register(checks.Tags.database)
def check_stored_metadata(databases: Sequence[str] | None = None, **kwargs: Any) -> list[checks.CheckMessage]:
    """Warnings, because an error would stop the very commands that repair the metadata."""
    database = router.db_for_write(IntentResolver)
    if database not in (databases or ()) or connections[database].vendor != "postgresql":
        return []
    try:
        with transaction.atomic(database):
            return list(_stored_problems())
    except DatabaseError:  # Not migrated yet.
        return []
    except ValidationError as error:
        return [checks.Warning(f"Stored metadata is invalid: {error}", hint="Edit it in the admin.", id="intents.W001")]


@checks.register(checks.Tags.database)
def check_pgvector(databases: Sequence[str] | None = None, **kwargs: Any) -> list[checks.CheckMessage]:
    connection = connections[router.db_for_write(Phrase)]
    if (
        connection.alias in (databases or ())
        and connection.vendor == "postgresql"
        and storage.lacks_pgvector(connection)
    ):
        hint = f"{storage.REPAIR} Then run reindex_resolvers."
        return [checks.Warning("No sentence is resolved until the index has pgvector.", hint=hint, id="intents.W003")]
    return []


@checks.register(checks.Tags.database)
def check_metadata_is_current(databases: Sequence[str] | None = None, **kwargs: Any) -> list[checks.CheckMessage]:
    connection = connections[router.db_for_write(IntentResolver)]
    if connection.alias not in (databases or ()) or connection.vendor != "postgresql":
        return []
    try:
        # `migrate` runs this check first, when the admins would read tables that are not yet as the code has them.
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()) or not generated_objects():
            return []
        names = differences(last_choice())
    except (DatabaseError, ObjectDoesNotExist, UsherError, ValidationError) as error:
        return [checks.Warning(f"The metadata cannot be compared with the code: {error}", id="intents.W004")]
    message = f"The code differs from the stored metadata of {some_of(names)}."
    return [checks.Warning(message, hint="Run sync_intent_metadata.", id="intents.W004")] if names else []


def _stored_problems() -> Iterator[checks.CheckMessage]:
    rows = list(store.stored_realms())
    realms = {row.name: store.realm_spec(row) for row in rows}
    for row in rows:
        for _field, problem in () if row.is_retired else realm_problems(realms[row.name]):
            yield _message(checks.Warning, f"The realm {row.name}", problem, "realms.W001")
    for stored in store.stored_resolvers().filter(is_retired=False):
        resolver = store.resolver_spec(stored)
        problems = list(resolver_problems(resolver, realms))
        for _field, problem in problems or effect_problems(resolver, realms, stored.generated):
            yield _message(checks.Warning, f"The resolver {resolver.name}", problem, "intents.W002")


def _message(level: Any, subject: str, problem: str, code: str) -> checks.CheckMessage:
    fault, _semicolon, repair = problem.partition("; ")
    return level(f"{subject}: {fault}.", hint=f"{repair[:1].upper()}{repair[1:]}." if repair else None, id=code)
