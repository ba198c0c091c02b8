from typing import Any

from django.apps import apps
from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.db import connections, router
from django.utils.module_loading import import_string

from security.conf import options
from security.models import Activity

GUARDIAN_BACKEND = "guardian.backends.ObjectPermissionBackend"


@checks.register()
def check_settings(**kwargs: Any) -> list[checks.CheckMessage]:
    try:
        for path in filter(None, (options().tenant_key, options().request_factory)):
            import_string(path)
    except (ImproperlyConfigured, ImportError) as error:
        return [checks.Error(str(error), hint="Correct the USHER setting.", id="security.E001")]
    return []


@checks.register()
def check_installation(**kwargs: Any) -> list[checks.CheckMessage]:
    problems: list[checks.CheckMessage] = [
        checks.Error(f"Usher needs {app}.", hint=f"Add {app!r} to INSTALLED_APPS.", id="security.E002")
        for app in ("django.contrib.postgres", "guardian")
        if not apps.is_installed(app)
    ]
    # A warning, because an error would stop a host's own tests on SQLite.
    problems += _other_database(checks.Warning, "security.W002")
    if GUARDIAN_BACKEND not in settings.AUTHENTICATION_BACKENDS:
        problems.append(
            checks.Warning(
                "Usher honours per-object grants, but this project's own pages will not see them.",
                hint=f"Add {GUARDIAN_BACKEND!r} to AUTHENTICATION_BACKENDS.",
                id="security.W001",
            )
        )
    return problems


@checks.register(deploy=True)
def check_deployed_database(**kwargs: Any) -> list[checks.CheckMessage]:
    return _other_database(checks.Error, "security.E003")


def _other_database(level: Any, code: str) -> list[checks.CheckMessage]:
    connection = connections[router.db_for_write(Activity)]
    if connection.vendor == "postgresql":
        return []
    message = f"Usher needs PostgreSQL, and the database {connection.alias!r} is {connection.display_name}."
    hint = "To resolve sentences, set its ENGINE to 'django.db.backends.postgresql', on a server that has pgvector."
    return [level(message, hint=hint, id=code)]
