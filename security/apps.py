from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from security.installation import require_admin, require_own_packages

require_own_packages()


class SecurityConfig(AppConfig):
    name = "security"
    label = "usher_security"
    verbose_name = _("Usher: security")
    default_auto_field = "django.db.models.BigAutoField"

    def import_models(self) -> None:
        require_admin()  # Before any app is ready, whatever their order.
        super().import_models()

    def ready(self) -> None:
        from security import checks, middleware, operations  # noqa: F401

        post_migrate.connect(operations.apply_without_migrations, sender=self)

        # A project's scopes, mappers and programs.
        autodiscover_modules("usher")
