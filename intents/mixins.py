"""What a stock ModelAdmin cannot take from a URL."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.views.main import ChangeList
from django.core import checks
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _

from intents.introspection.forms import is_fillable
from intents.programs.change_lists import announce, extended
from realms.columns import field_at
from security.permissions.admin_pages import ObjectGrantsMixin
from security.specs import ACTIONS

__all__ = ["IntentAdminMixin"]


class IntentAdminMixin(ObjectGrantsMixin):
    """Any condition, page size, date-time and pre-filled change form from the URL, and per-object grants."""

    # Generation reads these from any ModelAdmin. The keys are list, insert, update, display and delete.
    intent_descriptions: Mapping[str, object] = {}
    intent_examples: Mapping[str, Sequence[object]] = {}
    intent_nouns: Sequence[object] = ()
    """Other names for the model."""
    intent_parameters: Sequence[str] | None = None
    """The only field paths, filters and form fields that become parameters."""
    intent_readable: Sequence[str] = ()
    """Fields and annotations that everyone who sees the list may read, though no column prints them as they are."""

    extends_change_lists = True

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return extended(super().get_changelist(request, **kwargs))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        announce(request, response)
        return response

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        initial: dict[str, Any] = super().get_changeform_initial_data(request)
        for name in initial.keys() & request.GET.keys():
            if isinstance(field_at(self.model, name), models.DateTimeField):
                del initial[name]
                with suppress(ValueError, OverflowError):
                    if moment := parse_datetime(request.GET[name]):
                        initial[name] = timezone.make_naive(moment) if moment.tzinfo else moment
        return initial

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], add: bool = False, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method == "GET" and not add and request.GET:
            self._fill_in(request, context["adminform"].form)
        return super().render_change_form(request, context, add, *args, **kwargs)

    def check(self, **kwargs: Any) -> list[checks.CheckMessage]:
        operations = [kind.value for kind in ACTIONS]
        return super().check(**kwargs) + [
            checks.Error(
                f"{option} has the key {key!r}.", f"Use one of {', '.join(operations)}.", type(self), "intents.E002"
            )
            for option in ("intent_descriptions", "intent_examples")
            for key in getattr(self, option)
            if key not in operations
        ]

    def _fill_in(self, request: HttpRequest, form: forms.BaseForm) -> None:
        """Anyone can send her a link, so it fills only fields that she can see, and she is told which."""
        filled = []
        for name, value in self.get_changeform_initial_data(request).items():
            field = form.fields.get(name)
            if name in request.GET and field and is_fillable(self, name, field) and _is_usable(field, value):
                form.initial = {**form.initial, name: _kept_with(form.initial.get(name), value)}
                filled.append(str(form[name].label))
        if filled:
            notice = _("Filled in from the link, and not saved yet: %(fields)s.") % {"fields": ", ".join(filled)}
            self.message_user(request, notice, messages.WARNING, fail_silently=True)


def _is_usable(field: forms.Field, value: Any) -> bool:
    if isinstance(field, forms.SplitDateTimeField | forms.DateTimeField):
        return isinstance(value, datetime)
    if isinstance(field, forms.ModelChoiceField):
        try:
            field.clean(value)
        except ValidationError:
            return False
    return True


def _kept_with(present: Any, value: Any) -> Any:
    """A link adds to a many-to-many field, lest saving the form drop rows that she did not mention."""
    return [*present, *value] if isinstance(present, list) and isinstance(value, list) else value
