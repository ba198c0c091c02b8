"""The vocabulary's own list, where terms are edited and proposed ones are accepted."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from intents.admin.term_form import TermForm, may_share
from intents.enums import TermKind
from intents.metadata.store import term_spec
from intents.models import Term
from intents.vocabulary.meanings import in_words
from intents.vocabulary.targets import Target
from security.admin.base import OperatorAdmin
from security.caller import Caller


@admin.register(Term)
class TermAdmin(OperatorAdmin):
    list_filter = ("is_active", "kind")
    search_fields = ("words", "target", "field", "definition")
    actions = ("activate", "deactivate")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(tenant__in=["", Caller.of(request).tenant])

    def get_list_display(self, request: HttpRequest) -> Any:
        return ("words", "kind", "meaning", "is_active", *(["tenant"] if Caller.of(request).tenant else []))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return ("words", "kind", "meaning", "is_active")
        return (*TermForm.field_names(Caller.of(request)), "is_active")

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        if not obj or self.has_change_permission(request, obj):
            kwargs["form"] = TermForm.for_caller(Caller.of(request))
        return super().get_form(request, obj, change, **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and _is_hers(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and _is_hers(request, obj)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if meaning := in_words(Caller.of(request), term_spec(obj)):
            text = gettext("For you, today, “%(words)s” means: %(meaning)s.")
            messages.info(request, text % {"words": obj.words, "meaning": meaning})

    @admin.display(description=_("meaning"))
    def meaning(self, term: Term) -> str:
        return term.definition or str(Target(TermKind(term.kind), term.target, term.field, term.value))

    @admin.action(description=_("Use the selected terms"), permissions=["change"])
    def activate(self, request: HttpRequest, queryset: QuerySet[Term]) -> None:
        self._switch(request, queryset, is_active=True)

    @admin.action(description=_("Stop using the selected terms"), permissions=["change"])
    def deactivate(self, request: HttpRequest, queryset: QuerySet[Term]) -> None:
        self._switch(request, queryset, is_active=False)

    def _switch(self, request: HttpRequest, queryset: QuerySet[Term], *, is_active: bool) -> None:
        chosen = list(queryset.exclude(is_active=is_active))
        hers = [term for term in chosen if _is_hers(request, term)]
        count = Term.objects.filter(pk__in=[term.pk for term in hers]).update(is_active=is_active)
        for term in hers:
            self.log_change(request, term, [{"changed": {"fields": ["In use"]}}])
        text = ngettext("%(count)d term was changed.", "%(count)d terms were changed.", count)
        messages.success(request, text % {"count": count})
        if len(hers) < len(chosen):
            messages.warning(request, gettext("Only a superuser may change the terms that all tenants share."))


def _is_hers(request: HttpRequest, term: Term | None) -> bool:
    return term is None or bool(term.tenant) or may_share(Caller.of(request))
