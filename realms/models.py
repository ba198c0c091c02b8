from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from realms.specs import Feedback
from security.models import FormerPermissions


class Generated(models.Model):
    """Metadata that may have come from the project's code."""

    generated = models.JSONField(null=True, editable=False)
    """What generation last produced. A field that differs from it was edited by someone, and is kept."""
    is_retired = models.BooleanField(
        _("retired"), default=False, editable=False, help_text=_("What it was generated from has left the code.")
    )

    class Meta:
        abstract = True


class Realm(Generated):
    """The values that a parameter can take."""

    name = models.CharField(_("name"), max_length=255, unique=True)
    instructions: Any = models.JSONField(
        _("instructions"), default=str, blank=True, help_text=_("Explains the values to a language model.")
    )
    feedback = models.CharField(
        _("feedback"),
        max_length=30,
        choices=Feedback,
        default=Feedback.MAPPED_DESCRIPTION,
        help_text=_("What users are shown. With their own words, the stored description appears nowhere."),
    )
    model = models.CharField(
        _("model"), max_length=255, blank=True, help_text=_("For a related table: its model, as app_label.model.")
    )
    description_fields = models.JSONField(
        _("description fields"), default=list, blank=True, help_text=_("The columns that name a row.")
    )
    description_mapper = models.CharField(
        _("description mapper"),
        max_length=255,
        blank=True,
        help_text=_("A registered mapper. Left empty, the description fields are searched."),
    )
    value_field = models.CharField(
        _("value field"),
        max_length=255,
        blank=True,
        help_text=_("Makes the values those of this column, rather than the rows' keys."),
    )

    class Meta:
        verbose_name = _("realm")
        verbose_name_plural = _("realms")
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name


class KnownValue(FormerPermissions, models.Model):
    realm = models.ForeignKey(Realm, models.CASCADE, related_name="known_values", verbose_name=_("realm"))
    value = models.JSONField(_("value"))
    description = models.JSONField(_("description"))
    synonyms = models.JSONField(_("synonyms"), default=list, blank=True)

    class Meta:
        verbose_name = _("known value")
        verbose_name_plural = _("known values")
        ordering = ("id",)
        default_permissions = ()  # Its realm's decide.

    def __str__(self) -> str:
        return str(self.value)
