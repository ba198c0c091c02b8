"""A conversation as a language model is shown it: what she was shown, and what functions answered.

It is made anew from the stored turns and calls, so every call has its result, whatever became of it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.utils.text import Truncator

from assistant.conversations import history
from assistant.enums import CallStatus, ResponseType
from assistant.models import Conversation, FunctionCall, Turn
from assistant.transactions import own_database
from intents.interpreters.llm.chat import Json, message, tool_messages
from security.caller import Caller

MOST_TURNS = 20
BUDGET = 6000
"""Characters of earlier turns, about 1,500 tokens."""
LONGEST_RESULT = 2000
LONGEST_REPLY = 600


@dataclass(frozen=True)
class Transcript:
    turns: Sequence[Turn] = ()
    """With their calls, from one of her messages on."""

    @classmethod
    def of(cls, caller: Caller, conversation: Conversation | None) -> Self:
        """The latest turns that fit the budget. A message goes or stays with all that came of it."""
        if conversation is None:
            return cls()
        turns = list(conversation.turns.using(own_database()).order_by("-number")[:MOST_TURNS])[::-1]
        history.load_calls(caller, turns)
        tails = [cls(turns[at:]) for at, turn in enumerate(turns) if turn.text]
        return next((tail for tail in tails if tail.size <= BUDGET), tails[-1] if tails else cls())

    @property
    def size(self) -> int:
        return len(json.dumps(self._messages(), ensure_ascii=False))

    @property
    def typed(self) -> str:
        return " ".join(turn.text for turn in self.turns)

    @property
    def calls(self) -> list[FunctionCall]:
        return [call for turn in self.turns for call in turn.calls.all()]

    @property
    def latest(self) -> "Transcript":
        """Her last message, and all that came of it."""
        return Transcript(self.turns[max((at for at, turn in enumerate(self.turns) if turn.text), default=0) :])

    def before(self, text: str) -> list[Json]:
        """The messages that end with a new one of hers. It cancels whatever is parked."""
        earlier = self._messages(is_moving_on=True) if self.size <= BUDGET else []
        return [*earlier, message("user", text)]

    def after_calls(self) -> list[Json]:
        """The messages that end with results, in place of the words that relayed them."""
        messages = self._messages()
        return messages[:-1] if messages and messages[-1]["role"] == "assistant" else messages

    def _messages(self, *, is_moving_on: bool = False) -> list[Json]:
        messages: list[Json] = []
        for turn in self.turns:
            # Some servers refuse two messages of one role in a row. The later reply is the one that still holds.
            if not turn.text and messages:
                messages.pop()
            made = [(call.name, _arguments(call), _result(call, is_moving_on)) for call in turn.calls.all()]
            messages += [message("user", turn.text)] if turn.text else []
            messages += tool_messages(made, len(messages))
            messages.append(message("assistant", Truncator(turn.reply).chars(LONGEST_REPLY)))
        return messages


def is_for_model(call: FunctionCall) -> bool:
    return not call.change and call.response_type in (ResponseType.RESPONSE_TO_AI, ResponseType.ERROR)


def _arguments(call: FunctionCall) -> Json:
    """Never the raw values: a key or a protected description stays on the server."""
    shown = {a.name: a.feedback if a.public_value is None else a.public_value for a in call.stored_arguments}
    return {name: value[:LONGEST_REPLY] if isinstance(value, str) else value for name, value in shown.items()}


def _result(call: FunctionCall, is_moving_on: bool) -> str:
    status, said = call.current_status, Truncator(call.message).chars(LONGEST_RESULT)
    if status is CallStatus.DONE:
        return (said or "Done.") if is_for_model(call) else f"Done. The user was shown: {said}"
    if status is CallStatus.FAILED:
        return f"Error: {said}"
    if status is CallStatus.AWAITING_CONFIRMATION and not is_moving_on:
        return "Not run yet. The user is being asked to confirm it."
    return "Not run. The user did not confirm it."
