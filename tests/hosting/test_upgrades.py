"""What version 0.1.0 stored and made public keeps working. It wrote the files in `released/`, so never edit them."""

import gzip
from pathlib import Path

import pytest
import yaml
from django.db import connection
from graphql import build_schema, find_breaking_changes

from assistant.schema import schema
from tests.hosting.surface import public_surface

RELEASED = Path(__file__).parent / "released"

DEFINITIONS = r"""
    WITH tables AS (SELECT oid, relname, relpersistence FROM pg_class WHERE relname LIKE 'usher\_%' AND relkind = 'r')
    SELECT concat_ws(' ', relname, relpersistence, attname, format_type(atttypid, atttypmod), attnotnull)
        FROM tables JOIN pg_attribute ON attrelid = oid WHERE attnum > 0 AND NOT attisdropped
    UNION SELECT pg_get_indexdef(indexrelid) FROM tables JOIN pg_index ON indrelid = oid
    UNION SELECT concat(conname, contype, conkey) FROM tables JOIN pg_constraint ON conrelid = tables.oid
        WHERE contype <> 'n'
    UNION SELECT pg_get_triggerdef(t.oid) FROM tables JOIN pg_trigger t ON tgrelid = tables.oid WHERE NOT tgisinternal
    UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE proname LIKE 'usher\_%'
"""
TABLES = r"SELECT tablename FROM pg_tables WHERE tablename LIKE 'usher\_%' AND tablename NOT LIKE '%\_revision'"


def rows_of(database):
    tables = [name for (name,) in database.execute(TABLES)]
    return {name: [row for (row,) in database.execute(f"SELECT to_jsonb(t) FROM {name} t")] for name in tables}


def holds(new, old):
    """Whether `new` has all that `old` had. It may have more keys, and more items."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return all(any(holds(candidate, item) for candidate in new) for item in old)
    return new == old


def test_a_released_database_and_manifest_open_whole(bakery, server):
    with server.making("DATABASE") as name, server.connect(name) as database, connection.cursor() as fresh:
        database.execute(gzip.decompress((RELEASED / "bakery.sql.gz").read_bytes()))
        database.execute("RESET ALL")
        before = rows_of(database)

        bakery("-m", "django", "migrate", DATABASE_URL=server.url(name))

        after = rows_of(database)
        assert [table for table, rows in before.items() if not (rows and holds(after[table], rows))] == []
        assert set(database.execute(DEFINITIONS)) == set(fresh.execute(DEFINITIONS))
        manifest = RELEASED / "manifest.yaml"
        dumped = bakery("-m", "bakery.upgraded", manifest, DATABASE_URL=server.url(name))
        assert holds(yaml.safe_load(dumped), yaml.safe_load(manifest.read_bytes()))


def test_the_graphql_schema_has_no_breaking_change():
    released = build_schema((RELEASED / "schema.graphql").read_text())
    assert find_breaking_changes(released, build_schema(str(schema))) == []


@pytest.mark.urls("config.urls")
def test_public_names_settings_commands_and_routes_remain():
    released = (RELEASED / "surface.txt").read_text().splitlines()
    current = set(public_surface())
    assert [line for line in released if line not in current] == []
