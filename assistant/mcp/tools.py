"""What a tool is, and the gate that each call of one passes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import cleandoc
from typing import Any, get_type_hints

from django.utils.translation import gettext as _
from pydantic import ValidationError

from assistant.mcp.shapes import Input, Output
from intents.query import public
from security.api.meter import Meter
from security.caller import Caller
from security.errors import Code, UsherError
from security.token_scopes import TokenScope, narrow, require_scope

MOST_PROBLEMS = 5


@dataclass(frozen=True)
class Agent:
    """Acts for a user. Whatever signed it in, it may at most propose."""

    caller: Caller
    base_url: str
    """What goes before a path to make a link."""

    def __post_init__(self) -> None:
        narrow(self.caller.request, TokenScope.PROPOSE)


@dataclass(frozen=True)
class Tool:
    """Its function's name, docstring and annotations are all that a model is told."""

    function: Callable[[Agent, Any], Output]
    scope: TokenScope = TokenScope.READ
    writes: bool = False
    repair: str = ""
    """Follows the message of an error in its arguments."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def input(self) -> type[Input]:
        return get_type_hints(self.function)["given"]

    @cached_property
    def definition(self) -> dict[str, Any]:
        takes = self.input.model_json_schema()
        if self.input.spells_out_query:
            document = dict(public.json_schema())
            takes["$defs"] |= document.pop("$defs")
            takes["properties"]["query"] = document | takes["properties"]["query"] | {"additionalProperties": False}
        return {
            "name": self.name,
            "description": cleandoc(self.function.__doc__ or ""),
            "inputSchema": _untitled(takes),
            "outputSchema": _untitled(get_type_hints(self.function)["return"].model_json_schema(mode="serialization")),
            "annotations": {"readOnlyHint": not self.writes, "destructiveHint": False, "openWorldHint": False},
        }

    def call(self, agent: Agent, arguments: object) -> dict[str, Any]:
        require_scope(agent.caller.request, self.scope)
        try:
            return self.function(agent, self._read(arguments)).model_dump(mode="json")
        except UsherError as error:
            if self.repair and error.code in (Code.BAD_INPUT, Code.INVALID_ARGUMENT, Code.NOT_FOUND):
                raise UsherError(error.code, f"{error} {self.repair}") from None
            raise

    def _read(self, arguments: object) -> Input:
        try:
            return self.input.model_validate(arguments, by_name=False)
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, one['loc']))[:100]}: {one['msg']}." for one in error.errors())
            raise UsherError(Code.BAD_INPUT, " ".join(list(problems)[:MOST_PROBLEMS])) from None


def call(agent: Agent, tools: dict[str, Tool], name: str, arguments: object) -> dict[str, Any]:
    """Each call counts against the user's rate as a costly field does."""
    agent.caller.require_sign_in()
    meter = Meter.of(agent.caller)
    with meter.measuring():
        meter.use(is_costly=True, is_preview=False)
        if name not in tools:
            raise UsherError(Code.NOT_FOUND, _("There is no such tool. List the tools again."))
        return tools[name].call(agent, arguments)


def _untitled(schema: Any) -> Any:
    """Pydantic's titles only repeat the names, and a model pays for each token."""
    if isinstance(schema, dict):
        return {key: _untitled(part) for key, part in schema.items() if not (key == "title" and isinstance(part, str))}
    return [_untitled(part) for part in schema] if isinstance(schema, list) else schema
