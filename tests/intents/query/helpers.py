"""Short ways to build a query on the shop, and to compute it as one of its users."""

from datetime import UTC

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.query.checking import check
from intents.query.results import Result
from intents.query.serialization import encode
from intents.query.tree import Compare, Function, Measure, Value
from tests.shop.asking import caller

COUNT = Measure()


def schema_of(user):
    return LiveSchema.of(caller(user), current_catalog())


def entity(schema, model):
    return next(name for name, found in schema.entities.items() if found.model == f"shop.{model}")


def values(*given):
    return tuple(map(Value, given))


def where(path, operator="equals", *given):
    return Compare(path, Operator(operator), values(*given))


def measure(function, path, times=""):
    return Measure(Function(function), path, times)


def result(schema, query, time_zone=UTC, **options):
    """Its links are the encoded queries themselves."""
    return Result(schema, check(schema, query), time_zone=time_zone, link=encode, **options)


def texts(answer):
    return [[cell.text for cell in row] for row in answer.rows(100)]
