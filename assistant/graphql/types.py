"""The GraphQL types of calls, turns and conversations."""

from datetime import datetime
from typing import Self

import strawberry
from django.utils import translation

from assistant import enums, models
from assistant.answers.stored import recomputed
from assistant.conversations.history import memory_of
from assistant.functions.calls import buttons, card_url
from assistant.graphql.changes import Change
from assistant.graphql.functions import ConfirmOption
from intents.enums import Operator
from intents.graphql import Clarification, ContextInput, Resolution, ResolvedParameter, to_context
from intents.graphql_results import Result
from intents.resolution import Resolution as Resolved
from security.gate import Blocking, caller_of

strawberry.enum(enums.CallStatus, name="FunctionCallStatus")
strawberry.enum(enums.ResponseType, name="FunctionResponseType")


@strawberry.type
class FunctionResponse:
    type: enums.ResponseType
    message: str
    url: str | None = strawberry.field(description="A page that the function offers.")
    link_text: str | None

    @classmethod
    def of(cls, call: models.FunctionCall) -> Self:
        kind = enums.ResponseType(call.response_type)
        return cls(type=kind, message=call.message, url=call.url or None, link_text=call.link_text or None)


@strawberry.type
class FunctionCall:
    id: strawberry.ID
    name: str
    title: str
    status: enums.CallStatus
    parameters: list[ResolvedParameter]
    confirm_options: list[ConfirmOption] = strawberry.field(description="Empty unless it awaits confirmation.")
    option: str | None = strawberry.field(description="The code of the button that settled it.")
    expires_at: datetime | None = strawberry.field(description="Null if it needed no confirmation.")
    card_url: str | None = strawberry.field(description="A page where the user, signed in, sees it and confirms it.")
    response: FunctionResponse | None
    change: Change | None = strawberry.field(description="Set for an edit, an action or a deletion in the admin.")
    follow_up: "Turn | None" = strawberry.field(
        description="What the assistant said or did next, when the call was parked in a conversation."
    )

    @classmethod
    def of(cls, call: models.FunctionCall) -> Self:
        status = call.current_status
        with translation.override(call.language):
            offered = buttons(call) if status is enums.CallStatus.AWAITING_CONFIRMATION else []
            confirm_options = [ConfirmOption.of(button) for button in offered]
        return cls(
            id=strawberry.ID(str(call.pk)),
            name=call.name,
            title=call.title,
            status=status,
            parameters=[
                ResolvedParameter(
                    name=a.name, label=a.label, operator=Operator.EQUALS, value=a.public_value, feedback=a.feedback
                )
                for a in call.stored_arguments
            ],
            confirm_options=confirm_options,
            option=call.option or None,
            expires_at=call.expires_at,
            card_url=card_url(call),
            response=FunctionResponse.of(call) if call.response_type else None,
            change=Change.of(call) if call.change else None,
            follow_up=Turn.of(call.follow_up) if call.follow_up else None,
        )


@strawberry.type
class Turn:
    conversation_id: strawberry.ID
    number: int = strawberry.field(description="Its place in the conversation, from 1.")
    text: str = strawberry.field(description="The user's message. Empty in a call's follow-up.")
    reply: str = strawberry.field(description="The assistant's words, as plain text.")
    url: str | None = strawberry.field(description="The page that it opened.")
    row_count: int | None = strawberry.field(description="How many rows the list that it opened had.")
    resolution: Resolution | None = strawberry.field(
        description="Set when the turn opens a page or asks about one. It is not stored: only sendMessage gives it."
    )
    calls: list[FunctionCall]
    clarification: Clarification | None = strawberry.field(
        description="Set while the turn's question, about a page or a function, is open."
    )
    interpreter: str = strawberry.field(description="Who decided it: `local`, `model` or `local_fallback`.")
    created_at: datetime
    query: strawberry.Private[object]

    @strawberry.field(
        extensions=[Blocking()],
        description="Its answer. No figure is stored: an earlier turn's is computed anew, within a preview's time, and "
        "is null once the user may no longer see what it asks about.",
    )
    def result(self, info: strawberry.Info, context: ContextInput | None = strawberry.UNSET) -> Result | None:
        if self.resolution:
            found = self.resolution.source.result
        else:
            found = recomputed(caller_of(info), self.query, to_context(context))
        return Result.of(found) if found else None

    @classmethod
    def of(cls, turn: models.Turn, page: Resolved | None = None) -> Self:
        conversation = turn.conversation
        question = memory_of(conversation).question if turn.number == conversation.turn_count else None
        return cls(
            conversation_id=strawberry.ID(str(conversation.pk)),
            number=turn.number,
            text=turn.text,
            reply=turn.reply,
            url=turn.url or None,
            row_count=turn.row_count,
            resolution=Resolution.of(page) if page else None,
            calls=[FunctionCall.of(call) for call in turn.calls.all()],
            clarification=Clarification.of(question.clarification) if question else None,
            interpreter=turn.interpreter,
            created_at=turn.created_at,
            query=turn.query,
        )


@strawberry.type
class TurnPage:
    items: list[Turn] = strawberry.field(description="In the order that they happened.")
    next_cursor: str | None = strawberry.field(description="Leads to earlier turns, if there are any.")


@strawberry.type
class Conversation:
    id: strawberry.ID
    title: str = strawberry.field(description="The start of its first message.")
    turn_count: int
    created_at: datetime
    updated_at: datetime

    @classmethod
    def of(cls, row: models.Conversation) -> Self:
        return cls(
            id=strawberry.ID(str(row.pk)),
            title=row.title,
            turn_count=row.turn_count,
            created_at=row.created_at,
            updated_at=row.updated_at,
        )


@strawberry.type
class ConversationPage:
    items: list[Conversation] = strawberry.field(description="The latest first.")
    next_cursor: str | None = strawberry.field(description="Leads to older conversations, if there are any.")
