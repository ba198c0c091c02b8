"""What is public, one fact to a line. A compatible change only adds lines."""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path

from django.core.management import find_commands, load_command_class
from django.template import engines
from django.urls import get_resolver
from django.urls.resolvers import URLResolver

import config
from config import environment
from security.conf import Options
from security.language_model import LanguageModelOptions

NAMES = {
    "assistant.functions": "function Call Response ConfirmOption Parameter",
    "assistant.middleware": "CommandBarMiddleware",
    "assistant.schema": "Query Mutation",
    "intents.admin": "ResolverAdmin ProfileAdmin PlaygroundAdmin LogAdmin UnansweredAdmin",
    "intents.log": "recent_requests",
    "intents.mixins": "IntentAdminMixin",
    "intents.models": "IntentResolver SearchProfile Playground LoggedRequest UnansweredRequest",
    "intents.panels": "web_panel",
    "intents.programs": "program Program Link",
    "intents.resolution": "resolve Resolution Status Context Answer",
    "realms.admin": "RealmAdmin",
    "realms.mappers": "mapper Lookup Match",
    "realms.models": "Realm",
    "security.admin": "ActivityAdmin RoleAdmin ApiTokenAdmin",
    "security.caller": "Caller",
    "security.errors": "UsherError Code",
    "security.gate": "Gate Rule caller_of",
    "security.middleware": "BearerTokenMiddleware accepts_tokens",
    "security.models": "Activity Role ApiToken",
    "security.scopes": "scope",
}
BUILT_BY_HOSTS = {"Response", "ConfirmOption", "Parameter", "Link", "Context", "Answer", "Match", "UsherError", "Rule"}


def public_surface():
    yield from _python()
    yield from _settings()
    yield from _commands()
    yield from _routes(get_resolver().url_patterns)
    yield from (f"tag {name}" for name in engines["django"].engine.template_libraries["usher"].tags)


def _python():
    for module, names in NAMES.items():
        for name in names.split():
            thing, path = getattr(import_module(module), name), f"{module}.{name}"
            yield path
            if inspect.isfunction(thing) or name in BUILT_BY_HOSTS:
                yield from _signature(path, thing)
            if inspect.isclass(thing) and not module.endswith(("admin", "models", "schema")):
                yield from _attributes(path, thing)


def _attributes(path, cls):
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    for name in sorted({*dir(cls), *fields, *inspect.get_annotations(cls)}):
        if not name.startswith("_"):
            yield f"{path}.{name}"
            if inspect.isfunction(method := getattr(cls, name, None)) or inspect.ismethod(method):
                yield from _signature(f"{path}.{name}", method)


def _signature(path, function):
    parameters = inspect.signature(function).parameters.values()
    yield f"{path} requires ({', '.join(one.name for one in parameters if one.default is one.empty)})"
    for position, one in enumerate(parameters):
        yield f"{path} takes {one.name}"
        if one.kind is one.POSITIONAL_OR_KEYWORD:
            yield f"{path} takes {one.name} at {position}"


def _settings():
    for prefix, section in [("USHER", Options), ("USHER LANGUAGE_MODEL", LanguageModelOptions)]:
        for field in section.model_fields.values():
            yield f"setting {prefix} {field.alias} = {field.default}"
    sources = "".join(file.read_text() for file in sorted(Path(config.__file__).parent.rglob("*.py")))
    yield from (f"variable {name}" for name in sorted(set(re.findall(r'"(USHER_[A-Z_]+)"', sources))))
    yield from (f"variable USHER_{name}" for name in environment._OPTIONS)


def _commands():
    for app in ("security", "intents", "assistant", "config", "demo"):
        for name in sorted(find_commands(Path(import_module(app).__file__).parent / "management")):
            yield from _flags(name, load_command_class(app, name).create_parser("usher", name))


def _flags(name, parser):
    required = [action.dest for action in parser._actions if action.required and action.nargs != "*"]
    yield f"command {name} requires ({', '.join(required)})"
    for action in parser._actions:
        for flag in action.option_strings or [action.dest]:
            yield f"command {name} {flag}"
            yield from (f"command {name} {flag} {choice}" for choice in action.choices or ())
        for word, inner in action.choices.items() if isinstance(action.choices, dict) else ():
            yield from _flags(f"{name} {word}", inner)


def _routes(patterns, prefix="/", namespace=""):
    for one in patterns:
        if isinstance(one, URLResolver):
            inner = f"{namespace}{one.namespace}:" if one.namespace else namespace
            yield from _routes(one.url_patterns, f"{prefix}{one.pattern}", inner)
        elif one.name and "usher" in prefix:
            yield f"route {namespace}{one.name} {prefix}{one.pattern}"
