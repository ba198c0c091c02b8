"""Presents the parts of a query as parameters, under the names that the list's resolver gives them."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from intents.enums import DataType, Operator, ParameterType
from intents.introspection.lists import SEARCH
from intents.introspection.schema import LiveSchema
from intents.metadata.specs import ParameterSpec
from intents.pipeline.readings import Term
from intents.pipeline.slots import Argument, Slot, Value
from intents.pipeline.values import descending, scalar
from intents.programs.list_paths import shape_of, steps_along, to_lookup
from intents.query import tree
from intents.query.paths import no_such_field
from intents.query.schema import Kind, Source
from intents.query.words import Words
from realms.mappers import Match
from realms.text.translations import localize

RECORD = "_record"
CONDITION = "_condition"

_DATA_TYPES = {
    Kind.NUMBER: DataType.NUMERIC,
    Kind.BOOLEAN: DataType.BOOLEAN,
    Kind.DATE: DataType.DATE,
    Kind.DATETIME: DataType.DATETIME,
}


def slot_at(schema: LiveSchema, entity: str, path: tree.Path, *, is_required: bool = False) -> Slot:
    """The slot of a field, or with the empty path of the record itself."""
    if not path:
        noun, kind = localize(schema.entities[entity].nouns[0]), ParameterType.OBJECT_PARAMETER
        parameter = ParameterSpec(name=RECORD, label=noun, parameter_type=kind, required=is_required)
        return Slot(parameter, schema.table(Source(entity)))
    if not (along := steps_along(schema, entity, path)):
        raise no_such_field(path)
    owner, field = along[-1]
    parameter = _stored(schema, entity, ParameterType.FILTER, to_lookup(schema, entity, path)) or ParameterSpec(
        name=path,
        label=" ".join(localize(step.label) for _owner, step in along),
        parameter_type=ParameterType.FILTER,
        data_type=_DATA_TYPES.get(field.kind, DataType.CHARACTER),
        is_collection=field.kind in (Kind.TEXT, Kind.CHOICE, Kind.RELATION),
        unit=field.unit,
    )
    source = None if field.kind is Kind.BOOLEAN else field.choices or schema.table(Source(owner, field.name))
    return Slot(parameter.model_copy(update={"required": is_required}), source)


def number_slot(label: str, *, is_required: bool) -> Slot:
    kind, data_type = ParameterType.FILTER, DataType.NUMERIC
    return Slot(
        ParameterSpec(name="_measure", label=label, parameter_type=kind, data_type=data_type, required=is_required)
    )


def term_of(slot: Slot, value: tree.Value) -> Term:
    """A query's value as words, with what they are known to fit."""
    known = value.options if value.value is None else (value.value,)
    return Term(value.said, tuple(_match(slot, one) for one in known) or None)


def in_words(words: Words, entity: str, condition: tree.Condition, text: str) -> Argument:
    """A condition that is no comparison of one field."""
    if isinstance(condition, tree.Search):
        parameter = _stored(words.schema, entity, ParameterType.FILTER, SEARCH)
        if parameter:
            value = Value(condition.text, condition.text, condition.text)
            return Argument(Slot(parameter), Operator.CONTAINS, (value,), condition.text)
    said = words.condition(entity, condition)
    parameter = ParameterSpec(name=CONDITION, label=_("condition"), parameter_type=ParameterType.FILTER)
    return Argument(Slot(parameter, is_compound=True), Operator.EQUALS, (Value(text, said, said),), text or said)


def controls(words: Words, query: tree.Query) -> Iterator[tuple[tuple[tree.Sort, ...] | int, Argument]]:
    """A list's order and page size, each with its argument."""
    schema, entity = words.schema, query.subject
    if query.order:
        kind = ParameterType.ORDERED_BY
        parameter = _stored(schema, entity, kind) or ParameterSpec(
            name="_order", label=pgettext("of a list's rows", "order"), parameter_type=kind, is_collection=True
        )
        matches = [_sort_match(words, entity, parameter, sort) for sort in query.order]
        values = tuple(Value(match.description, match.description, match.value) for match in matches)
        text = ", ".join(match.description for match in matches)
        yield query.order, Argument(Slot(parameter), Operator.EQUALS, values, text)
    if query.limit:
        kind, size = ParameterType.ROWS_PER_PAGE, str(query.limit)
        parameter = _stored(schema, entity, kind) or ParameterSpec(
            name="_rows", label=_("rows per page"), parameter_type=kind
        )
        yield query.limit, Argument(Slot(parameter), Operator.EQUALS, (Value(size, size, query.limit),), size)


def _sort_match(words: Words, entity: str, parameter: ParameterSpec, sort: tree.Sort) -> Match:
    """A list's column goes by its own name, which may be a method's."""
    schema, match = words.schema, Match(sort.key.path, words.column(entity, sort.key))
    realm = schema.catalog.realms.get(parameter.realm)
    if realm and isinstance(sort.key, tree.Column):
        lookup, columns = to_lookup(schema, entity, sort.key.path), shape_of(schema, entity).sort_columns
        names = [name for name, column in columns.items() if column.path == lookup and not column.is_reversed]
        match = next((known for name in names for known in schema.catalog.domain(realm).map_description(name)), match)
    return descending(match) if sort.is_descending else match


def _stored(schema: LiveSchema, entity: str, kind: ParameterType, path: str | None = None) -> ParameterSpec | None:
    resolver = schema.catalog.resolvers.get(entity)
    parameters = (p for p in resolver.parameters if p.parameter_type is kind) if resolver else ()
    return next((p for p in parameters if path in (None, p.path)), None)


def _match(slot: Slot, value: tree.Scalar) -> Match:
    if slot.domain and (known := [one for one in slot.domain.values if str(one.value) == str(value)]):
        return Match(value, localize(known[0].description))
    if slot.holds_keys:
        return Match(value, "")
    return scalar(value) if isinstance(value, int | Decimal | date) else Match(value, value)
