from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class IntentsConfig(AppConfig):
    name = "intents"
    label = "usher_intents"
    verbose_name = _("Usher: intents")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from intents import checks, log  # noqa: F401
        from intents.programs import entity_manager, url, web_panel, work_with  # noqa: F401
        from intents.vocabulary import checks as vocabulary_checks  # noqa: F401
