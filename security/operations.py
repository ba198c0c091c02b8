"""Migration operations that only PostgreSQL gets, so that a host's own tests can run on any database."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.apps import apps
from django.contrib.postgres.operations import CreateExtension
from django.db import connections, migrations
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState

from security.installation import APPS


class RunPostgreSQL(migrations.RunSQL):
    """Adds what no model declares, such as a function or a trigger. Other databases go without."""

    def database_forwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        if schema_editor.connection.vendor == "postgresql":
            super().database_forwards(app_label, schema_editor, *states)

    def database_backwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        if schema_editor.connection.vendor == "postgresql":
            super().database_backwards(app_label, schema_editor, *states)


def apply_without_migrations(using: str, **kwargs: Any) -> None:
    """Tests that turn migrations off make the tables from the models. This adds the rest, after `migrate`."""
    connection = connections[using]
    if connection.vendor != "postgresql" or MigrationLoader.migrations_module("usher_security")[0]:
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT to_regproc('usher_revise') IS NULL AND to_regclass('usher_security_revision') > 0")
        if not cursor.fetchone()[0]:
            return
    with connection.schema_editor() as editor:
        for app in filter(apps.is_installed, APPS):
            for operation in _operations(app):
                operation.database_forwards(f"usher_{app}", editor, ProjectState(), ProjectState())


def _operations(app: str) -> Iterator[Operation]:
    package = import_module(f"{app}.migrations")
    for name in sorted(module.name for module in pkgutil.iter_modules(package.__path__)):
        operations = import_module(f"{package.__name__}.{name}").Migration.operations
        yield from (operation for operation in operations if isinstance(operation, RunPostgreSQL | CreateExtension))
