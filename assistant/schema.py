"""Puts every app's root fields together. `schema.graphql` beside it is the reviewed copy."""

import strawberry
from strawberry.schema.config import StrawberryConfig
from strawberry.tools import merge_types

from assistant.graphql.bar import BarQuery
from assistant.graphql.calls import CallsMutation, CallsQuery
from assistant.graphql.conversations import ConversationsMutation, ConversationsQuery
from assistant.graphql.functions import FunctionsQuery
from intents.graphql import IntentsMutation, IntentsQuery
from security.gate import Gate

__all__ = ["Mutation", "Query"]

Query = merge_types("Query", (IntentsQuery, FunctionsQuery, CallsQuery, ConversationsQuery, BarQuery))
Mutation = merge_types("Mutation", (IntentsMutation, CallsMutation, ConversationsMutation))

schema = strawberry.Schema(Query, Mutation, extensions=[Gate], config=StrawberryConfig(disable_field_suggestions=True))
