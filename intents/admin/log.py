"""The request log, what went unanswered, and the way from there to a resolver's examples."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from intents.admin.chart import chart_of
from intents.admin.index import REINDEX, reindex_and_report
from intents.log.entries import entries, unanswered
from intents.log.learning import add_example, suggest_example
from intents.models import IntentResolver, LoggedRequest, Outcome, UnansweredRequest
from realms.text.tokens import words
from security.admin.base import OperatorAdmin, count_of, holds
from security.caller import Caller
from security.conf import options


class ResolverField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} ({obj.name})"


class ExampleForm(forms.Form):
    example = forms.CharField(
        label=_("Example"),
        widget=forms.TextInput({"class": "usher-wide"}),
        help_text=_("The names that could be found are taken out. Check that none is left: other users may see this."),
    )
    resolver = ResolverField(
        IntentResolver.objects.filter(is_retired=False).only("name", "title"), label=_("Resolver"), to_field_name="name"
    )

    def clean_example(self) -> str:
        if not words(self.cleaned_data["example"]):
            raise ValidationError(_("An example needs some words."))
        return self.cleaned_data["example"]


def _learn(request: HttpRequest) -> tuple[str, ...]:
    """The field that leads to a resolver's examples, if she may add to them."""
    return ("learn",) if holds(request, IntentResolver, "change") else ()


@admin.register(LoggedRequest)
class LogAdmin(OperatorAdmin):
    change_list_template = "usher/operator/log_list.html"
    list_display: Any = ("sentence", "result", "user", "created_at")
    list_filter = ("outcome", "created_at", "interpreter")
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

    @admin.display(description=_("examples"))
    def learn(self, entry: LoggedRequest) -> str:
        if entry.is_learned:
            return gettext("Added")
        url = self.url_of(self.model, "learn", entry.pk)
        return format_html('<a class="addlink" href="{}">{}</a>', url, gettext("Add to examples"))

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
        caller = Caller.of(request)
        entry = get_object_or_404(entries(caller), pk=key)
        initial = {} if request.POST else {"example": suggest_example(caller, entry), "resolver": entry.resolver}
        form = ExampleForm(request.POST or None, initial=initial)
        if not form.is_valid():
            return self.render_page(
                request, "learn.html", gettext("Add to a resolver’s examples"), form=form, entry=entry
            )
        resolver = form.cleaned_data["resolver"]
        if add_example(caller, entry, resolver, form.cleaned_data["example"]):
            self.log_change(request, resolver, [{"changed": {"fields": ["Examples"]}}])
            messages.success(request, gettext("The example was added to “%(title)s”.") % {"title": resolver})
            if caller.holds(REINDEX):
                reindex_and_report(request)
            else:
                messages.warning(request, gettext("It takes effect once the resolvers are reindexed."))
        else:
            messages.info(request, gettext("“%(title)s” has that example already.") % {"title": resolver})
        return HttpResponseRedirect("../../")


@admin.register(UnansweredRequest)
class UnansweredAdmin(LogAdmin):
    actions = None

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
