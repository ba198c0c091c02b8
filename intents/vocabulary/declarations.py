"""What developers declare of a model in `usher.py`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from intents.enums import TermKind
from intents.introspection.texts import say
from intents.metadata.specs import TermSpec
from realms.text.translations import variants
from security.declarations import declared_options

Words = Sequence[Any]
"""Strings, lazy or not."""


@dataclass(frozen=True)
class Computed:
    """An ORM expression, or a function that takes the request and returns one."""

    expression: Any
    uses: Sequence[str] | None = None
    """The paths that a user must be able to read. By default, all that the expression reads, in all related rows."""
    synonyms: Words = ()


@dataclass
class Declaration:
    nouns: list[Any] = field(default_factory=list)
    fields: dict[str, Words] = field(default_factory=dict)
    values: dict[str, Mapping[Any, Words]] = field(default_factory=dict)
    pages: dict[str, Words] = field(default_factory=dict)
    conditions: dict[Any, Computed] = field(default_factory=dict)
    measures: dict[Any, Computed] = field(default_factory=dict)


declarations: dict[type[Model], Declaration] = {}


def declare(
    model: type[Model],
    *,
    nouns: Words = (),
    fields: Mapping[str, Words] | None = None,
    values: Mapping[str, Mapping[Any, Words]] | None = None,
    pages: Mapping[str, Words] | None = None,
    conditions: Mapping[Any, Any] | None = None,
    measures: Mapping[Any, Any] | None = None,
    main_date: str | None = None,
    readable: Sequence[str] | None = None,
    parameters: Sequence[str] | None = None,
    descriptions: Mapping[str, object] | None = None,
    examples: Mapping[str, Words] | None = None,
) -> None:
    """Describe a model, whoever wrote its admin. A second call for the same model adds to the first."""
    by_value = (words for choices in (values or {}).values() for words in choices.values())
    keyed = (words for given in (fields, pages, examples) for words in (given or {}).values())
    for words in (nouns, readable, parameters, *keyed, *by_value):
        if not isinstance(words, list | tuple | None):
            raise TypeError(f"declare({model.__name__}) needs a list in the place of {words!r}.")
    declaration = declarations.setdefault(model, Declaration())
    declaration.nouns += nouns
    declaration.fields |= fields or {}
    declaration.values |= values or {}
    declaration.pages |= pages or {}
    declaration.conditions |= _computed(conditions or {})
    declaration.measures |= _computed(measures or {})
    options = {
        "main_date": main_date,
        "readable": readable,
        "parameters": parameters,
        "descriptions": descriptions,
        "examples": examples,
    }
    declared_options.setdefault(model, {}).update({name: one for name, one in options.items() if one is not None})


def declared_terms() -> Iterator[TermSpec]:
    """The declared names, and words for pages. Conditions and measures are fields: see `introspection.computed`."""
    for model, declared in declarations.items():
        yield from terms_of(model, declared)


def terms_of(model: type[Model], declared: Declaration) -> Iterator[TermSpec]:
    label = model._meta.label_lower
    yield from _terms(declared.nouns, TermKind.MODEL, label)
    for name, words in declared.fields.items():
        yield from _terms(words, TermKind.FIELD, label, field=name)
    for name, choices in declared.values.items():
        for value, words in choices.items():
            yield from _terms(words, TermKind.VALUE, label, field=name, value=str(value))
    for operation, words in declared.pages.items():
        yield from _terms(words, TermKind.PAGE, f"{label}.{operation}")


def _computed(given: Mapping[Any, Any]) -> dict[Any, Computed]:
    return {name: one if isinstance(one, Computed) else Computed(one) for name, one in given.items()}


def _terms(words: Words, kind: TermKind, target: str, **rest: Any) -> Iterator[TermSpec]:
    return (TermSpec(words=text, kind=kind, target=target, **rest) for text in variants(*map(say, words)))
