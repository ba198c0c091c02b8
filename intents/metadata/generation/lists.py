"""The parameters of a change list."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib.admin.utils import model_format_dict
from django.db import models
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from intents.enums import DataType, Operator, ParameterType
from intents.introspection.field_realms import Realms
from intents.introspection.field_types import data_type_of, key_type_of, names_at, unit_of
from intents.introspection.forms import choices_of, has_live_choices
from intents.introspection.lists import SEARCH, Facet, ListShape, Origin
from intents.introspection.texts import say, say_others
from intents.metadata.specs import ParameterSpec
from realms.columns import field_at, is_secret_name, naming_fields
from security.permissions.list_pages import printed_paths
from security.permissions.probes import printed_in_name
from security.permissions.record_pages import shown_names
from security.savepoints import savepoint

_EQUALITY = (Operator.EQUALS, Operator.NOT_EQUALS)
_EMPTINESS = (Operator.EMPTY, Operator.NOT_EMPTY)
_BOUNDS = (Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL, Operator.BETWEEN)


def list_parameters(shape: ListShape, grid: str, realms: Realms) -> Iterator[ParameterSpec]:
    for facet in (*shape.mentioned.values(), *_other_facets(shape)):
        names = names_at(shape.model, facet.path)
        if facet.column is not None:
            # A column of full names that sorts by the last name does not rename that field.
            is_part_of_name = facet.path in (naming := naming_fields(shape.model)) and len(naming) > 1
            names.insert(len(names) if is_part_of_name else 0, partial(shape.label, facet.column))
        yield ParameterSpec(
            name=facet.path,
            label=say(names[0]),
            synonyms=say_others([*names[1:], *_column_labels(shape, facet)], say(names[0])),
            description=say(getattr(facet.field, "help_text", "")),
            parameter_type=ParameterType.FILTER,
            field_path=facet.path,
            **_kind(shape, facet, realms),
        )
    for name, custom in shape.custom_filters.items():
        if not is_secret_name(name):
            # Its choices may be rows' data, so they are read from the live filter and never stored.
            realm = realms.of_choices(f"{grid}.{name}")
            yield ParameterSpec(name=name, label=say(custom.title), parameter_type=ParameterType.FILTER, realm=realm)
    yield from _controls(shape, grid, realms)


def list_notes(shape: ListShape) -> str:
    """The list's columns, filters and actions, in the active language."""
    names = model_format_dict(shape.admin.opts)
    # An action that is made for each request may be named after a row.
    declared = {getattr(action, "__name__", action) for action in shape.admin.actions or ()}
    offered = shape.admin.get_action_choices(shape.request, default_choices=[])
    actions = [str(title) for name, title in offered if name in declared]
    columns = [shape.label(column) for column in shape.list_display if not shape.shows_secret(column)]
    filters = [str(names_at(shape.model, path)[0]) for path, f in shape.mentioned.items() if f.origin is Origin.FILTER]
    filters += [str(custom.title) for custom in shape.custom_filters.values()]
    listed = ", ".join(dict.fromkeys(text.lower() for text in (*columns, *filters, *actions)))
    return gettext("%(records)s with %(columns)s") % {"records": names["verbose_name_plural"], "columns": listed}


def _other_facets(shape: ListShape) -> Iterator[Facet]:
    """The rest of what the admin prints, so that an operator can rename it or delete it too."""
    visibility, model = shape.visibility, shape.model
    paths = {*visibility.listed, *visibility.on_pages, *visibility.filtered, *printed_in_name(model)}
    paths |= {column.path for column in shape.sort_columns.values() if column.path}
    paths |= {inline.foreign_key.related_query_name() for inline in visibility.inlines}
    # A form may differ by row, and there may be no rows yet, or too many to ask about.
    for row in (model(), visibility.rows.order_by().first()):
        with suppress(Exception), savepoint():
            paths |= set(printed_paths(shape.admin, shown_names(shape.admin, shape.request, row or model())))
    through = {inline.model for inline in visibility.inlines}
    paths |= {field.name for field in model._meta.many_to_many if field.remote_field.through in through}
    positions = {field.name: position for position, field in enumerate(model._meta.get_fields())}
    for path in sorted(paths, key=lambda path: (positions.get(path, len(positions)), path)):
        is_taken = path in shape.mentioned or path in shape.custom_classes
        if not is_taken and (field := shape.field(path)) is not None and not shape.is_secret(path):
            related = field.related_model
            if not field.is_relation or (related and not related._meta.auto_created):
                yield Facet(path, field, Origin.PAGE)


def _kind(shape: ListShape, facet: Facet, realms: Realms) -> dict[str, Any]:
    """The data type, realm and operators that suit a facet's field."""
    field = facet.field
    may_be_empty = facet.has_empty_filter or field.null or field.many_to_many or getattr(field, "blank", False)
    emptiness = _EMPTINESS if may_be_empty else ()
    choice = {"is_collection": True, "operators": (*_EQUALITY, *emptiness)}
    if field.is_relation:
        return {"data_type": key_type_of(field.related_model), "realm": realms.of_rows(field.related_model), **choice}
    if not (data_type := data_type_of(field)):
        return {"operators": _EMPTINESS}
    if data_type is DataType.BOOLEAN:
        return {"data_type": data_type, "operators": (Operator.EQUALS, *(_EMPTINESS if field.null else ()))}
    if has_live_choices(field) or field.choices:
        choices = [] if has_live_choices(field) else choices_of(field)
        realm = realms.of_choices(f"{field.model._meta.label_lower}.{field.name}", choices)
        return {"data_type": data_type, "realm": realm, **choice}
    if data_type is not DataType.CHARACTER:
        unit = unit_of(data_type, *names_at(shape.model, facet.path), getattr(field, "help_text", ""))
        return {"data_type": data_type, "unit": unit, "operators": (*_EQUALITY, *_BOUNDS, *emptiness)}
    if facet.origin is Origin.SEARCH or isinstance(field, models.TextField) or not field_at(shape.model, facet.path):
        return {"operators": (Operator.CONTAINS, *emptiness)}
    operators = (*_EQUALITY, Operator.CONTAINS, *emptiness)
    return {"realm": realms.of_column(shape.model, facet.path), "is_collection": True, "operators": operators}


def _column_labels(shape: ListShape, facet: Facet) -> list[object]:
    return [partial(shape.label, c.column) for c in shape.sort_columns.values() if c.path == facet.path]


def _controls(shape: ListShape, grid: str, realms: Realms) -> Iterator[ParameterSpec]:
    if shape.search_fields:
        yield ParameterSpec(
            name=SEARCH,
            label=say(gettext_lazy("search")),
            description=say(gettext_lazy("Words for the list's search box.")),
            parameter_type=ParameterType.FILTER,
            field_path=SEARCH,
            operators=(Operator.CONTAINS,),
        )
    if columns := {
        key: [partial(shape.label, column.column), *(names_at(shape.model, column.path) if column.path else [])]
        for key, column in shape.sort_columns.items()
    }:
        yield ParameterSpec(
            name="_order",
            label=say(pgettext_lazy("of a list's rows", "order")),
            description=say(gettext_lazy("The columns to sort by. A leading minus sign sorts in descending order.")),
            parameter_type=ParameterType.ORDERED_BY,
            is_collection=True,
            realm=realms.of_order(grid, columns),
        )
    yield ParameterSpec(
        name="_rows",
        label=say(gettext_lazy("rows per page")),
        parameter_type=ParameterType.ROWS_PER_PAGE,
        data_type=DataType.INTEGER,
        realm=realms.of_page_sizes(),
    )
