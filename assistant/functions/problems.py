"""What is wrong with a declaration. Each problem is a fault and its repair, with a semicolon between."""

import inspect
import re
from collections.abc import Iterator
from typing import get_type_hints

from django.utils.functional import Promise

from assistant.functions import Call, ConfirmOption, Declaration, Response, find_declaration
from assistant.functions.signatures import Input, inputs_of
from intents.introspection.field_realms import Realms
from intents.metadata.generation.annotations import kind_of
from security.scopes import find_scope
from security.specs import model_of_permission

# What language models accept as the name of a tool.
_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
_NAME_REPAIR = "use up to 64 ASCII letters, digits, hyphens and underscores"
_PERMISSION_REPAIR = "name one that a model declares, as app_label.codename"


def declaration_problems(declaration: Declaration) -> Iterator[str]:
    if not _NAME.fullmatch(declaration.name):
        yield f"{declaration.name!r} cannot be a name; {_NAME_REPAIR}"
    if (first := find_declaration(declaration.name)) and first is not declaration:
        yield f"{first.path} has the same name; give one of them another with name="
    if not declaration.permission:
        yield 'it has no permission; declare it with @function(permission="app_label.codename")'
    elif not model_of_permission(str(declaration.permission)):
        yield f"there is no permission {declaration.permission!r}; {_PERMISSION_REPAIR}"
    if isinstance(declaration.examples, str | Promise):
        yield "its examples are one string; give a list of sentences"
    yield from _option_problems(declaration)
    yield from _signature_problems(declaration)


def _option_problems(declaration: Declaration) -> Iterator[str]:
    options = declaration.confirm_options
    if options and not declaration.ask_for_confirmation:
        yield "it has confirm_options that would never be shown; remove them or ask_for_confirmation=False"
    if not all(isinstance(option, ConfirmOption) and option.caption for option in options):
        yield "a confirm option is malformed; give each as ConfirmOption(code, caption)"
        return
    codes = [option.code for option in options]
    for code in dict.fromkeys(codes):
        if not (isinstance(code, str) and _NAME.fullmatch(code)):
            yield f"{code!r} cannot be a confirm option's code; {_NAME_REPAIR}"
        elif codes.count(code) > 1:
            yield f"two confirm options have the code {code!r}; give each its own"


def _signature_problems(declaration: Declaration) -> Iterator[str]:
    handler = inspect.unwrap(declaration.handler)
    if inspect.isgeneratorfunction(handler) or inspect.isasyncgenfunction(handler):
        yield "it is a generator, so it cannot run in a transaction; return one Response"
    try:
        hints = get_type_hints(handler)
    except (NameError, AttributeError, SyntaxError, TypeError) as error:
        yield f"its annotations cannot be read ({error}); import their types at the top of the module"
        return
    if hints.get("return", Response) is not Response:
        yield "it does not return a Response; return Response.to_user, Response.to_ai or Response.error"
    parameters = iter(inspect.signature(handler).parameters.values())
    first = next(parameters, None)
    is_call = first and hints.get(first.name, Call if first.name == "call" else None) is Call
    if not (first and is_call and first.kind <= first.POSITIONAL_OR_KEYWORD):
        yield "its first parameter is not the call; start with `call: Call`"
        return
    for parameter in parameters:
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            yield from _input_problems(inputs_of(declaration)[parameter.name])
        else:
            yield f"{parameter.name!r} cannot be passed by name; give each parameter a name of its own"


def _input_problems(declared: Input) -> Iterator[str]:
    name, model, permission = declared.name, declared.model, declared.notes.permission
    if not (declared.choices or kind_of(declared.type, Realms())):
        yield (
            f"{name!r} has the type {declared.type!r}; "
            "use str, int, float, Decimal, bool, date, datetime, an enumeration, a Literal, a model or list[model]"
        )
    if model and not find_scope(model):
        yield (
            f"{name!r} is a {model._meta.label}, which has no scope; "
            "register one with @scope in an app's usher.py, or give the model an admin"
        )
    if declared.constraints and (model or declared.choices):
        yield f"the constraints on {name!r} would be ignored; test a row or a choice in the handler"
    if permission and not (model and model_of_permission(permission) is model):
        yield f"{name!r} is no row that can have the permission {permission!r}; name one of its own model's"
