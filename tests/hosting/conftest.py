import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import psycopg
import pytest
from django.db import connection

HERE = Path(__file__).parent


class Server:
    """The tests' PostgreSQL, for databases and roles beside the tests' own."""

    def __init__(self):
        given = connection.get_connection_params()
        self.address = {key: given[key] for key in ("host", "port", "user", "password") if given.get(key)}

    def url(self, name):
        return f"postgresql:///{name}?{urlencode(self.address)}"

    def connect(self, name="postgres"):
        return psycopg.connect(dbname=name, autocommit=True, **self.address)

    @contextmanager
    def making(self, kind, options=""):
        name = f"test_usher_{secrets.token_hex(4)}"
        with self.connect() as server:
            server.execute(f"CREATE {kind} {name} {options}")
            try:
                yield name
            finally:
                server.execute(f"DROP {kind} {name}")


@pytest.fixture
def server(db):
    return Server()


@pytest.fixture
def bakery(request):
    """Runs Python as the bakery, with these variables added to its environment."""

    def run(*arguments, cwd=HERE, fails=False, **variables):
        inherited = {name: value for name, value in os.environ.items() if not name.endswith("_DISABLE_TELEMETRY")}
        env = {
            **inherited,
            "PYTHONPATH": os.pathsep.join([str(request.config.rootpath), str(HERE)]),
            "DJANGO_SETTINGS_MODULE": "bakery.settings",
            "DATABASE_URL": "sqlite://:memory:",
            **variables,
        }
        done = subprocess.run([sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stderr if fails else done.stdout

    return run
