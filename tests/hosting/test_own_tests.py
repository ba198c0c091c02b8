"""A host's own tests pass however it runs them, and a host that cannot start is told why."""

import secrets

from intents.index.encoders import encoder_for
from intents.metadata.specs import ProfileSpec

WITHOUT_PGVECTOR = ["-m", "django", "test", "--noinput", "bakery.tests.Unchanged", "bakery.tests.WithoutPgvector"]


def test_on_sqlite(bakery):
    bakery(*WITHOUT_PGVECTOR)


def test_as_a_role_that_is_no_superuser(bakery, server):
    with server.making("ROLE", "CREATEDB") as role:
        bakery(*WITHOUT_PGVECTOR, DATABASE_URL=server.url(role), DATABASE_ROLE=role)


def test_with_no_migrations_and_no_network(bakery, server):
    encoder_for(ProfileSpec())  # The one download, if this machine needs it.
    command = "-m pytest -o addopts= -p pytest_django.plugin -p no:cacheprovider --noconftest --import-mode=importlib"
    said = bakery(
        *command.split(),
        *["--nomigrations", "bakery/tests.py", "-k", "not WithoutPgvector"],
        DATABASE_URL=server.url(f"usher_{secrets.token_hex(4)}"),
        PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
    )
    assert "2 passed" in said


def test_a_package_with_one_of_ushers_names_or_a_missing_admin_is_named(bakery, tmp_path):
    for name in ("security", "realms"):
        (tmp_path / name / name).mkdir(parents=True)
        (tmp_path / name / name / "__init__.py").touch()
        said = bakery("-c", "import django; django.setup()", cwd=tmp_path / name, fails=True)
        assert f"ImproperlyConfigured: Usher has a package named {name!r}" in said
    said = bakery("-c", "import django; django.setup()", WITHOUT_APP="django.contrib.admin", fails=True)
    assert "ImproperlyConfigured: Usher needs django.contrib.admin" in said
