"""Tells apart the options of a question that have one name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal

from django.db.models import Model
from django.utils import timezone
from django.utils.text import Truncator

from intents.introspection.schema import LiveSchema
from intents.pipeline.values import scalar
from intents.query.schema import Field, Kind, Source
from realms.text.translations import localize
from security.errors import contained

_LONGEST_DETAIL = 40
_MOST_FIELDS = 12


def told_apart(schema: LiveSchema, labels: list[str], rows: Sequence[Model]) -> list[str]:
    """The labels, each with the readable field in which their rows differ most. Any still alike are numbered."""
    if len(set(labels)) == len(labels):
        return labels
    best = labels
    with contained("the details of namesakes"):
        for details in _details(schema, rows) if rows else ():
            detailed = [f"{label} ({one})" if one else label for label, one in zip(labels, details, strict=True)]
            best = max(best, detailed, key=lambda texts: len(set(texts)))
            if len(set(best)) == len(best):
                break
    counts = Counter(best)
    return [f"{label} [{number}]" if counts[label] > 1 else label for number, label in enumerate(best, 1)]


def _details(schema: LiveSchema, rows: Sequence[Model]) -> Iterator[list[str]]:
    """One field's text for each row, a field at a time: the list's columns first, and keys last."""
    entity = next((name for name in schema.entities if schema.model(name) is type(rows[0])), None)
    if entity is None:
        return
    hers = {row.pk: row for row in schema.rows(entity).filter(pk__in=[row.pk for row in rows])}
    fields = [field for field in schema.fields(entity).values() if _is_telling(schema, entity, field)]
    for field in sorted(fields, key=lambda field: (field.is_key, not field.is_listed))[:_MOST_FIELDS]:
        yield [_text(schema, entity, field, hers[row.pk]) if row.pk in hers else "" for row in rows]


def _is_telling(schema: LiveSchema, entity: str, field: Field) -> bool:
    is_plain = not (field.is_many or field.is_reverse or field.is_prose or field.lookup)
    if not (field.is_readable and is_plain) or field.kind in (Kind.FILTER, Kind.OTHER):
        return False
    realm = schema.realm(Source(entity, field.name))
    return not (realm and realm.is_protected) and schema.readable_rows(entity, field.name) is None


def _text(schema: LiveSchema, entity: str, field: Field, row: Model) -> str:
    value = getattr(row, field.name, None)
    if value in (None, ""):
        return ""
    if isinstance(value, Model):
        value = schema.name_of(Source(entity, field.name), value)
    elif field.choices and (known := field.choices.map_description(str(value))):
        value = known[0].description
    elif isinstance(value, int | float | Decimal | date):
        local = timezone.localtime(value) if isinstance(value, datetime) and value.tzinfo else value
        value = f"{localize(field.label)}: {scalar(local).description}"
    return Truncator(str(value)).chars(_LONGEST_DETAIL)
