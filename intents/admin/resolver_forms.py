"""The forms of a resolver and of its parameters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from intents.enums import Operator
from intents.metadata import store
from intents.metadata.effects import effect_problems
from intents.metadata.specs import ParameterSpec, ResolverSpec
from intents.metadata.validation import resolver_problems
from intents.programs import program_names
from realms.admin.fields import Typed
from realms.admin.forms import SpecForm, TypedForm, choices_with
from realms.specs import RealmSpec
from realms.validation import Problem

_PERMISSION = forms.TextInput(attrs={"class": "vTextField", "list": "usher-permissions"})


class OperatorsField(Typed, forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple(attrs={"class": "usher-choices"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=Operator.choices, **kwargs)

    def write(self, stored: Any) -> list[str]:
        return stored

    def show(self, stored: Any) -> str:
        return ", ".join(str(Operator(name).label) for name in stored)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return forms.MultipleChoiceField.has_changed(self, initial, data)


class ResolverForm(SpecForm):
    class Meta:
        widgets = {"permission": _PERMISSION}
        help_texts = {
            "examples": _("Sentences that should lead here, one a line. Users may see them, so name no record."),
            "constants": _("One a line, as name = value. On a list, each names a filter that then always applies."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.warnings: list[str] = []
        if "program" in self.fields:
            self.fields["program"].widget = forms.Select(choices=choices_with(program_names(), self.instance.program))

    def problems(self, rows: Sequence[Any]) -> Iterator[Problem]:
        row = self.instance
        if row.is_open and (row.activity or row.permission):
            yield "is_open", gettext("untick this, or clear the activity and the permission")
        resolver = ResolverSpec(
            **ResolverSpec.columns_of(
                row,
                security=store.security_spec(row.activity, row.permission, row.is_open),
                parameters=[ParameterSpec.columns_of(p, realm=str(p.realm or "")) for p in rows],
            )
        )
        problems = list(resolver_problems(resolver, _realms_of(resolver)))
        for where, problem in problems or self._new_effect_problems(resolver):
            if where.startswith("security."):
                yield "permission" if where == "security.permission" else "activity", problem
            else:
                yield where, problem

    def _new_effect_problems(self, resolver: ResolverSpec) -> Iterator[Problem]:
        """One that is stored already is only warned of: two on different pages of parameters would block each other."""
        stored, old = store.stored_resolvers().filter(pk=self.instance.pk).first(), set()
        with suppress(ValidationError):
            old = set(_effect_problems(store.resolver_spec(stored), stored.generated).values()) if stored else set()
        for (where, problem), told in _effect_problems(resolver, self.instance.generated).items():
            if told in old:
                self.warnings.append(told)
            else:
                yield where, problem


def _realms_of(resolver: ResolverSpec) -> dict[str, RealmSpec]:
    used = store.stored_realms().filter(name__in=[parameter.realm for parameter in resolver.parameters])
    return {realm.name: store.realm_spec(realm) for realm in used}


def _effect_problems(resolver: ResolverSpec, generated: Any) -> dict[Problem, str]:
    """Each with a text that names its parameter, whose position may change."""
    names = {f"parameters[{number}]": parameter.name for number, parameter in enumerate(resolver.parameters)}
    found = effect_problems(resolver, _realms_of(resolver), generated)
    return {(where, text): f"{names.get(where.partition('.')[0], where)}: {text}" for where, text in found}


class ParameterForm(TypedForm):
    class Meta:
        widgets = {"permission": _PERMISSION}
        help_texts = {"synonyms": _("One a line.")}
