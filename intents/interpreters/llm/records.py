"""What a model is told of the kinds of record in her schema: names, types and stored choices, and no row's data."""

from collections.abc import Iterator, Sequence

from intents.interpreters.llm import descriptions
from intents.interpreters.llm.proposals import ACTION, SEARCH, THIS
from intents.metadata.specs import humanize
from intents.pipeline.inquiry import Inquiry
from intents.query.schema import Field, Kind, Source
from realms.text.tokens import words
from realms.text.translations import localize

MOST_FIELDS = 30
MOST_ACTIONS = 8

_KINDS = {Kind.NUMBER: "number", Kind.BOOLEAN: "true/false", Kind.DATE: "date", Kind.DATETIME: "date"}


def neighbours(inquiry: Inquiry, entity: str) -> list[str]:
    """The entities that its relations lead to."""
    schema = inquiry.schema
    return [field.target for field in schema.fields(entity).values() if field.target in schema.entities]


def describe_entity(inquiry: Inquiry, name: str, offered: Sequence[str]) -> str:
    schema = inquiry.schema
    entity, resolver = schema.entities[name], inquiry.permitted.get(name)
    title = descriptions.summary(resolver) if resolver else localize(entity.nouns[1])
    if any(record.model._meta.label_lower == entity.model for record in inquiry.context.records):
        title += f' "{THIS}" is the one that the user is on or last used.'
    if inquiry.previous and inquiry.previous.subject == name:
        title += " The user is looking at some of them."
    parts = [_field(inquiry, name, field, offered) for field in _fields(inquiry, name)]
    parts += [SEARCH] * entity.is_searchable
    if actions := list(schema.actions(name).items())[:MOST_ACTIONS]:
        parts.append(f"{ACTION} ({'|'.join(f'{key}={descriptions.short(texts[0])}' for key, texts in actions)})")
    return f"# {name}: {title}\nFields: {'; '.join(parts)}"


def _fields(inquiry: Inquiry, entity: str) -> list[Field]:
    """Of many, those that she names, and then those that the list shows."""
    fields, said = list(inquiry.schema.fields(entity).values()), set(inquiry.sentence.folded)

    def distance(field: Field) -> tuple[bool, bool]:
        is_named = any(said.intersection(words(name)) for name in field.names)
        return not is_named, not (field.is_listed or field.is_filter or field.is_name)

    kept = sorted(fields, key=distance)[:MOST_FIELDS]
    return [field for field in fields if field in kept]


def _field(inquiry: Inquiry, entity: str, field: Field, offered: Sequence[str]) -> str:
    notes = [note.rstrip(".") for note in _notes(inquiry, entity, field, offered) if note]
    return f"{field.name} ({', '.join(notes)})" if notes else field.name


def _notes(inquiry: Inquiry, entity: str, field: Field, offered: Sequence[str]) -> Iterator[str]:
    if field.kind is Kind.RELATION:
        yield f"{'many ' * field.is_many}{field.target if field.target in offered else 'by name'}"
    elif field.choices and field.kind is not Kind.BOOLEAN:
        yield descriptions.choices(inquiry, field.choices)
    yield _KINDS.get(field.kind, "")
    if not set(words(label := localize(field.label))) <= set(words(humanize(field.name))):
        yield label
    resolver = inquiry.permitted.get(entity)
    stored = (p for p in resolver.parameters if p.path == field.name) if resolver else ()
    yield next((descriptions.short(localize(parameter.description)) for parameter in stored), "")
    yield field.unit and f"in {field.unit}"
    yield descriptions.instructions(inquiry.schema.realm(Source(entity, field.name)))
