"""A conversation as a language model is shown it: what she was shown, its own calls, and what they answered.

It is made anew from the stored turns and calls, so every call has its result, whatever became of it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.utils.text import Truncator

from assistant.conversations import history
from assistant.conversations.steps import Outcome, steps_of
from assistant.enums import CallStatus, ResponseType
from assistant.models import Conversation, FunctionCall, Turn
from assistant.transactions import own_database
from intents.interpreters.llm.messages import Json, calling, message, plain, with_results
from security.caller import Caller

MOST_TURNS = 20
BUDGET = 6000
"""Characters of earlier turns, about 1,500 tokens."""
BUDGET_WITH_REASONING = 30_000
"""The same with the reasoning and signatures that a model adds to its messages."""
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
        return next((tail for tail in tails if tail.fits), tails[-1] if tails else cls())

    @property
    def fits(self) -> bool:
        messages = self._messages()
        return _size(list(map(plain, messages))) <= BUDGET and _size(messages) <= BUDGET_WITH_REASONING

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
        earlier = self._messages(is_moving_on=True) if self.fits else []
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
            messages += [message("user", turn.text)] if turn.text else []
            messages = _with_turn(messages, turn, is_moving_on)
        return messages


def _with_turn(messages: list[Json], turn: Turn, is_moving_on: bool) -> list[Json]:
    """Add the calls that Usher made itself, then the model's as they came, and the reply that she was shown."""
    steps, calls = steps_of(turn), list(turn.calls.all())
    results: dict[object, str] = {call.pk: _result(call, is_moving_on) for call in calls}
    by_model = {outcome.call for step in steps for outcome in step.outcomes}
    if own := [call for call in calls if call.pk not in by_model]:
        asking = calling((call.name, _arguments(call)) for call in own)
        messages = with_results(messages, asking, (results[call.pk] for call in own))
    for step in steps:
        if step.outcomes:
            told = (results.get(outcome.call) or _tell(outcome) for outcome in step.outcomes)
            messages = with_results(messages, step.message, told)
    last_words = steps[-1].message if steps and not steps[-1].outcomes else {}
    return [*messages, last_words | message("assistant", Truncator(turn.reply).chars(LONGEST_REPLY))]


def _size(messages: list[Json]) -> int:
    return len(json.dumps(messages, ensure_ascii=False))


def _tell(outcome: Outcome) -> str:
    if outcome.error:
        return f"Error: {outcome.error}"
    return f"The user was shown: {Truncator(outcome.shown).chars(LONGEST_REPLY)}"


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
