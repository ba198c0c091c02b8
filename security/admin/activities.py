"""An activity's page, with the roles and users that it is granted to."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from guardian.shortcuts import (
    assign_perm,
    get_groups_with_perms,
    get_users_with_perms,
    remove_perm,
)

from security.admin.access import LinksToAccess, access_view, needs_of
from security.admin.base import holds, in_scope
from security.models import PERFORM_ACTIVITY, Activity
from security.permissions.access import Guard, security_of
from security.specs import find_model, model_of_permission

_PERFORM = [PERFORM_ACTIVITY.partition(".")[2]]


class Selector(FilteredSelectMultiple):
    """The admin's two boxes. With no wrapper around them, its script puts them before their label."""

    template_name = "usher/operator/selector.html"


class UsersField(forms.CharField):
    """Users by name, since a list of them all could be very long."""

    widget = forms.Textarea(attrs={"rows": 3})

    def __init__(self, queryset: QuerySet[Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.queryset = queryset

    def prepare_value(self, value: Any) -> str:
        return value if isinstance(value, str) else "\n".join(sorted(user.get_username() for user in value or ()))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return sorted(self.prepare_value(initial).split()) != sorted((data or "").split())

    def clean(self, value: Any) -> list[Any]:
        names = {line.strip() for line in super().clean(value).splitlines()} - {""}
        users = list(self.queryset.filter(**{f"{self.queryset.model.USERNAME_FIELD}__in": names}))
        if unknown := names - {user.get_username() for user in users}:
            raise ValidationError(_("There is no user named %(name)s."), params={"name": min(unknown)})
        return users


class ActivityForm(forms.ModelForm):
    class Meta:
        help_texts = {"activity_name": _("With a name, the activity must also be granted to a role or a user.")}

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        security = security_of(Activity(**{name: self.cleaned_data[name] for name in Activity.KEY}))
        if not security.has_activity:
            raise ValidationError(_("Give an entity name, a transaction name or an activity name."))
        if "." in security.transaction_name and not find_model(security.transaction_name):
            self.add_error("transaction_name", _("There is no such model. Name one as app_label.model."))
        elif security.standard_permission and not model_of_permission(security.standard_permission):
            self.add_error("standard_activity_type", _("The model has no permission for this type of activity."))


def regrant(before: Iterable[tuple[Any, Activity]], after: Iterable[tuple[Any, Activity]]) -> None:
    """Each pair is a role or a user, and an activity. A grant that was not on the form is left alone."""
    old, new = set(before), set(after)
    for grantee, activity in old - new:
        remove_perm(PERFORM_ACTIVITY, grantee, activity)
    for grantee, activity in new - old:
        assign_perm(PERFORM_ACTIVITY, grantee, activity)


@admin.register(Activity)
class ActivityAdmin(LinksToAccess):
    form = ActivityForm
    list_display = ("__str__", "transaction_name", "standard_activity_type", "needs")
    list_filter = ("standard_activity_type",)
    search_fields = ("entity_name", "transaction_name", "activity_name")

    @admin.display(description=_("needs"))
    def needs(self, activity: Activity) -> str:
        return needs_of(Guard(security_of(activity), activity))

    def _grant_fields(self, request: HttpRequest, activity: Activity | None) -> dict[str, forms.Field]:
        """Granting takes the permission that Django itself asks for: to change the group, or the user."""
        if activity and not self.has_change_permission(request, activity):
            return {}
        fields: dict[str, forms.Field] = {}
        if holds(request, Group, "change"):
            roles = in_scope(request, Group)
            granted: Any = get_groups_with_perms(activity, only_with_perms_in=_PERFORM) if activity else []
            fields["roles"] = forms.ModelMultipleChoiceField(
                roles.order_by("name"),
                label=_("Roles"),
                initial=list(roles.filter(pk__in=granted)),
                required=False,
                widget=Selector(_("roles"), is_stacked=False),
            )
        if holds(request, get_user_model(), "change"):
            users = in_scope(request, get_user_model())
            granted = (
                get_users_with_perms(activity, with_group_users=False, only_with_perms_in=_PERFORM) if activity else []
            )
            fields["users"] = UsersField(
                users,
                label=_("Users"),
                initial=list(users.filter(pk__in=granted)),
                required=False,
                help_text=_("One username a line."),
            )
        return fields

    def get_fieldsets(self, request: HttpRequest, obj: Activity | None = None) -> Any:
        fieldsets: list[Any] = [(None, {"fields": Activity.KEY})]
        if names := list(self._grant_fields(request, obj)):
            description = _(
                "An activity with a name, or with no model behind it, is granted here. "
                "A model's own permission is granted on the role's page."
            )
            fieldsets.append((_("Granted to"), {"fields": names, "description": description}))
        return fieldsets

    def get_form(self, request: HttpRequest, obj: Activity | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = type(self.form.__name__, (self.form,), self._grant_fields(request, obj))
        return super().get_form(request, obj, change, **{"form": form, **kwargs})

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        for name in form.fields.keys() & {"roles", "users"}:
            regrant(*([(who, form.instance) for who in them] for them in (form[name].initial, form.cleaned_data[name])))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(partial(access_view, self))
        return [path("access/", view, name="usher_security_activity_access"), *super().get_urls()]
