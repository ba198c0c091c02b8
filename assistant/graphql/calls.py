"""The root fields that run functions."""

import strawberry
from strawberry.scalars import JSON

from assistant.changes.undoing import undo
from assistant.conversations.turns import follow_up
from assistant.functions import calls
from assistant.graphql.types import FunctionCall, Turn
from security.gate import Rule, caller_of
from security.token_scopes import TokenScope


@strawberry.type
class CallsQuery:
    @strawberry.field(extensions=[Rule()], description="One of the caller's calls, as it stands now.")
    def function_call(self, info: strawberry.Info, call_id: strawberry.ID) -> FunctionCall:
        return FunctionCall.of(calls.find(caller_of(info), call_id))


@strawberry.type
class CallsMutation:
    @strawberry.mutation(
        extensions=[Rule(is_costly=True, scope=TokenScope.PROPOSE)],
        description="Runs a custom function, or parks it until it is confirmed. A description that fits several rows "
        "is the error AMBIGUOUS_ARGUMENT. A repeat with the same idempotency key gives the same call.",
    )
    def invoke_function(
        self,
        info: strawberry.Info,
        name: str,
        arguments: JSON | None = strawberry.UNSET,
        idempotency_key: str | None = strawberry.UNSET,
    ) -> FunctionCall:
        given = None if arguments is strawberry.UNSET else arguments
        return FunctionCall.of(calls.invoke(caller_of(info), name, given, idempotency_key=idempotency_key or None))

    @strawberry.mutation(
        extensions=[Rule(is_costly=True)],
        description="Presses one of a parked call's buttons. The default ones have the codes `confirm` and `cancel`.",
    )
    def confirm_function(self, info: strawberry.Info, call_id: strawberry.ID, option: str) -> FunctionCall:
        caller = caller_of(info)
        return FunctionCall.of(follow_up(caller, calls.confirm(caller, call_id, option)))

    @strawberry.mutation(
        extensions=[Rule(scope=TokenScope.PROPOSE)],
        description="Cancels a parked call without running it, whatever its buttons.",
    )
    def dismiss_function(self, info: strawberry.Info, call_id: strawberry.ID) -> FunctionCall:
        caller = caller_of(info)
        return FunctionCall.of(follow_up(caller, calls.dismiss(caller, call_id)))

    @strawberry.mutation(
        extensions=[Rule(is_costly=True)],
        description="Takes back a field edit, unless one of its rows has changed since. The turn says what came of it.",
    )
    def undo_change(self, info: strawberry.Info, call_id: strawberry.ID) -> Turn:
        return Turn.of(undo(caller_of(info), call_id))
