from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from guardian.utils import get_group_obj_perms_model, get_user_obj_perms_model

from security.specs import ActivityType
from security.token_scopes import TokenScope

PERFORM_ACTIVITY = "usher_security.perform_activity"


class Activity(models.Model):
    """Something that a user may be allowed to do."""

    KEY = ("entity_name", "transaction_name", "standard_activity_type", "activity_name")

    entity_name = models.CharField(
        _("entity name"),
        max_length=255,
        blank=True,
        help_text=_("Any name. A model, as app_label.model, lends its permissions to the transaction."),
    )
    transaction_name = models.CharField(
        _("transaction name"), max_length=255, blank=True, help_text=_("The model, as app_label.model.")
    )
    standard_activity_type = models.CharField(
        _("standard activity type"), max_length=10, choices=ActivityType, default=ActivityType.NONE
    )
    activity_name = models.CharField(
        _("activity name"),
        max_length=255,
        blank=True,
        help_text=_("With a name, the activity must also be granted to a role or a user, under object permissions."),
    )

    class Meta:
        verbose_name = _("activity")
        verbose_name_plural = _("activities")
        ordering = ("entity_name", "standard_activity_type", "activity_name")
        permissions = (("perform_activity", "Can perform activity"),)
        constraints: ClassVar = [
            models.UniqueConstraint(
                fields=["entity_name", "transaction_name", "standard_activity_type", "activity_name"],
                name="usher_unique_activity",
            )
        ]

    def __str__(self) -> str:
        is_standard = self.standard_activity_type != ActivityType.NONE
        what = self.activity_name or (self.get_standard_activity_type_display() if is_standard else "")
        return ": ".join(filter(None, [self.entity_name or self.transaction_name, what]))


@receiver(post_delete, sender=Activity)
def _revoke_grants(instance: Activity, **kwargs: Any) -> None:
    # Guardian leaves a grant behind, and it would apply to the next row with this key.
    for grants in (get_user_obj_perms_model(), get_group_obj_perms_model()):
        grants._default_manager.filter(
            content_type=ContentType.objects.get_for_model(Activity), object_pk=instance.pk
        ).delete()


class FormerPermissions:
    """Version 0.1.0 gave the model permissions that no page asks for. A project may have guarded its own with them."""

    former_permissions = ("add", "change", "delete", "view")


class Role(FormerPermissions, Group):
    """A Django group, under the name that activities are granted to."""

    class Meta:
        proxy = True
        verbose_name = _("role")
        verbose_name_plural = _("roles")
        default_permissions = ()  # The group's decide.


class Revision(models.Model):
    """One row, whose token a trigger replaces whenever the metadata changes."""

    id = models.SmallIntegerField(primary_key=True)
    token = models.UUIDField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.token)


class ApiToken(models.Model):
    """Signs its user in to the API. Only a digest of the secret is kept."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="usher_api_tokens", verbose_name=_("user")
    )
    name = models.CharField(_("name"), max_length=100, help_text=_("What will use the token."))
    scope = models.CharField(
        _("scope"),
        max_length=10,
        choices=TokenScope,
        default=TokenScope.ALL,
        db_default=TokenScope.ALL,
        help_text=_("Let an agent read or propose, so that it can change nothing by itself."),
    )
    prefix = models.CharField(_("begins with"), max_length=16, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("issued"), default=timezone.now, editable=False)
    expires_at = models.DateTimeField(_("expires"), editable=False)
    revoked_at = models.DateTimeField(_("revoked"), null=True, editable=False)
    last_used_at = models.DateTimeField(_("last used"), null=True, editable=False)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")
        ordering = ("-created_at",)

    def __str__(self) -> str:
        return f"{self.name} ({self.prefix}…)"

    @property
    def is_valid(self) -> bool:
        return self.revoked_at is None and timezone.now() < self.expires_at


class Allowance(models.Model):
    """How much of her rate a user has spent, as the times at which it will all have come back."""

    user_key = models.TextField(primary_key=True)
    requests_full_at = models.DateTimeField()
    previews_full_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.user_key


class ModelSpending(models.Model):
    """The language model's tokens that a user spent, on the last day that she spent any."""

    user_key = models.TextField(primary_key=True)
    day = models.DateField()
    tokens = models.PositiveBigIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.user_key
