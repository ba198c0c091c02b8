from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import DatabaseError, connections, router
from django.db.models import Model

from intents.enums import Operator
from intents.introspection.names import admin_named
from intents.metadata.catalog import current_catalog
from realms.columns import naming_fields
from realms.lookup import indexes
from realms.lookup.indexes import State, WordIndex
from security.commands import UsherCommand

LARGE = 5000


class Command(UsherCommand):
    help = "Show the indexes that keep lookups in your large tables quick, and with --build, build them."

    def add_arguments(self, parser: CommandParser) -> None:
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--build", action="store_true", help="Build what is missing, without blocking writes.")
        action.add_argument("--check", action="store_true", help="Exit with 1 if anything is missing.")
        parser.add_argument(
            "--min-rows", type=int, default=LARGE, help="The size from which a table is large (default: %(default)s)."
        )
        parser.add_argument("--database", choices=tuple(connections), help="Default: where each model is written.")

    def handle(self, *args: Any, build: bool, check: bool, min_rows: int, database: str | None, **options: Any) -> None:
        searched: dict[str, set[tuple[WordIndex, ...]]] = defaultdict(set)
        for model, paths in _searched_columns():
            searched[database or router.db_for_write(model)].add(indexes.indexes_for(model, paths))
        lacking = 0
        for alias, groups in sorted(searched.items()):
            if connections[alias].vendor != "postgresql":
                self.stderr.write(f"{alias}: names are found only in PostgreSQL, unless their realm has a mapper.")
                continue
            try:
                needed = _needed(alias, groups, max(min_rows, 0))
                if build:
                    self._build(alias, needed)
                lacking += self._show(alias, needed)
            except DatabaseError as error:
                raise CommandError(f"{alias}: {error}") from error
        if lacking and check:
            raise CommandError("Lookups lack what is listed above. Run `index_host_tables --build`.")
        self.stdout.write("Run this again with --build." if lacking else "Nothing is missing.")

    def _build(self, database: str, needed: list[WordIndex]) -> None:
        if not indexes.has_functions(database):
            indexes.create_functions(database)
        if needed and not indexes.build(database, needed):
            raise CommandError(f"{database}: another build is running. One that was killed may still be finishing.")

    def _show(self, database: str, needed: list[WordIndex]) -> int:
        """List each index with its state, and count what is missing."""
        lacks_functions = not indexes.has_functions(database)
        if lacks_functions:
            self.stdout.write(f"{database}: Usher's SQL functions are missing, so no name is found here.")
        states = indexes.states(database, needed)
        for index, state in states.items():
            self.stdout.write(f"{database}: {index} is {state.name.lower()}")
            if state is State.MISSING:
                self.stdout.write(f"    {index.definition(database)};")
        return lacks_functions + sum(state is not State.READY for state in states.values())


def _searched_columns() -> Iterator[tuple[type[Model], tuple[str, ...]]]:
    """Those of the realms, and those in which a list looks for words that name nothing."""
    catalog = current_catalog()
    for realm in catalog.realms.values():
        if (model := realm.model_class) and not realm.description_mapper:
            yield model, (realm.value_field,) if realm.value_field else realm.description_fields or naming_fields(model)
    for resolver in catalog.resolvers.values():
        if resolver.program == "work_with" and (model_admin := admin_named(resolver.object_name)):
            for parameter in resolver.parameters:
                if Operator.CONTAINS in parameter.operators:
                    yield model_admin.model, (parameter.field_path,)


def _needed(database: str, groups: set[tuple[WordIndex, ...]], min_rows: int) -> list[WordIndex]:
    """Columns that are searched together are indexed together, if any of their tables is large."""
    tables = {index.table for group in groups for index in group}
    tables &= set(connections[database].introspection.table_names())  # A view can have no index.
    large = {table for table in tables if indexes.count_rows(database, table, min_rows) == min_rows}
    wanted = (group for group in groups if (own := {index.table for index in group}) & large and own <= tables)
    return sorted({index for group in wanted for index in group})
