"""The column of vectors. Only the index needs pgvector, so a database without it holds the column as empty text."""

from contextlib import suppress
from typing import Any

from django.db import DatabaseError, transaction
from pgvector.django import VectorField

from security.errors import Code, UsherError
from security.operations import RunPostgreSQL

_IS_VECTOR = """
    SELECT atttypid <> 'text'::regtype FROM pg_attribute
    WHERE attrelid = to_regclass('usher_intents_phrase') AND attname = 'embedding'
"""
_CONVERT = (
    "CREATE EXTENSION IF NOT EXISTS vector",
    "ALTER TABLE usher_intents_phrase ALTER embedding TYPE vector USING embedding::vector",
)
REPAIR = "Install pgvector on the database server, and have a superuser run `CREATE EXTENSION vector` in this database."


class EmbeddingField(VectorField):
    """Created as text, which any database has. `use_pgvector` makes it a vector."""

    def db_type(self, connection: Any) -> str:
        return "text"


def lacks_pgvector(connection: Any) -> bool:
    """Whether the column exists, and is still text."""
    with connection.cursor() as cursor:
        cursor.execute(_IS_VECTOR)
        return cursor.fetchone() == (False,)


def use_pgvector(connection: Any) -> None:
    if connection.vendor != "postgresql":
        raise UsherError(Code.NOT_READY, f"The index needs PostgreSQL with pgvector, not {connection.display_name}.")
    if lacks_pgvector(connection):
        try:
            with transaction.atomic(connection.alias), connection.cursor() as cursor:
                for statement in _CONVERT:
                    cursor.execute(statement)
        except DatabaseError as error:
            cause = str(error).splitlines()[0]
            raise UsherError(Code.NOT_READY, f"The index needs pgvector: {cause}. {REPAIR}") from error


class TryPgvector(RunPostgreSQL):
    """Leaves the column as text where the extension is missing, or the role may not create it."""

    def __init__(self) -> None:
        # The host may use the extension too, so going back leaves it.
        super().__init__(_CONVERT, self.noop)

    def database_forwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        with suppress(DatabaseError), transaction.atomic(schema_editor.connection.alias):
            super().database_forwards(app_label, schema_editor, *states)
