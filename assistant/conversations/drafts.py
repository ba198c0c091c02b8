"""Carries decisions out, each in one short transaction."""

from collections.abc import Sequence
from typing import Self

from assistant.conversations import history, replies, steps
from assistant.conversations.decisions import Decision, Parked
from assistant.conversations.dialogue import Dialogue
from assistant.conversations.transcript import Transcript, is_for_model
from assistant.functions import calls
from assistant.idempotency import NO_KEY, IdempotencyKey
from assistant.models import Conversation, FunctionCall, Turn
from assistant.ownership import owned
from assistant.transactions import atomic
from intents.interpreters.llm.opinions import FALLBACK
from intents.pipeline.clarifications import invalid_answer
from intents.resolution import Resolution
from security.caller import Caller


class Draft:
    """A stored turn that a language model may still add to."""

    def __init__(self, caller: Caller, turn: Turn, unheard: Sequence[FunctionCall] = ()) -> None:
        self.caller, self.turn = caller, turn
        self.page: Resolution | None = None
        self.unheard = unheard
        """The calls whose responses are for the model. Until it answers, the reply relays them."""
        self._lines: list[str | FunctionCall] = [*unheard]

    @classmethod
    def begin(
        cls,
        caller: Caller,
        conversation: Conversation | None,
        text: str,
        decision: Decision,
        *,
        is_answer: bool = False,
        key: IdempotencyKey = NO_KEY,
    ) -> Self:
        """Carry a decision out. `conversation` is as it was read before deciding."""
        with atomic():
            if earlier := history.turn_with(caller, key):
                return cls(caller, earlier)  # A repeat of the request has overtaken this one.
            current = history.find(caller, conversation.pk, lock=True) if conversation else history.create(caller, text)
            if is_answer and conversation and current.turn_count != conversation.turn_count:
                raise invalid_answer()  # Another request has answered the question meanwhile.
            for call in history.parked(current) if decision.parked is Parked.DISMISS else ():
                calls.dismiss(caller, call.pk)
            cancelled = [] if decision.parked is Parked.KEEP else history.cancel_parked(current)
            turn = Turn(text=text, idempotency_key=key.text, fingerprint=key.fingerprint)
            draft = cls(caller, history.append(current, turn, decision.memory))
            draft._lines += cancelled
            draft._carry_out(decision)
        return draft

    def carry_on(self, dialogue: Dialogue) -> None:
        """Give the model the responses that are meant for it, until none is left or it fails."""
        while self.unheard:
            conversation = self.turn.conversation
            decision = dialogue.carry_on(history.memory_of(conversation), Transcript.of(self.caller, conversation))
            with atomic():
                rows = owned(self.caller, Conversation).select_for_update()
                if not (current := rows.filter(pk=conversation.pk).first()) or current.turn_count != self.turn.number:
                    return  # She has moved on meanwhile.
                if decision is None:
                    self._carry_out(Decision(history.memory_of(current), interpreter=FALLBACK))
                    return
                self._lines = [line for line in self._lines if line not in self.unheard]
                current.memory = decision.memory.model_dump(mode="json")
                current.save(update_fields=["memory"])
                self.turn.conversation = current
                self._carry_out(decision)

    def _carry_out(self, decision: Decision) -> None:
        turn = self.turn
        started = [calls.start(self.caller, call, turn) for call in decision.calls]
        self.unheard = [call for call in started if is_for_model(call)]
        self._lines += [*started, *decision.says]
        if decision.page:
            self.page, turn.url, turn.row_count = decision.page, decision.page.url or "", decision.row_count
            turn.query = decision.query
        turn.reply = "\n".join(line if isinstance(line, str) else replies.about(line) for line in self._lines)
        turn.interpreter = decision.interpreter
        if decision.step:
            steps.keep(turn, decision.step)
        turn.save()
