"""Forms that edit one spec, a row with its child rows, and store it only if all of it is valid."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django import forms
from django.db import models
from django.utils.text import capfirst
from pydantic import ValidationError

from realms.admin.fields import Typed
from realms.validation import Problem, explain

_IN_ROW = re.compile(r"\w+\[(\d+)\]\.?(\w*)")


def choices_with(names: Iterable[str], current: str) -> list[tuple[str, str]]:
    """A stored name that the code no longer has stays in sight, where validation can point at it."""
    return [("", "---------"), *((name, name) for name in dict.fromkeys([*names, current]) if name)]


class TypedForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.typed = {name: field for name, field in self.fields.items() if isinstance(field, Typed)}
        for name, field in self.typed.items():
            self.initial[name] = field.write(getattr(self.instance, name))

    def clean(self) -> None:
        super().clean()
        # Generation tells an edit by comparing, so what was not touched keeps the very form that it had.
        for name in self.typed.keys() & self.cleaned_data.keys() - set(self.changed_data):
            self.cleaned_data[name] = getattr(self.instance, name)


class SpecForm(TypedForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The row is all that the admin hands from a form to its inlines.
        self.instance.spec_form = self

    def problems(self, rows: Sequence[Any]) -> Iterable[Problem]:
        """What is wrong with the instance and these child rows. It may raise pydantic's ValidationError instead."""
        raise NotImplementedError


class RowsFormSet(forms.BaseInlineFormSet):
    """One page of the child rows, validated together with their parent and with the rows on other pages."""

    def is_valid(self) -> bool:
        return super().is_valid() and self.instance.spec_form.is_valid()

    def clean(self) -> None:
        super().clean()
        parent = self.instance.spec_form
        if not self.is_valid():
            return
        deleted = self.deleted_forms
        kept = [form for form in self.forms if form not in deleted and (form.instance.pk or form.has_changed())]
        here = [form.instance.pk for form in self.initial_forms]
        elsewhere = self.get_queryset().exclude(pk__in=here)
        for path, message in list(_problems(parent, [*(form.instance for form in kept), *elsewhere])):
            form, field = parent, path.partition(".")[0]
            if (in_row := _IN_ROW.match(path)) and int(in_row[1]) < len(kept):
                form, field = kept[int(in_row[1])], in_row[2]
            elif in_row:
                message = f"{elsewhere[int(in_row[1]) - len(kept)]}: {message}"
            form.add_error(field if field in form.fields else None, f"{capfirst(message)}.")


def _problems(form: SpecForm, rows: Sequence[models.Model]) -> Iterator[Problem]:
    try:
        yield from form.problems(rows)
    except ValidationError as error:
        found = {
            "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in item["loc"][:3]): item
            for item in error.errors()
        }
        yield from ((path.lstrip("."), explain(item)) for path, item in found.items())
