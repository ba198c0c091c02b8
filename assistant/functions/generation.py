"""Stores the declared functions, keeping what operators edited and retiring what left the code."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, get_args, get_origin

from assistant.functions import Declaration, declarations, store
from assistant.functions.problems import declaration_problems
from assistant.functions.signatures import Input, inputs_of, summary_of
from assistant.functions.specs import PROGRAM, FunctionSpec, OptionSpec, resolver_name
from assistant.models import Function
from intents.enums import ParameterType
from intents.introspection.field_realms import Realms
from intents.introspection.texts import say, say_others
from intents.metadata.generation.annotations import kind_of
from intents.metadata.generation.run import Report, register_step
from intents.metadata.specs import ParameterSpec, humanize
from security.errors import Code, UsherError
from security.specs import SecuritySpec


@register_step
def generate_functions(realms: Realms) -> Callable[[Report], None]:
    return partial(_reconcile, [declared_spec(declaration, realms) for declaration in declarations.values()])


def declared_spec(declaration: Declaration, realms: Realms) -> FunctionSpec:
    """The function as its code has it."""
    if problem := next(declaration_problems(declaration), None):
        raise UsherError(Code.INVALID_METADATA, f"The function {declaration.path}: {problem}.")
    return FunctionSpec(
        name=resolver_name(declaration.name),
        title=say(declaration.title or humanize(declaration.name).capitalize()),
        description=say(declaration.description or summary_of(declaration)),
        examples=tuple(map(say, declaration.examples)),
        program=PROGRAM,
        object_name=declaration.name,
        security=SecuritySpec(permission=declaration.permission),
        parameters=tuple(_parameter(declaration, declared, realms) for declared in inputs_of(declaration).values()),
        ask_for_confirmation=declaration.ask_for_confirmation,
        confirm_options=tuple(
            OptionSpec(code=option.code, caption=say(option.caption), style_is_primary=option.style_is_primary)
            for option in declaration.confirm_options
        ),
    )


def _parameter(declaration: Declaration, declared: Input, realms: Realms) -> ParameterSpec:
    model = declared.model
    nouns = [model._meta.verbose_name] if model else []
    name = declared.name.removesuffix("s") if declared.is_list else declared.name
    is_named_for_model = model and name.replace("_", "") == model._meta.model_name
    nouns = [model._meta.verbose_name_plural, *nouns] if model and declared.is_list else nouns
    label = say(declared.notes.label or (nouns[0] if is_named_for_model else humanize(declared.name)))
    return ParameterSpec(
        name=declared.name,
        label=label,
        synonyms=say_others(nouns, label),
        description=say(declared.notes.description),
        parameter_type=ParameterType.OBJECT_PARAMETER if model else ParameterType.ATTRIBUTE_DEFAULT,
        required=declared.required,
        is_collection=declared.is_list,
        permission=declared.notes.permission,
        **_kind(declaration, declared, realms),
    )


def _kind(declaration: Declaration, declared: Input, realms: Realms) -> dict[str, Any]:
    if get_origin(declared.type) is not Literal:
        return kind_of(declared.type, realms) or {}
    choices = [(value, humanize(text) if isinstance(value, str) else text) for text, value in declared.choices.items()]
    kind = kind_of(type(get_args(declared.type)[0]), realms) or {}
    return kind | {"realm": realms.of_choices(f"{declaration.name}.{declared.name}", choices)}


def _reconcile(functions: list[FunctionSpec], report: Report) -> None:
    rows = {row.name: row for row in store.stored_functions()}
    for new in functions:
        report.reconcile(new.name, new, rows.pop(new.object_name, None), store.function_spec, partial(_save, new))
    gone = [name for name, row in rows.items() if not row.is_retired]
    Function.objects.filter(name__in=gone).update(is_retired=True)
    report.retired += map(resolver_name, gone)


def _save(new: FunctionSpec, merged: FunctionSpec, **extra: Any) -> None:
    """The permission and the set of buttons are the code's, even where an edit beside them was kept."""
    edited = {option.code: option for option in merged.confirm_options}
    fixed = {
        "security": merged.security.model_copy(update={"permission": new.security.permission}),
        "confirm_options": tuple(edited.get(option.code, option) for option in new.confirm_options),
    }
    store.save_function(merged.model_copy(update=fixed), **extra)
