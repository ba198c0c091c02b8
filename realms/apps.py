from importlib.util import find_spec

from django.apps import AppConfig
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext_lazy as _

# `security` finds out whether a host's package hides any of the others, but cannot speak when it is hidden itself.
_security = find_spec("security")
if _security and not (_security.submodule_search_locations and find_spec("security.revision")):
    raise ImproperlyConfigured("Usher has a package named 'security', and this project's hides it. Rename yours.")


class RealmsConfig(AppConfig):
    name = "realms"
    label = "usher_realms"
    verbose_name = _("Usher: realms")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from realms import checks  # noqa: F401
