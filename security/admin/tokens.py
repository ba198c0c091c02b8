"""Issues, lists and revokes API tokens."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import get_user_model
from django.db.models import ForeignKey, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from security.admin.base import OperatorAdmin
from security.api import tokens
from security.api.token_form import TokenForm
from security.models import ApiToken

_SHOWN = ("name", "user", "scope", "prefix", "is_valid", "created_at", "expires_at", "last_used_at")


class AlreadyIssuedError(Exception):
    def __init__(self, token: ApiToken) -> None:
        self.token = token


class IssueForm(TokenForm):
    opened_at = forms.DateTimeField(
        widget=forms.HiddenInput, required=False, initial=lambda: timezone.now().isoformat()
    )

    def issue(self) -> tuple[ApiToken, str]:
        """The secret's page is the answer to a POST, so a reload sends this form again."""
        given = dict(self.cleaned_data)
        if opened_at := given.pop("opened_at"):
            user = given["user"]
            # The second request of a double click waits here for the first.
            list(type(user)._base_manager.select_for_update().filter(pk=user.pk).values("pk"))
            if token := ApiToken.objects.filter(user=user, name=given["name"], created_at__gte=opened_at).first():
                raise AlreadyIssuedError(token)
        return tokens.issue(**given)


@admin.register(ApiToken)
class ApiTokenAdmin(OperatorAdmin):
    change_form_template = "usher/operator/token_form.html"
    list_display = _SHOWN
    list_select_related = ("user",)
    actions = ("revoke",)

    def get_search_fields(self, request: HttpRequest) -> tuple[str, ...]:
        return "name", "prefix", f"user__{get_user_model().USERNAME_FIELD}"

    def get_readonly_fields(self, request: HttpRequest, obj: ApiToken | None = None) -> tuple[str, ...]:
        return (*_SHOWN, "revoked_at") if obj else ()

    def get_form(self, request: HttpRequest, obj: ApiToken | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs | ({} if obj else {"form": IssueForm}))

    def formfield_for_foreignkey(self, db_field: ForeignKey, request: HttpRequest, **kwargs: Any) -> Any:
        # A token for someone else would lend its holder that user's permissions.
        user: Any = request.user
        if not user.is_superuser:
            kwargs["queryset"] = get_user_model()._default_manager.filter(pk=user.pk)
        return super().formfield_for_foreignkey(db_field, request, initial=user.pk, **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: ApiToken | None = None) -> bool:
        """The permission is for revoking. A token itself is never edited."""
        return obj is None and super().has_change_permission(request)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        try:
            return super().add_view(request, form_url, extra_context)
        except AlreadyIssuedError as error:
            warning = _("This token was issued already, and cannot be shown again. If you did not copy it, revoke it.")
            self.message_user(request, warning, messages.WARNING)
            may_view = self.has_view_permission(request, error.token)
            return HttpResponseRedirect((may_view and self.url_of(ApiToken, "change", error.token.pk)) or request.path)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        # Every button of the add form leads to the secret's page.
        context |= {"show_save_and_continue": False, "show_save_and_add_another": False, **self._revoking(request)}
        return super().render_change_form(request, context, *args, **kwargs)

    def _revoking(self, request: HttpRequest) -> dict[str, Any]:
        return {"revoke_url": self.has_change_permission(request) and self.url_of(ApiToken, "changelist")}

    def save_form(self, request: HttpRequest, form: IssueForm, change: bool) -> ApiToken:
        token, vars(request)["_usher_issued_secret"] = form.issue()
        form.instance = token
        return form.save(commit=False)

    def response_add(self, request: HttpRequest, obj: ApiToken, post_url_continue: str | None = None) -> HttpResponse:
        # Shown in this response alone: a message or a redirect would leave the secret in a cookie or the session.
        secret, title = vars(request).pop("_usher_issued_secret"), gettext("The token is ready")
        return self.render_page(request, "token.html", title, token=obj, secret=secret, **self._revoking(request))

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
