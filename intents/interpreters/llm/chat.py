"""Chat completions, within a time limit and a budget."""

import json
from collections.abc import Sequence
from time import perf_counter

from pydantic import BaseModel, Field, ValidationError

from intents.interpreters.llm.budget import Budget, BudgetError
from intents.interpreters.llm.client import ModelError, RejectedError, TooSlowError, server_at
from intents.interpreters.llm.dialects import Dialect
from intents.interpreters.llm.messages import Json, Reply
from intents.pipeline.inquiry import Usage
from security.caller import Caller
from security.conf import options
from security.language_model import LanguageModelOptions

CHARACTERS_PER_TOKEN = 4
"""For the budget, where the server gives no count."""


class _Choice(BaseModel):
    message: Reply


class _Tokens(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, le=10**8)
    completion_tokens: int | None = Field(None, ge=0, le=10**8)
    total_tokens: int | None = Field(None, ge=0, le=10**9)

    @property
    def billed(self) -> int:
        """Some servers count reasoning only in the total."""
        return max(self.total_tokens or 0, (self.prompt_tokens or 0) + (self.completion_tokens or 0))


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


_dialects: dict[str, Dialect] = {}


class Chat:
    """The requests for one sentence or turn. They share one TIMEOUT, and add to one `Usage` and the caller's budget."""

    def __init__(self, settings: LanguageModelOptions, usage: Usage, caller: Caller | None) -> None:
        self.settings, self.usage = settings, usage
        self._budget = Budget(settings, caller) if caller else None
        self._key = settings.model_dump_json()

    @property
    def dialect(self) -> Dialect:
        return _dialects.get(self._key, Dialect())

    @property
    def is_over_budget(self) -> bool:
        return bool(self._budget and self._budget.is_spent())

    def ask(self, messages: Sequence[Json], *, schema: Json | None = None, tools: Sequence[Json] = ()) -> Reply:
        """Give a schema or tools. Some servers ignore the tools of a request that has both."""
        if self.is_over_budget:
            raise BudgetError
        request = {"temperature": 0, **self.settings.extra_body, "messages": messages}
        request |= {"tools": tools} if tools else {}
        try:
            body = self._negotiate(request, schema)
        except TooSlowError:
            self._charge(_estimate(request))  # The server bills for an answer that came too late.
            raise
        try:
            completion = _Completion.model_validate_json(body)
        except ValidationError:
            self._charge(_estimate(request, body))
            raise ModelError("the answer is no chat completion", body[:500].decode(errors="replace")) from None
        tokens = completion.usage or _Tokens.model_construct()
        self.usage.prompt_tokens += tokens.prompt_tokens or 0
        self.usage.completion_tokens += tokens.completion_tokens or 0
        self._charge(tokens.billed or _estimate(request, body))
        return completion.choices[0].message

    def _negotiate(self, request: Json, schema: Json | None) -> bytes:
        dialect = self.dialect
        while True:
            try:
                body = self._post(dialect.adapt(request, schema))
            except RejectedError as error:
                dialect = dialect.after(error, request, schema)
            else:
                _dialects[self._key] = dialect
                return body

    def _post(self, request: Json) -> bytes:
        endpoint = server_at(self.settings.base_url, self.settings.api_key).chat
        start, left = perf_counter(), self.settings.timeout - self.usage.milliseconds / 1000
        try:
            return endpoint.post(left, model=self.settings.model, messages=request.pop("messages"), extra_body=request)
        finally:
            self.usage.calls += 1
            self.usage.milliseconds += (perf_counter() - start) * 1000

    def _charge(self, tokens: int) -> None:
        if self._budget:
            self._budget.charge(tokens)


def chat_settings() -> LanguageModelOptions | None:
    """The options, if a chat model is to be asked at all."""
    settings = options().language_model
    return settings if settings and settings.ask != "never" else None


def _estimate(request: Json, answer: bytes = b"") -> int:
    return (len(json.dumps(request, ensure_ascii=False)) + len(answer)) // CHARACTERS_PER_TOKEN
