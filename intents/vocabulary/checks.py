"""Finds the mistakes in what `usher.py` declares."""

from collections.abc import Iterator
from typing import Any

from django.core import checks
from django.core.exceptions import FieldError, ImproperlyConfigured, ValidationError
from django.db.models import DateField, Model
from pydantic import ValidationError as SpecError

from intents.enums import TermKind
from intents.introspection.computed import annotated, paths_in
from intents.metadata.validation import term_problems
from intents.query.schema import Kind
from intents.vocabulary.declarations import Computed, Declaration, declarations, terms_of
from realms.columns import field_at
from realms.validation import explain
from security.declarations import declared_options
from security.specs import ACTIONS

_OPERATIONS = [kind.value for kind in ACTIONS]
_NUMBERS = ("Integer", "Decimal", "Float")


@checks.register(checks.Tags.models)
def check_declarations(**kwargs: Any) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    for model, declared in declarations.items():
        for problem in (*_term_problems(model, declared), *_option_problems(model), *_orm_problems(model, declared)):
            fault, _semicolon, repair = problem.partition("; ")
            hint = f"{repair[:1].upper()}{repair[1:]}." if repair else None
            found.append(checks.Error(f"In its declaration, {fault.rstrip('.')}.", hint, model, "intents.E003"))
    return found


def _term_problems(model: type[Model], declared: Declaration) -> Iterator[str]:
    try:
        terms = [term for term in terms_of(model, declared) if term.kind is not TermKind.PAGE]
    except SpecError as error:
        yield explain(error.errors()[0])
        return
    yield from dict.fromkeys(problem for term in terms for _field, problem in term_problems(term, tuple))


def _option_problems(model: type[Model]) -> Iterator[str]:
    options = declared_options[model]
    keyed = {"pages": declarations[model].pages} | {
        name: options.get(name, ()) for name in ("descriptions", "examples")
    }
    for name, keys in keyed.items():
        for key in (key for key in keys if key not in _OPERATIONS):
            yield f"{name} has the key {key!r}; use one of {', '.join(_OPERATIONS)}"
    if (name := options.get("main_date", "")) and not isinstance(field_at(model, name), DateField):
        yield f"main_date is {name!r}; name a DateField or a DateTimeField of the model"


def _orm_problems(model: type[Model], declared: Declaration) -> Iterator[str]:
    """An expression that depends on the request cannot be tried here."""
    for kind, group in ((Kind.BOOLEAN, declared.conditions), (Kind.NUMBER, declared.measures)):
        for label, computed in group.items():
            try:
                _try(model, kind, computed)
            except (FieldError, ImproperlyConfigured, ValidationError, TypeError, ValueError) as error:
                yield f"“{label}” cannot be used: {error}"


def _try(model: type[Model], kind: Kind, computed: Computed) -> None:
    if unknown := [path for path in computed.uses or () if not field_at(model, path)]:
        raise FieldError(f"it uses {unknown[0]!r}, which is no field")
    if callable(computed.expression):
        return
    if computed.uses is None:
        list(paths_in(model, computed.expression))
    output = annotated(model, kind, "term", computed.expression).query.annotations["term"].output_field
    if kind is Kind.NUMBER and not any(name in output.get_internal_type() for name in (*_NUMBERS, "Auto")):
        raise TypeError("it gives no number; give a measure a numeric output_field")
