"""The resolvers of one ModelAdmin: its list, and its four form operations."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from django.contrib.admin import ModelAdmin
from django.http import HttpRequest
from django.utils.text import camel_case_to_spaces, capfirst
from django.utils.translation import gettext, gettext_noop

from intents.enums import ParameterType
from intents.introspection.entities import ONLY_PARAMETERS
from intents.introspection.field_realms import Realms
from intents.introspection.lists import ListShape
from intents.introspection.names import object_name_of
from intents.introspection.texts import languages, say, say_others
from intents.metadata.generation.forms import form_parameters, record_parameter
from intents.metadata.generation.lists import list_notes, list_parameters
from intents.metadata.specs import ParameterSpec, ResolverSpec
from realms.columns import has_secret_key
from realms.text.translations import translated
from security.caller import Caller
from security.declarations import admin_option
from security.errors import contained
from security.permissions.admin_pages import openable_rows
from security.savepoints import savepoint
from security.specs import ActivityType, SecuritySpec

_TEXTS = {
    ActivityType.LIST: ("%(many)s", gettext_noop("Show, search and filter the list of %(many)s.")),
    ActivityType.INSERT: (gettext_noop("Add %(one)s"), gettext_noop("Create a new %(one)s.")),
    ActivityType.UPDATE: (gettext_noop("Change %(one)s"), gettext_noop("Edit an existing %(one)s.")),
    ActivityType.DISPLAY: (gettext_noop("View %(one)s"), gettext_noop("Open the details of one %(one)s.")),
    ActivityType.DELETE: (gettext_noop("Delete %(one)s"), gettext_noop("Remove one %(one)s.")),
}


def admin_resolvers(model_admin: ModelAdmin, request: HttpRequest, realms: Realms) -> Iterator[ResolverSpec]:
    shape, model = ListShape(model_admin, request), model_admin.model
    yield _resolver(shape, ActivityType.LIST, list_parameters(shape, _prefix(model_admin), realms))
    yield _resolver(shape, ActivityType.INSERT, _contained(form_parameters(shape, None, realms)))
    if has_secret_key(model):
        return
    record = record_parameter(model, realms)
    yield _resolver(shape, ActivityType.UPDATE, [record, *_change_parameters(shape, realms)])
    yield _resolver(shape, ActivityType.DISPLAY, [record])
    yield _resolver(shape, ActivityType.DELETE, [record])


def _change_parameters(shape: ListShape, realms: Realms) -> list[ParameterSpec]:
    """The fields of a change form may depend on its row, so one stands in for all."""
    if row := openable_rows(Caller.of(shape.request), shape.admin, ActivityType.UPDATE).sample():
        return _contained(form_parameters(shape, row, realms))
    with suppress(Exception), savepoint():  # Many forms take it for granted that their row was saved.
        return list(form_parameters(shape, shape.model(), realms))
    return _contained(form_parameters(shape, None, realms))


def _contained(parameters: Iterator[ParameterSpec]) -> list[ParameterSpec]:
    """A form that cannot be built here can still be opened."""
    with contained("the fields of a form"):
        return list(parameters)
    return []


def _prefix(model_admin: ModelAdmin) -> str:
    return object_name_of(model_admin).removeprefix("admin:")


def _resolver(shape: ListShape, operation: ActivityType, parameters: Iterable[ParameterSpec]) -> ResolverSpec:
    model_admin, opts = shape.admin, shape.admin.opts
    is_list = operation is ActivityType.LIST
    # A language that the model's name is not translated into would only add phrases that mix two.
    name = say(opts.verbose_name)
    spoken = list(name) if isinstance(name, dict) else languages()[:1]

    def fill(text: str) -> str:
        return capfirst(gettext(text) % {"one": opts.verbose_name, "many": opts.verbose_name_plural}) or ""

    title, description = (translated(partial(fill, text), spoken) for text in _TEXTS[operation])
    if given := admin_option(model_admin, "descriptions", {}).get(operation):
        description = say(given)
    other_names = [*admin_option(model_admin, "nouns"), camel_case_to_spaces(opts.object_name or "")]
    chosen = admin_option(model_admin, "parameters", None)
    return ResolverSpec(
        name=f"{_prefix(model_admin)}.{operation.value}",
        title=title,
        description=description,
        examples=tuple(map(say, admin_option(model_admin, "examples", {}).get(operation, ()))),
        nouns=(name, say(opts.verbose_name_plural), *say_others(other_names, name)),
        index_notes=translated(partial(list_notes, shape), spoken) if is_list else "",
        program="work_with" if is_list else "entity_manager",
        object_name=object_name_of(model_admin),
        security=SecuritySpec(
            entity_name=opts.object_name, transaction_name=opts.label_lower, standard_activity_type=operation
        ),
        constants={ONLY_PARAMETERS: True} if is_list else {"mode": operation.value},
        parameters=tuple(p for p in parameters if chosen is None or p.name in chosen or _is_control(p)),
    )


def _is_control(parameter: ParameterSpec) -> bool:
    return parameter.name.startswith("_") or parameter.parameter_type is ParameterType.OBJECT_PARAMETER
