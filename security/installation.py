"""Faults of installation that would break Django's start-up before any check could name them."""

from importlib.util import find_spec
from pathlib import Path

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured

APPS = ("security", "realms", "intents", "assistant")
"""Usher's packages, lowest first."""


def require_own_packages() -> None:
    home = Path(__file__).resolve().parents[1]
    for name in APPS:
        if spec := find_spec(name):
            found = Path(next(iter(spec.submodule_search_locations or ()), spec.origin or ""))
            if found.resolve() != home / name:
                raise ImproperlyConfigured(
                    f"Usher has a package named {name!r}, and {found} hides it. Rename yours: a project that uses "
                    f"Usher can have no top-level package or module named {', '.join(APPS)}."
                )


def require_admin() -> None:
    if not apps.is_installed("django.contrib.admin"):
        raise ImproperlyConfigured("Usher needs django.contrib.admin. Add 'django.contrib.admin' to INSTALLED_APPS.")
