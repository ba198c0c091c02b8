"""An activity's page, with the roles and users that it is granted to, and those who have access."""

from functools import partial
from itertools import islice
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from security.admin import grants
from security.admin.access import LinksToAccess, access_view, needs_of
from security.admin.base import holds, in_scope
from security.models import Activity
from security.permissions.access import Guard, guards, security_of
from security.permissions.holders import Holders
from security.specs import find_model, model_of_permission

MOST_USERS = 30


class ActivityForm(forms.ModelForm):
    request: HttpRequest

    class Meta:
        help_texts = {"activity_name": _("With a name, the activity must also be granted to a role or a user.")}

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        holders = Holders(Activity(**{name: self.cleaned_data[name] for name in Activity.KEY}))
        security = holders.security
        if not security.has_activity:
            raise ValidationError(_("Give an entity name, a transaction name or an activity name."))
        if "." in security.transaction_name and not find_model(security.transaction_name):
            self.add_error("transaction_name", _("There is no such model. Name one as app_label.model."))
        elif security.standard_permission and not model_of_permission(security.standard_permission):
            self.add_error("standard_activity_type", _("The model has no permission for this type of activity."))
        elif changes := list(grants.changes(self)):
            if self.instance.pk and Holders(self.instance).permission != holders.permission:
                raise ValidationError(_("This changes what there is to grant. Save it first, and grant afterwards."))
            for name, holder, is_added in changes:
                if refusal := grants.refusal(self.request, holders, holder, is_added=is_added):
                    self.add_error(name, refusal)


@admin.register(Activity)
class ActivityAdmin(LinksToAccess):
    form = ActivityForm
    change_form_template = "usher/operator/activity_form.html"
    list_display = ("__str__", "transaction_name", "standard_activity_type", "needs")
    list_filter = ("standard_activity_type",)
    search_fields = ("entity_name", "transaction_name", "activity_name")

    @admin.display(description=_("needs"))
    def needs(self, activity: Activity) -> str:
        return needs_of(Guard(security_of(activity), activity))

    def _grant_fields(self, request: HttpRequest, activity: Activity | None) -> dict[str, forms.Field]:
        is_read_only = activity and not self.has_change_permission(request, activity)
        return {} if is_read_only else grants.grant_fields(request, activity)

    def stored_state(self, request: HttpRequest, obj: Activity) -> list[Any]:
        granted = (sorted(str(one.pk) for one in field.initial) for field in self._grant_fields(request, obj).values())
        return [*super().stored_state(request, obj), *granted]

    def get_fieldsets(self, request: HttpRequest, obj: Activity | None = None) -> Any:
        fieldsets: list[Any] = [(None, {"fields": Activity.KEY})]
        if names := list(self._grant_fields(request, obj)):
            fieldsets.append((_("Granted to"), {"fields": names}))
        return fieldsets

    def get_form(self, request: HttpRequest, obj: Activity | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = type(self.form.__name__, (self.form,), {"request": request, **self._grant_fields(request, obj)})
        return super().get_form(request, obj, change, **{"form": form, **kwargs})

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        holders, changes = Holders(form.instance), list(grants.changes(form))
        for _name, holder, is_added in changes:
            (holders.give if is_added else holders.take)(holder)
        for _name, holder, is_added in changes:
            if shortfall := grants.shortfall(holders, holder, is_added=is_added):
                self.message_user(request, shortfall, messages.WARNING)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        # The form's own instance holds what was typed, even if that was refused.
        if (shown := context["original"]) and (activity := Activity.objects.filter(pk=shown.pk).first()):
            context["access"] = self._access(request, activity)
        return super().render_change_form(request, context, *args, **kwargs)

    def _access(self, request: HttpRequest, activity: Activity) -> dict[str, Any]:
        holders = Holders(activity)
        titles = [title for guard in guards() if guard.activity == activity for title in guard.titles]
        access: dict[str, Any] = {"needs": self.needs(activity), "permission": holders.permission, "titles": titles}
        if holds(request, Group, "view", "change"):
            access["roles"] = holders.roles_with_access(list(in_scope(request, Group).order_by("name")))
        if holds(request, get_user_model(), "view", "change"):
            users = list(islice(holders.users_with_access(in_scope(request, get_user_model())), MOST_USERS + 1))
            access |= {"users": users[:MOST_USERS], "has_more_users": len(users) > MOST_USERS}
        return access

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(partial(access_view, self))
        return [path("access/", view, name="usher_security_activity_access"), *super().get_urls()]
