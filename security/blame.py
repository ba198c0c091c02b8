"""Tells a crash in Usher's code from a failure in a host's, by the code that the exception passed through."""

import sys
from traceback import walk_tb

from security.installation import APPS

# What Usher computes with. No host's declaration reaches these, so they fail only if Usher misuses them.
_OWN = {*APPS, "anyascii", "babel", "fastembed", "numpy", "onnxruntime", "rapidfuzz", "snowballstemmer", "tokenizers"}
# These act on what a host declared: a queryset, a form, stored metadata. They may fail long after its hook returned.
_INTERPRETERS = {"django", "guardian", "psycopg", "pydantic", "pydantic_core"}
# These call a host's hooks and read what they return, which may be nonsense.
_BOUNDARY = ("security.permissions.", "security.caller", "realms.lookup.tables", "intents.introspection.")


def is_own_crash(error: BaseException) -> bool:
    """Whether Usher's code raised it, with none of a host's on the way."""
    passed = (frame.f_globals.get("__name__", "") for frame, _line in walk_tb(error.__traceback__))
    modules = [module for module in passed if _package(module) not in sys.stdlib_module_names]
    return (
        _package(type(error).__module__) not in _INTERPRETERS
        and all(_package(module) in _OWN | _INTERPRETERS for module in modules)
        and all(_package(raiser) in _OWN and not raiser.startswith(_BOUNDARY) for raiser in modules[-1:])
    )


def _package(module: str) -> str:
    return module.partition(".")[0]
