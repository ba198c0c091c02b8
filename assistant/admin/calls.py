"""The audit trail, which nobody can edit."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from assistant.functions.calls import buttons, expire_overdue
from assistant.functions.specs import StoredArgument
from assistant.models import FunctionCall
from realms.text.translations import localize
from security.admin.base import OperatorAdmin
from security.caller import Caller


@admin.register(FunctionCall)
class FunctionCallAdmin(OperatorAdmin):
    list_display = ("created_at", "username", "name", "shown_arguments", "button", "status", "cause")
    list_filter = ("status", "cause", "created_at")
    search_fields = ("name", "username", "message", "=id")
    ordering = ("-created_at",)
    show_full_result_count = False
    fieldsets = (
        (None, {"fields": ("id", "username", "name", "title", "shown_arguments", "idempotency_key", "created_at")}),
        (_("Outcome"), {"fields": ("button", "status", "cause", "response_type", "message", "settled_at")}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[FunctionCall]:
        caller = Caller.of(request)
        caller.remember(expire_overdue, expire_overdue)  # So that the status column and its filter are true.
        return super().get_queryset(request).filter(tenant=caller.tenant).defer("change_rows")

    @admin.display(description=_("arguments"))
    def shown_arguments(self, call: FunctionCall) -> str:
        rows = ((argument.label, argument.feedback, _key(argument)) for argument in call.stored_arguments)
        return format_html_join("", "<div>{}: {}{}</div>", rows) or self.get_empty_value_display()

    @admin.display(description=_("button"), ordering="option")
    def button(self, call: FunctionCall) -> str | None:
        return next((f"{localize(b.caption)} ({b.code})" for b in buttons(call) if b.code == call.option), None)

    def _never(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_change_permission = has_delete_permission = _never


def _key(argument: StoredArgument) -> str:
    """A name may change, or be only what she called the row."""
    return f" ({argument.model} {argument.raw})" if argument.model and not argument.is_revealing else ""
