"""Functions and their calls' arguments as plain, validated data."""

from typing import Any

from intents.metadata.specs import ResolverSpec
from realms.text.translations import Text
from security.specs import Name, Spec

PROGRAM = "function"


def resolver_name(function_name: str) -> str:
    """A function's name in the catalog and the index, which it shares with the pages."""
    return f"{PROGRAM}:{function_name}"


class OptionSpec(Spec):
    code: Name
    caption: Text
    style_is_primary: bool = False


class FunctionSpec(ResolverSpec):
    """A resolver that opens no page. Its object name is the function's name."""

    is_enabled: bool = True
    ask_for_confirmation: bool = True
    confirm_options: tuple[OptionSpec, ...] = ()
    """The developer's own buttons."""


class StoredArgument(Spec):
    """An argument of a call: what she was shown, and what the handler is to get."""

    name: str
    label: str
    feedback: str
    public_value: Any = None
    raw: Any = None
    """As JSON. For a row, its key."""
    model: str = ""
    is_revealing: bool = False
    """The raw value gives away a protected description, so it is kept only until the call is settled."""
