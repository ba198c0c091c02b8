"""Finds the currency of an amount, so that amounts in different ones are never added up."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from intents.introspection.schema import LiveSchema
from intents.query.errors import InvalidQueryError
from intents.query.paths import Route
from intents.query.schema import Kind, fields_along
from intents.query.shapes import Item
from intents.query.tree import Function, Measure, Path, join
from realms.columns import field_at

_CURRENCY = re.compile(r"(currency|moneda|divisa)(_?(code|iso))?", re.IGNORECASE)
# Other whole numbers beside a currency are quantities.
_MONEY = re.compile(r"amount|total|price|cost|fee|balance|cents|salary|importe|precio|saldo", re.IGNORECASE)


def mixed_currencies(schema: LiveSchema, entity: str, rows: QuerySet[Any], items: Iterable[Item]) -> list[Path]:
    """The paths of the currencies that differ among the rows, for these measures. Without one it asks no query."""
    paths = dict.fromkeys(path for item in items for path in _currencies(schema, entity, item))
    return [path for path in paths if len(rows.order_by().values_list(path).distinct()[:2]) > 1]


def is_readable(schema: LiveSchema, entity: str, path: Path) -> bool:
    fields = fields_along(schema, entity, path)
    return fields is not None and all(field.is_readable for field in fields) and not Route(schema, entity, path).guard


def mixed_currencies_error() -> InvalidQueryError:
    return InvalidQueryError(_("These amounts are in different currencies. Ask about one currency at a time."))


def _currencies(schema: LiveSchema, entity: str, item: Item) -> Iterator[Path]:
    if not isinstance(item, Measure) or item.function in (Function.COUNT, Function.DISTINCT):
        return
    for path in filter(None, (item.path, item.times)):
        route = Route(schema, entity, path)
        if route.kind is not Kind.NUMBER:
            continue
        name = route.steps[-1].lookup
        if field_at(route.model, f"{name}_currency"):
            yield join(route.row.lookup, f"{name}_currency")
        elif not isinstance(route.column, models.IntegerField) or _MONEY.search(name):
            yield from (join(route.row.lookup, found) for found in islice(_declared(route.model), 1))


def _declared(model: type[models.Model]) -> Iterator[Path]:
    """The model's own currency, and then that of a row that it must belong to, as a line does to its order."""
    parents: list[tuple[str, Any]] = [
        (f.name, f.related_model) for f in model._meta.concrete_fields if f.related_model and not f.null
    ]
    for path, owner in [("", model), *parents]:
        yield from (join(path, f.name) for f in owner._meta.concrete_fields if _CURRENCY.fullmatch(f.name))
