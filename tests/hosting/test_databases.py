"""Databases that are set up or restored in another way than the tests' own."""

import pytest
from django.db import connection, connections

from intents.checks import check_pgvector
from realms.checks import check_locale
from security.models import Activity, Revision


@pytest.mark.parametrize("encoding", ["UTF8", "SQL_ASCII"])
def test_the_c_locale_is_warned_of(encoding, server):
    assert check_locale(["default"]) == check_pgvector(["default"]) == []
    usual = connections["default"]
    with server.making("DATABASE", f"TEMPLATE template0 ENCODING '{encoding}' LOCALE 'C'") as name:
        connections["default"] = other = usual.copy()
        other.settings_dict["NAME"] = name
        try:
            (warning,) = check_locale(["default"])
        finally:
            other.close()
            connections["default"] = usual
    assert (warning.id, "locale C" in warning.msg) == ("realms.W002", True)


def test_rows_are_restored_with_no_search_path_as_pg_restore_does(db):
    Activity.objects.create(entity_name="Oven")
    token, dump = Revision.objects.get().token, {}
    with connection.cursor() as cursor:

        def restore(table):
            with cursor.copy(f"COPY public.{table} FROM STDIN") as copy:
                copy.write(dump[table])

        for table in ("usher_security_activity", "usher_security_revision"):
            with cursor.copy(f"COPY {table} TO STDOUT") as copy:
                dump[table] = b"".join(copy)
        cursor.execute("TRUNCATE usher_security_activity, usher_security_revision CASCADE; SET LOCAL search_path = ''")
        for table in dump:
            restore(table)
        assert cursor.execute("SELECT token FROM public.usher_security_revision").fetchone() == (token,)

        cursor.execute("DELETE FROM public.usher_security_activity")
        restore("usher_security_activity")
        assert cursor.execute("SELECT token FROM public.usher_security_revision").fetchone() != (token,)
