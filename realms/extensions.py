"""Creates a PostgreSQL extension in a migration, or says how to get it."""

from typing import Any

from django.contrib.postgres.operations import CreateExtension
from django.core.management.base import CommandError
from django.db import NotSupportedError, OperationalError, ProgrammingError


class RequireExtension(CreateExtension):
    def database_forwards(self, *args: Any, **kwargs: Any) -> None:
        try:
            super().database_forwards(*args, **kwargs)
        except (NotSupportedError, OperationalError, ProgrammingError) as error:
            raise CommandError(
                f"Usher needs the PostgreSQL extension {self.name}: {str(error).splitlines()[0]}. Install "
                "the contrib modules on the database server, have a superuser run "
                f"`CREATE EXTENSION {self.name}` in this database, and migrate again."
            ) from error

    def database_backwards(self, *args: Any, **kwargs: Any) -> None:
        """The host may use the extension too, so it stays."""
