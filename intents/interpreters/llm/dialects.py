"""What a server takes in a request, learned from what it refuses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from intents.interpreters.llm.client import RejectedError
from intents.interpreters.llm.messages import Json, own_fields, plain

FORMATS = ("json_schema", "json_object", "text")
"""The ways to ask for JSON, best first."""

# Google's documented value for a call that Gemini did not make.
_NO_SIGNATURE = {"google": {"thought_signature": "skip_thought_signature_validator"}}
_NO_REASONING = " "  # An empty string is reported to count as missing.


@dataclass(frozen=True)
class Dialect:
    format: str = FORMATS[0]
    takes_temperature: bool = True
    reasons_with_tools: bool = True
    needs_signatures: bool = False
    """On the calls that Usher made itself, as does `needs_reasoning` on its own replies."""
    needs_reasoning: bool = False
    takes_own_fields: bool = True
    """Whether the server takes back the fields that it adds to its messages."""

    def adapt(self, request: Json, schema: Json | None) -> Json:
        request = {**request, "messages": list(map(self._adapt_message, request["messages"]))}
        if not self.takes_temperature:
            del request["temperature"]
        if "tools" in request and not self.reasons_with_tools:
            request["reasoning_effort"] = "none"
        if schema and self.format == "json_schema":
            named = {"name": "answer", "strict": True, "schema": schema}
            request["response_format"] = {"type": self.format, "json_schema": named}
        elif schema and self.format == "json_object":
            request["response_format"] = {"type": self.format}
        return request

    def after(self, error: RejectedError, request: Json, schema: Json | None) -> "Dialect":
        """The next one to try. If none would change the request, the error stands."""
        refused = self.adapt(request, schema)
        for dialect in self._remedies(error.detail, refused):
            if dialect.adapt(request, schema) != refused:
                return dialect
        raise error

    def _remedies(self, complaint: str, refused: Json) -> Iterator["Dialect"]:
        """None undoes another, so trying them comes to an end."""
        if "temperature" in complaint:
            yield replace(self, takes_temperature=False)
        if "reasoning_effort" in complaint:
            yield replace(self, reasons_with_tools=False)
        if "thought_signature" in complaint:
            yield replace(self, needs_signatures=True)
        if "reasoning_content" in complaint:
            yield replace(self, needs_reasoning=True)
        if any(name in complaint for said in refused["messages"] for name in own_fields(said)):
            yield replace(self, takes_own_fields=False)
        if self.format != FORMATS[-1]:
            yield replace(self, format=FORMATS[FORMATS.index(self.format) + 1])

    def _adapt_message(self, said: Json) -> Json:
        if said["role"] != "assistant":
            return said
        said, calls = dict(said), list(said.get("tool_calls", ()))
        if self.needs_reasoning:
            said["reasoning_content"] = said.get("reasoning_content") or _NO_REASONING
        if self.needs_signatures and calls:  # Of parallel calls, only the first is signed.
            calls[0] = {"extra_content": _NO_SIGNATURE, **calls[0]}
        said |= {"tool_calls": calls} if calls else {}
        return said if self.takes_own_fields else plain(said)
