"""The "Granted to" part of an activity's form."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from security.admin.access import needs_of
from security.admin.base import holds, in_scope
from security.models import Activity
from security.page_requests import page_request
from security.permissions.access import Guard
from security.permissions.holders import Holders, permissions_named
from security.scopes import find_admin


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


def grant_fields(request: HttpRequest, activity: Activity | None) -> dict[str, forms.Field]:
    """Granting takes the permission that Django itself asks for: to change the group, or the user."""

    def granted(holders: QuerySet[Any]) -> list[Any]:
        return list(Holders(activity).granted(holders)) if activity else []

    fields: dict[str, forms.Field] = {}
    if holds(request, Group, "change"):
        roles = in_scope(request, Group).order_by("name")
        fields["roles"] = forms.ModelMultipleChoiceField(
            roles, label=_("Roles"), initial=granted(roles), required=False, widget=Selector(_("roles"), False)
        )
    if holds(request, get_user_model(), "change"):
        users = in_scope(request, get_user_model())
        fields["users"] = UsersField(
            users, label=_("Users"), initial=granted(users), required=False, help_text=_("One username a line.")
        )
    return fields


def changes(form: Any) -> Iterator[tuple[str, Any, bool]]:
    """Each role or user that the form adds or removes, after its field's name and before whether it is added."""
    for name in sorted(form.cleaned_data.keys() & {"roles", "users"}):
        before, after = set(form[name].initial), set(form.cleaned_data[name])
        yield from ((name, holder, holder in after) for holder in before ^ after)


def refusal(request: HttpRequest, holders: Holders, holder: Any, *, is_added: bool) -> str | None:
    """Why this change of a grant is not made."""
    names = {"name": _name_of(holder), "permission": holders.permission, "wider": ", ".join(holders.wider)}
    if holders.permission and not permissions_named(holders.permission).exists():
        return _("The permission %(permission)s does not exist yet. Run migrate.") % names
    if not is_added and holders.with_wider(type(holder)._base_manager.filter(pk=holder.pk)).exists():
        return _("“%(name)s” would keep access through %(wider)s. Revoke that first.") % names
    if holders.permission and not isinstance(holder, Group) and not _may_set(request, holder, holders.permission):
        return _("The page of %(name)s does not let you change the permission %(permission)s.") % names
    return None


def shortfall(holders: Holders, holder: Any, *, is_added: bool) -> str | None:
    """How access differs from what a saved change of a grant suggests."""
    if holders.reaches(holder) == is_added:
        return None
    names = {"name": _name_of(holder), "needs": needs_of(Guard(holders.security, holders.activity))}
    if is_added:
        return _("“%(name)s” has no access yet: that needs %(needs)s, and a user who is active.") % names
    return _("“%(name)s” still has access: as a superuser, through a role, or through another grant.") % names


def _name_of(holder: Any) -> str:
    return str(holder.name if isinstance(holder, Group) else holder.get_username())


def _may_set(request: HttpRequest, user: Any, permission: str) -> bool:
    """Many projects let staff edit users, but not their permissions."""
    if not (user_admin := find_admin(get_user_model())):
        return bool(getattr(request.user, "is_superuser", False))
    asking = page_request(request, user_admin, "change", user.pk)
    if not user_admin.has_change_permission(asking, user):
        return False
    field: Any = user_admin.get_form(asking, user, change=True)(instance=user).fields.get("user_permissions")
    return bool(field and not field.disabled and field.queryset.filter(pk__in=permissions_named(permission)).exists())
