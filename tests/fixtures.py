"""The two hosts with their metadata and index, and a GraphQL client."""

import os
from contextlib import contextmanager
from unittest import mock
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import DateField, F
from django.test import Client, override_settings
from django.utils import timezone

from assistant.functions import declarations
from demo.seed import seed
from tests.shop import seed as shop_seed

SHOP_URLS = "tests.shop.urls"
_TODAY = timezone.localdate()
_EMPTY_COPY = 21  # The header and trailer of COPY's binary format.


def _tables():
    return [name for name in connection.introspection.table_names() if name != "django_migrations"]


def _reset_sequences(cursor):
    cursor.execute("".join(connection.ops.sequence_reset_sql(no_style(), apps.get_models())))


def _snapshot(build):
    """Building a host takes seconds and copying it back milliseconds, in a test with real commits too."""
    snapshot = {}
    with transaction.atomic(), connection.cursor() as cursor:
        _reset_sequences(cursor)  # Its keys do not depend on which tests ran before.
        build()
        for table in _tables():
            with cursor.copy(f"COPY {table} TO STDOUT (FORMAT binary)") as copy:
                snapshot[table] = b"".join(copy)
        transaction.set_rollback(True)
    return snapshot


@contextmanager
def _without_triggers():
    """Foreign keys were checked once. The revision stays too, so that the catalog built by one test serves the next."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        yield cursor
        cursor.execute("SET LOCAL session_replication_role = DEFAULT")


def _restore(snapshot):
    filled = {table: rows for table, rows in snapshot.items() if len(rows) > _EMPTY_COPY}
    hosts = [table for table in filled if table.startswith(("school_", "shop_"))]
    with _without_triggers() as cursor:
        # Autovacuum only sees these empty, and a join that is planned for no rows can take minutes. This resets that.
        cursor.execute(f"TRUNCATE {', '.join(hosts)} CASCADE")
        cursor.execute("".join(f"DELETE FROM {table};" for table in snapshot))
        for table, rows in filled.items():
            with cursor.copy(f"COPY {table} FROM STDIN (FORMAT binary)") as copy:
                copy.write(rows)
        _reset_sequences(cursor)
    ContentType.objects.clear_cache()


@pytest.fixture(scope="session")
def _school_snapshot(django_db_setup, django_db_blocker):
    def build():
        with mock.patch.object(timezone, "localdate", return_value=_TODAY):
            seed()
        call_command("generate_intent_metadata", "--all", verbosity=0)
        call_command("reindex_resolvers", verbosity=0)

    with django_db_blocker.unblock():
        return _snapshot(build)


@pytest.fixture(scope="session")
def school_on(_school_snapshot, django_db_blocker):
    """Opens a transaction with the school as it is seeded on a given day, for the tests of a module to share."""

    @contextmanager
    def school(day):
        with django_db_blocker.unblock(), transaction.atomic():
            _restore(_school_snapshot)
            with _without_triggers() as cursor:
                for model in apps.get_app_config("school").get_models():
                    dates = [field.name for field in model._meta.fields if isinstance(field, DateField)]
                    model.objects.update(**{name: F(name) + (day - _TODAY) for name in dates})
                    cursor.execute(f"ANALYZE {model._meta.db_table}")
            yield
            transaction.set_rollback(True)
        ContentType.objects.clear_cache()

    return school


@pytest.fixture
def indexed_school(_school_snapshot, db):
    """The seeded demo, generated and indexed. It replaces all rows, so ask for it before other fixtures."""
    _restore(_school_snapshot)
    yield
    ContentType.objects.clear_cache()


def _no_functions():
    """The school's need the school's admin, which the shop does not serve."""
    return mock.patch.dict(declarations, clear=True)


@pytest.fixture(scope="session")
def _shop_snapshot(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), override_settings(ROOT_URLCONF=SHOP_URLS), _no_functions():
        return _snapshot(shop_seed.build)


@pytest.fixture
def shop(_shop_snapshot, db, settings):
    """The shop in place of the school: its URLconf, rows, metadata and index."""
    settings.ROOT_URLCONF = SHOP_URLS
    _restore(_shop_snapshot)
    with _no_functions():
        yield
    ContentType.objects.clear_cache()


@pytest.fixture
def database_env(db):
    """The environment of a process that is to use the test's database."""
    address = connection.get_connection_params()
    query = urlencode({key: address[key] for key in ("host", "port", "user", "password") if address.get(key)})
    return {**os.environ, "DATABASE_URL": f"postgresql:///{connection.settings_dict['NAME']}?{query}"}


class Api(Client):
    def run(self, query, **variables):
        """The whole response, errors included."""
        body = {"query": query, "variables": variables}
        return self.post("/usher/graphql/", body, content_type="application/json").json()


@pytest.fixture
def api(db):
    """`api("richard")` is a client signed in as that user."""

    def sign_in(user):
        client = Api()
        client.force_login(User.objects.get(username=user) if isinstance(user, str) else user)
        return client

    return sign_in
