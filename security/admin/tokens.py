"""Issues, lists and revokes API tokens."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import ForeignKey, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from security.api import tokens
from security.api.token_form import TokenForm
from security.models import ApiToken

_SHOWN = ("name", "user", "prefix", "is_valid", "created_at", "expires_at", "last_used_at")


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin):
    list_display = _SHOWN
    list_select_related = ("user",)
    actions = ("revoke",)

    def get_search_fields(self, request: HttpRequest) -> tuple[str, ...]:
        return "name", "prefix", f"user__{get_user_model().USERNAME_FIELD}"

    def get_readonly_fields(self, request: HttpRequest, obj: ApiToken | None = None) -> tuple[str, ...]:
        return (*_SHOWN, "revoked_at") if obj else ()

    def get_form(self, request: HttpRequest, obj: ApiToken | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs | ({} if obj else {"form": TokenForm}))

    def formfield_for_foreignkey(self, db_field: ForeignKey, request: HttpRequest, **kwargs: Any) -> Any:
        # A token for someone else would lend its holder that user's permissions.
        user: Any = request.user
        if not user.is_superuser:
            kwargs["queryset"] = get_user_model()._default_manager.filter(pk=user.pk)
        return super().formfield_for_foreignkey(db_field, request, initial=user.pk, **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: ApiToken | None = None) -> bool:
        """The permission is for revoking. A token itself is never edited."""
        return obj is None and super().has_change_permission(request)

    def save_form(self, request: HttpRequest, form: TokenForm, change: bool) -> ApiToken:
        token, vars(request)["_usher_issued_secret"] = tokens.issue(**form.cleaned_data)
        form.instance = token
        return form.save(commit=False)

    def response_add(self, request: HttpRequest, obj: ApiToken, post_url_continue: str | None = None) -> HttpResponse:
        # Shown in this response alone: a message or a redirect would leave the secret in a cookie or the session.
        context = {
            **self.admin_site.each_context(request),
            "title": _("The token is ready"),
            "opts": self.opts,
            "token": obj,
            "secret": vars(request).pop("_usher_issued_secret"),
        }
        request.current_app = self.admin_site.name
        return TemplateResponse(request, "admin/usher_security/apitoken/issued.html", context)

    @admin.display(description=_("valid"), boolean=True)
    def is_valid(self, token: ApiToken) -> bool:
        return token.is_valid

    @admin.action(description=_("Revoke selected API tokens"), permissions=["change"])
    def revoke(self, request: HttpRequest, queryset: QuerySet[ApiToken]) -> None:
        for token in queryset.filter(revoked_at=None):
            self.log_change(request, token, [{"changed": {"fields": ["Revoked"]}}])
        count = tokens.revoke(queryset)
        message = ngettext("%(count)d token was revoked.", "%(count)d tokens were revoked.", count)
        self.message_user(request, message % {"count": count})
