import pytest
from django.core.management import CommandError
from django.db import connection, connections

from realms.extensions import RequireExtension
from security.checks import check_deployed_database, check_installation


def test_another_database_is_named_with_the_repair(monkeypatch):
    assert check_installation() == []
    monkeypatch.setattr(connections["default"], "vendor", "sqlite")

    (warning,), (error,) = check_installation(), check_deployed_database()

    assert (warning.id, warning.is_serious()) == ("security.W002", False)
    assert (error.id, "postgresql" in error.hint) == ("security.E003", True)


def test_guardians_backend_is_asked_for(settings):
    settings.AUTHENTICATION_BACKENDS = settings.AUTHENTICATION_BACKENDS[:1]
    assert [warning.id for warning in check_installation()] == ["security.W001"]


def test_a_missing_extension_is_named_with_the_repair(db):
    with pytest.raises(CommandError, match="run `CREATE EXTENSION absent`"), connection.schema_editor() as editor:
        RequireExtension("absent").database_forwards("usher_realms", editor, None, None)
