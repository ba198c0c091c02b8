"""What a stock ModelAdmin cannot take from a URL."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.exceptions import DisallowedModelAdminLookup
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core import checks
from django.core.exceptions import FieldError, ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _

from intents.introspection.forms import is_fillable
from realms.columns import field_at, is_secret
from security.permissions.admin_pages import ObjectGrantsMixin
from security.specs import ACTIONS

__all__ = ["IntentAdminMixin"]

PER_PAGE_VAR = "_per_page"
EXCLUDE_PREFIX = "_not_"


class IntentAdminMixin(ObjectGrantsMixin):
    """Rows per page, exclusions, date-times and pre-filled change forms from the URL, and per-object grants."""

    # Generation reads these from any ModelAdmin. The keys are list, insert, update, display and delete.
    intent_descriptions: Mapping[str, object] = {}
    intent_examples: Mapping[str, Sequence[object]] = {}
    intent_nouns: Sequence[object] = ()
    """Other names for the model."""
    intent_parameters: Sequence[str] | None = None
    """The only field paths, filters and form fields that become parameters."""

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _extended(super().get_changelist(request, **kwargs))  # type: ignore[arg-type]  # A class is hashable.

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


@cache
def _extended(base: type[ChangeList]) -> type[ChangeList]:
    return type(base.__name__, (_IntentChangeList, base), {}) if base is not ChangeList else _IntentChangeList


class _IntentChangeList(ChangeList):
    def get_filters_params(self, params: dict[str, Any] | None = None) -> dict[str, Any]:
        lookups = super().get_filters_params(params)
        return {k: v for k, v in lookups.items() if k != PER_PAGE_VAR and not k.startswith(EXCLUDE_PREFIX)}

    def get_queryset(self, request: HttpRequest, *args: Any, **kwargs: Any) -> models.QuerySet[Any]:
        queryset = super().get_queryset(request, *args, **kwargs)
        for key, values in request.GET.lists():
            if key.startswith(EXCLUDE_PREFIX):
                path = key.removeprefix(EXCLUDE_PREFIX)
                field = field_at(self.model, path)
                if field is None or is_secret(field) or not self.model_admin.lookup_allowed(path, values[0], request):
                    raise DisallowedModelAdminLookup(f"Filtering by {key!r} not allowed")
                try:
                    queryset = queryset.exclude(**{f"{path}__in": values})
                except (FieldError, ValidationError, ValueError) as error:
                    raise IncorrectLookupParameters(error) from error
        return queryset

    def get_results(self, request: HttpRequest) -> None:
        with suppress(ValueError):
            if (size := int(request.GET.get(PER_PAGE_VAR, ""))) > 0:
                self.list_per_page = min(size, max(self.list_max_show_all, self.list_per_page))
        super().get_results(request)
