"""What another name can be given to: the models, fields, choices and pages that one caller reaches."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import capfirst

from intents.enums import TermKind
from intents.introspection.schema import LiveSchema
from intents.query.schema import Entity, Kind
from realms.columns import field_at
from realms.text.translations import localize, variants


class Target(NamedTuple):
    kind: TermKind
    target: str
    field: str = ""
    value: str = ""

    def __str__(self) -> str:
        return ":".join(filter(None, self[1:]))


class Named(NamedTuple):
    target: Target
    group: str
    """The records that it belongs to."""
    label: str
    names: tuple[str, ...]
    """All that it is called already."""


def targets(schema: LiveSchema) -> list[Named]:
    """Metadata only: nothing in it comes from a row."""
    found = [named for entity in schema.entities.values() for named in _in_entity(schema, entity)]
    for name, page in schema.catalog.permitted(schema.caller, pages_only=False).items():
        group = capfirst(localize(page.nouns[:2][-1])) if page.nouns else ""
        found.append(Named(Target(TermKind.PAGE, name), group, localize(page.title), variants(page.title)))
    # A model may have a list on several sites.
    return list({named.target: named for named in found}.values())


def _in_entity(schema: LiveSchema, entity: Entity) -> Iterator[Named]:
    group = capfirst(localize(entity.nouns[:2][-1]))
    yield Named(Target(TermKind.MODEL, entity.model), group, group, variants(*entity.nouns))
    for field in schema.model_fields(entity.name).values():
        path, label = field.lookup or field.name, capfirst(localize(field.label))
        if field.kind is Kind.FILTER or not (column := field_at(schema.model(entity.name), path)):
            continue
        yield Named(Target(TermKind.FIELD, entity.model, path), group, label, field.names)
        # Choices that a function gives may be read from rows.
        if field.choices and isinstance(getattr(column, "choices", None), list):
            for known in field.choices.values:
                choice = Target(TermKind.VALUE, entity.model, path, str(known.value))
                names = variants(known.description, *known.synonyms)
                yield Named(choice, group, f"{label}: {localize(known.description)}", names)
