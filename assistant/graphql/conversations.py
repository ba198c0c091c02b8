"""The root fields of conversations."""

import strawberry

from assistant.conversations import history, turns
from assistant.graphql.types import Conversation, ConversationPage, Turn, TurnPage
from intents.graphql import AnswerInput, ContextInput, to_answers, to_context
from security.gate import Rule, caller_of
from security.token_scopes import TokenScope


@strawberry.type
class ConversationsQuery:
    @strawberry.field(extensions=[Rule()], description="The caller's conversations.")
    def conversations(
        self, info: strawberry.Info, size: int | None = None, cursor: str | None = None
    ) -> ConversationPage:
        page = history.conversations(caller_of(info), size, cursor)
        return ConversationPage(items=[Conversation.of(row) for row in page.items], next_cursor=page.next_cursor)

    @strawberry.field(
        extensions=[Rule()], description="A conversation's latest turns, with its parked calls and its open question."
    )
    def turns(
        self, info: strawberry.Info, conversation_id: strawberry.ID, size: int | None = None, cursor: str | None = None
    ) -> TurnPage:
        page = history.turns(caller_of(info), conversation_id, size, cursor)
        return TurnPage(items=[Turn.of(turn) for turn in page.items], next_cursor=page.next_cursor)


@strawberry.type
class ConversationsMutation:
    @strawberry.mutation(
        extensions=[Rule(is_costly=True, scope=TokenScope.PROPOSE)],
        description="One turn of a conversation. Without an id, a new conversation starts. To answer its question, "
        "send the answer as the text or in `answers`. A repeat with the same idempotency key gives the same turn.",
    )
    def send_message(
        self,
        info: strawberry.Info,
        text: str,
        conversation_id: strawberry.ID | None = strawberry.UNSET,
        context: ContextInput | None = strawberry.UNSET,
        answers: list[AnswerInput] | None = strawberry.UNSET,
        idempotency_key: str | None = strawberry.UNSET,
    ) -> Turn:
        exchange = turns.send(
            caller_of(info),
            text,
            conversation_id=conversation_id or None,
            context=to_context(context),
            answers=to_answers(answers),
            idempotency_key=idempotency_key or None,
        )
        return Turn.of(exchange.turn, exchange.page)

    @strawberry.mutation(
        extensions=[Rule()], description="Deletes a conversation and cancels its parked calls. Returns its id."
    )
    def delete_conversation(self, info: strawberry.Info, conversation_id: strawberry.ID) -> strawberry.ID:
        history.delete(caller_of(info), conversation_id)
        return conversation_id
