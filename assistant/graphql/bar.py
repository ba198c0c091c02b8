"""The root fields that the command bar needs besides conversing."""

import strawberry

from assistant import markup, offers
from assistant.graphql.offers import Offers
from assistant.suggestions import examples
from intents.graphql import AnswerInput, ContextInput, to_answers, to_context
from intents.log import recent_requests
from security.gate import Rule, caller_of


@strawberry.type
class Suggestions:
    recent: list[str] = strawberry.field(description="The caller's latest sentences that led to a page, newest first.")
    examples: list[str] = strawberry.field(description="Sentences that work for her. None holds a row's data.")


@strawberry.type
class BarQuery:
    @strawberry.field(
        extensions=[Rule(is_costly=True)],
        description="As `resolveIntent`, with functions ranked among the pages, answers and changes. It runs nothing.",
    )
    def offers(
        self,
        info: strawberry.Info,
        text: str,
        context: ContextInput | None = strawberry.UNSET,
        answers: list[AnswerInput] | None = strawberry.UNSET,
        preview: bool = False,
    ) -> Offers:
        return Offers.of(offers.read(caller_of(info), text, to_context(context), to_answers(answers), preview=preview))

    @strawberry.field(extensions=[Rule(is_costly=True)], description="What an empty command bar offers.")
    def suggestions(self, info: strawberry.Info, context: ContextInput | None = strawberry.UNSET) -> Suggestions:
        caller = caller_of(info)
        return Suggestions(recent=recent_requests(caller), examples=examples(caller, to_context(context)))

    @strawberry.field(
        extensions=[Rule()],
        description="Differs for each user and tenant, and is no secret. A client marks what it stores with it.",
    )
    def storage_key(self, info: strawberry.Info) -> str:
        return markup.storage_key(caller_of(info))
