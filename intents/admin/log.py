"""The request log, what went unanswered, and the way from there to a term."""

from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from intents.admin.chart import chart_of
from intents.admin.teaching import may_teach, teaching_page
from intents.log.entries import entries, unanswered
from intents.models import LoggedRequest, Outcome, UnansweredRequest
from security.admin.base import OperatorAdmin, count_of, holds
from security.caller import Caller
from security.conf import options


def _learn(request: HttpRequest) -> tuple[str, ...]:
    """The field that leads to the page for teaching, if she may teach."""
    return ("learn",) if may_teach(request) else ()


@admin.register(LoggedRequest)
class LogAdmin(OperatorAdmin):
    change_list_template = "usher/operator/log_list.html"
    list_display: Any = ("sentence", "result", "user", "created_at")
    list_filter: ClassVar[Any] = ("outcome", "created_at", "interpreter")
    list_select_related = ("user",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return entries(Caller.of(request))

    def get_search_fields(self, request: HttpRequest) -> Any:
        model: Any = get_user_model()
        return ("text", "resolver", f"user__{model.USERNAME_FIELD}")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return (
            (None, {"fields": ("text", "username", "created_at", "language", *_learn(request))}),
            (_("Result"), {"fields": ("result", "confidence", "not_applied", "interpreter", "milliseconds")}),
            (_("Language model"), {"fields": ("prompt_tokens", "completion_tokens", "model_milliseconds")}),
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ("username", "result", "learn")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return holds(request, LoggedRequest, "view")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        """The admin's history would keep the sentences past their retention."""
        return []

    @admin.display(description=_("sentence"), ordering="text")
    def sentence(self, entry: LoggedRequest) -> str:
        return Truncator(entry.text).chars(120)

    @admin.display(description=_("user"))
    def username(self, entry: LoggedRequest) -> str:
        return entry.user.get_username()

    @admin.display(description=_("outcome"), ordering="outcome")
    def result(self, entry: LoggedRequest) -> str:
        badge = '<span class="usher-badge usher-{}">{}</span><div class="usher-note">{}</div>'
        return format_html(badge, entry.outcome, Outcome(entry.outcome).label, entry.resolver)

    @admin.display(description=_("vocabulary"))
    def learn(self, entry: LoggedRequest) -> str:
        if entry.is_learned:
            return gettext("Resolves now")
        url = self.url_of(self.model, "learn", entry.pk)
        return format_html('<a class="addlink" href="{}">{}</a>', url, gettext("Teach"))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        context = {"title": capfirst(self.opts.verbose_name_plural), "retention": options().log_retention}
        response: Any = super().changelist_view(request, context | (extra_context or {}))
        if self.model is LoggedRequest and (found := getattr(response, "context_data", {}).get("cl")):
            response.context_data["chart"] = chart_of(found.queryset)
        return response

    def get_urls(self) -> list[URLPattern]:
        view, name = self.admin_site.admin_view(self.learn_view), f"usher_intents_{self.opts.model_name}_learn"
        return [path("<int:key>/learn/", view, name=name), *super().get_urls()]

    def learn_view(self, request: HttpRequest, key: int) -> HttpResponse:
        if not (self.has_view_permission(request) and _learn(request)):
            raise PermissionDenied
        return teaching_page(self, request, get_object_or_404(entries(Caller.of(request)), pk=key))


@admin.register(UnansweredRequest)
class UnansweredAdmin(LogAdmin):
    actions = None
    list_filter = ("outcome", "created_at")  # The interpreters would be listed by another pass over the log.
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        caller = Caller.of(request)
        return unanswered(caller, UnansweredRequest).annotate(times=count_of(entries(caller), "text", outer="text"))

    def get_list_display(self, request: HttpRequest) -> Any:
        return ("sentence", "result", "times", *_learn(request))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("tries"), ordering="times")
    def times(self, entry: Any) -> int:
        return entry.times
