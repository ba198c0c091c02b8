from importlib import import_module

from django.db import migrations

from security.operations import RunPostgreSQL

# pg_restore empties the search path. It brings a revision of its own, which a row inserted here would collide with.
REVISE = """
CREATE OR REPLACE FUNCTION usher_revise() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF to_regclass('usher_security_revision') IS NULL THEN
        EXECUTE 'UPDATE ' || quote_ident(TG_TABLE_SCHEMA) || '.usher_security_revision SET token = gen_random_uuid()';
    ELSE
        INSERT INTO usher_security_revision (id, token) VALUES (1, gen_random_uuid())
        ON CONFLICT (id) DO UPDATE SET token = excluded.token;
    END IF;
    RETURN NULL;
END $$
"""
FORMER = import_module("security.migrations.0001_initial").REVISE.replace("CREATE", "CREATE OR REPLACE")


class Migration(migrations.Migration):
    dependencies = [("usher_security", "0003_allowance")]

    operations = [RunPostgreSQL([REVISE], [FORMER])]
