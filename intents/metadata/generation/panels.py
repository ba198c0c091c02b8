"""The resolver of a marked view."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Model
from django.urls.converters import IntConverter

from intents.enums import ParameterType
from intents.introspection.field_realms import Realms
from intents.introspection.texts import say
from intents.metadata.generation.annotations import kind_of
from intents.metadata.specs import ParameterSpec, ResolverSpec
from intents.panels import Route
from security.specs import SecuritySpec


def panel_problems(route: Route) -> Iterator[str]:
    """What is wrong with the way that a view is marked, and how to repair it."""
    assert route.panel
    panel = route.panel
    if not route.name:
        yield "its route has no name; give it one"
    if bool(panel.permission) == bool(panel.access) or panel.access not in (None, "authenticated"):
        yield 'give either a permission or access="authenticated"'
    for name in panel.arguments.keys() - route.arguments.keys():
        yield f"its route has no argument {name!r}; remove it from `arguments`"
    for name, annotation in {**panel.arguments, **panel.filters}.items():
        if not kind_of(annotation, Realms()):
            yield f"{name!r} has the type {annotation!r}; use a model, a Choices class or a scalar type"


def panel_resolver(route: Route, realms: Realms) -> ResolverSpec:
    assert route.name
    assert route.panel
    panel = route.panel
    types = {name: int if isinstance(kind, IntConverter) else str for name, kind in route.arguments.items()}
    return ResolverSpec(
        name=route.name,
        title=say(panel.title),
        description=say(panel.description),
        examples=tuple(map(say, panel.examples)),
        program="web_panel",
        object_name=route.name,
        security=SecuritySpec.model_validate({"permission": panel.permission or "", "access": panel.access}),
        parameters=(
            *(_parameter(name, kind, realms, in_path=True) for name, kind in {**types, **panel.arguments}.items()),
            *(_parameter(name, kind, realms, in_path=False) for name, kind in panel.filters.items()),
        ),
    )


def _parameter(name: str, annotation: Any, realms: Realms, *, in_path: bool) -> ParameterSpec:
    return ParameterSpec(
        name=name,
        label=say(annotation._meta.verbose_name) if issubclass(annotation, Model) else "",
        parameter_type=ParameterType.OBJECT_PARAMETER if in_path else ParameterType.FILTER,
        required=in_path,
        **(kind_of(annotation, realms) or {}),
    )
