"""An activity as plain, validated data."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from django.apps import apps
from django.contrib.auth import get_permission_codename
from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

OptionalName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=255, pattern=r"^\P{Cc}*$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=255, pattern=r"^\P{Cc}*$")]


class Spec(BaseModel):
    """Metadata outside the database: what manifests hold, generation produces and requests read."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {name: value for name, value in data.items() if value is not None or name not in cls.model_fields}

    @classmethod
    def columns_of(cls, row: models.Model, **others: Any) -> dict[str, Any]:
        """Its fields, not yet validated, from the row's columns of the same names or else from `others`."""
        return {name: others[name] if name in others else getattr(row, name) for name in cls.model_fields}


class ActivityType(models.TextChoices):
    INSERT = "insert", _("insert")
    UPDATE = "update", _("update")
    DELETE = "delete", _("delete")
    DISPLAY = "display", _("display")
    LIST = "list", _("list")
    NONE = "none", _("none")


ACTIONS = {
    ActivityType.INSERT: "add",
    ActivityType.UPDATE: "change",
    ActivityType.DELETE: "delete",
    ActivityType.DISPLAY: "view",
    ActivityType.LIST: "view",
}


def find_model(label: str) -> type[models.Model] | None:
    try:
        return apps.get_model(label)
    except (LookupError, ValueError):
        return None


def permission_name(model: type[models.Model], action: str) -> str:
    return f"{model._meta.app_label}.{get_permission_codename(action, model._meta)}"


def model_of_permission(permission: str) -> type[models.Model] | None:
    """The model that declares `app_label.codename`, found without a query."""
    app_label, _dot, codename = permission.partition(".")
    for model in apps.all_models.get(app_label, {}).values():
        actions = (*model._meta.default_permissions, *getattr(model, "former_permissions", ()))
        standard = (get_permission_codename(action, model._meta) for action in actions)
        if codename in (*standard, *(name for name, _title in model._meta.permissions)):
            return model
    return None


class SecuritySpec(Spec):
    """What a caller needs: an activity, a Django permission, or only to be signed in. Nothing means no access."""

    access: Literal["authenticated"] | None = None
    entity_name: OptionalName = ""
    transaction_name: OptionalName = ""
    standard_activity_type: ActivityType = ActivityType.NONE
    activity_name: OptionalName = ""
    permission: OptionalName = ""

    @model_validator(mode="after")
    def _open_or_guarded(self) -> Self:
        if self.access and (self.has_activity or self.permission):
            raise ValueError("give either `access` or an activity, not both")
        return self

    @cached_property
    def has_activity(self) -> bool:
        return bool(self.entity_name or self.transaction_name or self.activity_name)

    @property
    def activity_key(self) -> tuple[str, str, str, str]:
        return self.entity_name, self.transaction_name, self.standard_activity_type.value, self.activity_name

    @cached_property
    def model(self) -> type[models.Model] | None:
        """Whose permissions answer the standard activity. Transactions share them by naming it as their entity."""
        return find_model(self.entity_name) or find_model(self.transaction_name)

    @cached_property
    def standard_permission(self) -> str | None:
        model, action = self.model, ACTIONS.get(self.standard_activity_type)
        return permission_name(model, action) if model and action else None

    @cached_property
    def needs_grant(self) -> bool:
        """Whether the activity is granted on its own row, since no model's permission covers all of it."""
        return self.has_activity and bool(self.activity_name or not self.standard_permission)
