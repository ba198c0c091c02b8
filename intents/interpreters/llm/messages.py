"""The messages of a chat completion: reading the model's, and writing those that go to it."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from pydantic import BaseModel, field_validator, model_validator
from pydantic_core import from_json

from intents.interpreters.llm.client import ModelError

Json = dict[str, Any]

_MESSAGE_KEYS = {"role", "content", "tool_calls", "tool_call_id"}
_CALL_KEYS = {"id", "type", "function"}
_THOUGHTS = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)


class ToolCall(BaseModel):
    name: str
    arguments: Any = None
    """JSON text or, from some servers, the object itself."""

    @property
    def given(self) -> object:
        """The arguments, or None if they are broken."""
        if not isinstance(self.arguments, str):
            return {} if self.arguments is None else self.arguments
        try:
            return from_json(self.arguments.strip() or "{}", allow_inf_nan=False)
        except ValueError:
            return None

    def replayed(self, original: Json) -> Json:
        """The call as it came, but for a name or arguments that no server would take back."""
        given, arguments = self.given, self.arguments
        if not (isinstance(given, Mapping) and isinstance(arguments, str) and arguments.strip()):
            arguments = json.dumps(given if isinstance(given, Mapping) else {}, ensure_ascii=False)
        name = re.sub(r"[^\w-]", "_", self.name[:64], flags=re.ASCII) or "_"
        return {**original, "type": "function", "function": {"name": name, "arguments": arguments}}


class Reply(BaseModel):
    content: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    original: Json

    @model_validator(mode="before")
    @classmethod
    def _keep_original(cls, given: Any) -> Any:
        return {**given, "original": given} if isinstance(given, dict) else given

    @field_validator("content", mode="before")
    @classmethod
    def _as_text(cls, content: Any) -> Any:
        if isinstance(content, list):
            content = "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
        return _THOUGHTS.sub("", content).strip() if isinstance(content, str) else content or ""

    @field_validator("tool_calls", mode="before")
    @classmethod
    def _functions(cls, calls: Any) -> Any:
        is_listed = isinstance(calls, list) and all(isinstance(call, dict) for call in calls)
        return [call.get("function") for call in calls] if is_listed else calls or ()

    @property
    def document(self) -> object:
        """The JSON object in the content, with or without a code fence or a sentence around it."""
        try:
            return from_json(self.content[self.content.index("{") : self.content.rindex("}") + 1], allow_inf_nan=False)
        except ValueError:
            raise ModelError("the answer is not JSON", self.content) from None

    def replayed(self, most_calls: int) -> Json:
        """The message as it came, to send back. Some servers go on only from their own reasoning or its signature."""
        kept = {key: value for key, value in self.original.items() if value is not None}
        originals = kept.pop("tool_calls", None) or ()
        calls = [call.replayed(original) for call, original in zip(self.tool_calls, originals, strict=True)]
        return {"content": "", **kept, "role": "assistant"} | ({"tool_calls": calls[:most_calls]} if calls else {})


def message(role: str, content: str) -> Json:
    return {"role": role, "content": content}


def tool(name: str, description: str, parameters: Json) -> Json:
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def own_fields(said: Json) -> set[str]:
    """The names of the fields that a server added to a message or its calls."""
    return (said.keys() - _MESSAGE_KEYS).union(*(call.keys() - _CALL_KEYS for call in said.get("tool_calls", ())))


def plain(said: Json) -> Json:
    """The message without those fields."""
    calls = [{key: call[key] for key in call if key in _CALL_KEYS} for call in said.get("tool_calls", ())]
    return {key: said[key] for key in said if key in _MESSAGE_KEYS} | ({"tool_calls": calls} if calls else {})


def calling(calls: Iterable[tuple[str, Json]]) -> Json:
    """An assistant's message with calls, as (name, arguments), that the model did not make itself."""
    made = [ToolCall(name=name, arguments=arguments).replayed({}) for name, arguments in calls]
    return {**message("assistant", ""), "tool_calls": made}


def with_results(earlier: Sequence[Json], asking: Json, results: Iterable[str]) -> list[Json]:
    """The earlier messages, one that makes calls, and one that answers each. A call keeps its id if that is unique."""
    taken = {said.get("tool_call_id") for said in earlier}
    spare = (f"call{number:05}" for number in count(1))  # Some servers insist on nine letters and digits.
    calls, answers = [], []
    for call, result in zip(asking["tool_calls"], results, strict=True):
        call_id = call.get("id")
        while not (call_id and isinstance(call_id, str)) or call_id in taken:
            call_id = next(spare)
        taken.add(call_id)
        calls.append({**call, "id": call_id})
        answers.append({**message("tool", result), "tool_call_id": call_id})
    return [*earlier, {**asking, "tool_calls": calls}, *answers]
