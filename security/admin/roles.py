"""A role's page: its permissions, and the activities that are granted to it."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from guardian.shortcuts import get_objects_for_group

from security.admin.access import LinksToAccess
from security.admin.base import holds, in_scope
from security.admin.grants import Selector, shortfall
from security.models import PERFORM_ACTIVITY, Activity, FormerPermissions, Role
from security.permissions.access import security_of
from security.permissions.holders import Holders


class RoleForm(forms.ModelForm):
    activities = forms.ModelMultipleChoiceField(
        Activity.objects.none(),
        label=_("Activities"),
        required=False,
        widget=Selector(_("activities"), is_stacked=False),
        help_text=_("Those with a name, or with no model behind them. The others follow from the permissions above."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        grantable = Activity.objects.filter(pk__in=[a.pk for a in Activity.objects.all() if security_of(a).needs_grant])
        field: Any = self.fields["activities"]
        field.queryset, field.initial = grantable, list(_granted(self.instance, grantable))


def _granted(role: Group, activities: QuerySet[Activity]) -> QuerySet[Activity]:
    if role.pk is None:
        return activities.none()
    return get_objects_for_group(role, PERFORM_ACTIVITY, activities, accept_global_perms=False)


def _unused_permissions() -> QuerySet[Permission]:
    """An upgraded database still has them. One that a role holds is offered, or saving the role would take it away."""
    models = [model for model in apps.get_models() if issubclass(model, FormerPermissions)]
    types = ContentType.objects.get_for_models(*models, for_concrete_models=False)
    return Permission.objects.filter(content_type__in=types.values(), group=None)


@admin.register(Role)
class RoleAdmin(LinksToAccess, GroupAdmin):
    """A role is a group, so the group's permissions decide."""

    form = RoleForm

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(pk__in=in_scope(request, Group).values("pk"))

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest | None = None, **kwargs: Any) -> Any:
        if db_field.name == "permissions":
            kwargs["queryset"] = Permission.objects.exclude(pk__in=_unused_permissions())
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        is_read_only = obj and not self.has_change_permission(request, obj)
        return ("name", "permissions", "granted_activities" if is_read_only else "activities")

    @admin.display(description=_("activities"))
    def granted_activities(self, role: Group) -> str:
        return ", ".join(map(str, _granted(role, Activity.objects.all()))) or self.get_empty_value_display()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        before, after = set(form["activities"].initial), set(form.cleaned_data["activities"])
        for activity in before ^ after:
            holders, is_added = Holders(activity), activity in after
            (holders.give if is_added else holders.take)(form.instance)
            if warning := shortfall(holders, form.instance, is_added=is_added):
                self.message_user(request, f"{activity}: {warning}", messages.WARNING)

    def stored_state(self, request: HttpRequest, obj: Group) -> list[Any]:
        held = (obj.permissions.all(), _granted(obj, Activity.objects.all()))
        return [*super().stored_state(request, obj), *(sorted(rows.values_list("pk", flat=True)) for rows in held)]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return holds(request, Group, "view", "change")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return holds(request, Group, "add") and holds(request, Group, "change")

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return holds(request, Group, "change")

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return holds(request, Group, "delete")
