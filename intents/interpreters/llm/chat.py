"""Chat completions, as servers really take and answer them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

from pydantic import BaseModel, Field, ValidationError, field_validator
from pydantic_core import from_json

from intents.interpreters.llm.client import ModelError, RejectedError, server_at
from intents.pipeline.inquiry import Usage
from security.conf import options
from security.language_model import LanguageModelOptions

Json = dict[str, Any]

FORMATS = ("json_schema", "json_object", "text")
"""The ways to ask for JSON, best first."""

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


class Reply(BaseModel):
    content: str = ""
    tool_calls: tuple[ToolCall, ...] = ()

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


class _Choice(BaseModel):
    message: Reply


class _Tokens(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, le=10**8)
    completion_tokens: int | None = Field(None, ge=0, le=10**8)


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


@dataclass(frozen=True)
class Dialect:
    """The optional parts of a request that a server takes."""

    format: str = FORMATS[0]
    has_temperature: bool = True

    def request(self, schema: Json | None) -> Json:
        request: Json = {"temperature": 0} if self.has_temperature else {}
        if schema and self.format == "json_schema":
            named = {"name": "answer", "strict": True, "schema": schema}
            request["response_format"] = {"type": self.format, "json_schema": named}
        elif schema and self.format == "json_object":
            request["response_format"] = {"type": self.format}
        return request

    def plainer(self, error: RejectedError, schema: Json | None) -> "Dialect":
        if self.has_temperature and "temperature" in error.detail:
            return replace(self, has_temperature=False)
        if schema and self.format != FORMATS[-1]:
            return replace(self, format=FORMATS[FORMATS.index(self.format) + 1])
        raise error


_dialects: dict[LanguageModelOptions, Dialect] = {}


class Chat:
    """The requests for one sentence or turn. They share one TIMEOUT, and add to one `Usage`."""

    def __init__(self, settings: LanguageModelOptions, usage: Usage) -> None:
        self.settings, self.usage = settings, usage
        self._endpoint = server_at(settings.base_url, settings.api_key).chat

    @property
    def dialect(self) -> Dialect:
        return _dialects.get(self.settings, Dialect())

    def ask(self, messages: Sequence[Json], *, schema: Json | None = None, tools: Sequence[Json] = ()) -> Reply:
        """Give a schema or tools. Some servers ignore the tools of a request that has both."""
        request, dialect = {"messages": messages} | ({"tools": tools} if tools else {}), self.dialect
        while True:
            try:
                body = self._post(request | dialect.request(schema))
                break
            except RejectedError as error:
                dialect = dialect.plainer(error, schema)
        _dialects[self.settings] = dialect
        try:
            completion = _Completion.model_validate_json(body)
        except ValidationError:
            raise ModelError("the answer is no chat completion", body[:500].decode(errors="replace")) from None
        if tokens := completion.usage:
            self.usage.prompt_tokens += tokens.prompt_tokens or 0
            self.usage.completion_tokens += tokens.completion_tokens or 0
        return completion.choices[0].message

    def _post(self, request: Json) -> bytes:
        start, left = perf_counter(), self.settings.timeout - self.usage.milliseconds / 1000
        try:
            return self._endpoint.post(left, model=self.settings.model, **request)
        finally:
            self.usage.calls += 1
            self.usage.milliseconds += (perf_counter() - start) * 1000


def chat_settings() -> LanguageModelOptions | None:
    """The options, if a chat model is to be asked at all."""
    settings = options().language_model
    return settings if settings and settings.ask != "never" else None


def message(role: str, content: str) -> Json:
    return {"role": role, "content": content}


def tool(name: str, description: str, parameters: Json) -> Json:
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def tool_messages(calls: Sequence[tuple[str, object, str]], first_number: int) -> list[Json]:
    """Calls as (name, arguments, result): one message that makes them all, and then one that answers each."""
    made: list[Json] = []
    results: list[Json] = []
    for number, (name, arguments, result) in enumerate(calls, first_number):
        call_id = f"call{number:05}"  # Some servers insist on nine letters and digits.
        text = json.dumps(arguments if isinstance(arguments, Mapping) else {}, ensure_ascii=False)
        made.append({"id": call_id, "type": "function", "function": {"name": name, "arguments": text}})
        results.append({**message("tool", result), "tool_call_id": call_id})
    return [{**message("assistant", ""), "tool_calls": made}, *results] if calls else []
