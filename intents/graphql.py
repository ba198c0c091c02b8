"""The GraphQL types and root fields of intents."""

from datetime import datetime
from typing import Self

import strawberry
from strawberry.scalars import JSON

from intents import enums, resolution
from intents.graphql_results import Result
from intents.index.build import reindex
from intents.metadata.catalog import current_catalog
from intents.metadata.specs import ResolverSpec
from intents.pipeline import clarifications
from intents.pipeline.context import Context
from intents.pipeline.slots import Argument
from intents.programs import result_links
from intents.query import public, tree
from intents.typed_queries import run_query
from realms.text.translations import localize
from security.conf import options
from security.gate import Blocking, Rule, caller_of

__all__ = ["IntentsMutation", "IntentsQuery"]

strawberry.enum(resolution.Status, name="ResolutionStatus")
strawberry.enum(enums.Operator)


@strawberry.input
class ContextInput:
    now: datetime | None = strawberry.field(
        default=strawberry.UNSET, description="What relative dates count from. Never used for expiry or limits."
    )
    time_zone: str | None = strawberry.UNSET
    language: str | None = strawberry.UNSET
    url: str | None = strawberry.field(default=strawberry.UNSET, description="The page that the user is on.")
    selected: list[strawberry.ID] | None = strawberry.field(
        default=strawberry.UNSET, description="The keys of the rows that are ticked on that page, if it is a list."
    )


def to_context(given: ContextInput | None) -> Context:
    if not given:
        return Context()
    return Context.parse(given.now or None, given.time_zone, given.language, given.url, given.selected or ())


@strawberry.input(description="The reply to a clarification: one of its options, or typed text.")
class AnswerInput:
    clarification_id: strawberry.ID
    option_id: strawberry.ID | None = strawberry.UNSET
    text: str | None = strawberry.UNSET


def to_answers(given: list[AnswerInput] | None) -> list[clarifications.Answer]:
    return [clarifications.Answer(a.clarification_id, a.option_id or None, a.text or None) for a in given or ()]


@strawberry.type
class IntentResolver:
    name: str
    title: str
    description: str

    @classmethod
    def of(cls, resolver: ResolverSpec) -> Self:
        return cls(name=resolver.name, title=localize(resolver.title), description=localize(resolver.description))


@strawberry.type
class ResolvedParameter:
    name: str
    label: str = strawberry.field(description="The parameter's name as the user would say it.")
    operator: enums.Operator
    value: JSON | None = strawberry.field(
        description="Dates are ISO strings, collections are lists. Null for a key, unless its realm shows keys."
    )
    feedback: str = strawberry.field(description="What the user is shown, as the realm's feedback setting says.")

    @classmethod
    def of(cls, argument: Argument) -> Self:
        return cls(
            name=argument.slot.name,
            label=argument.slot.parameter.caption,
            operator=argument.operator,
            value=argument.public_value,
            feedback=argument.feedback,
        )


@strawberry.type
class Unresolved:
    text: str
    reason: str


@strawberry.type
class ClarificationOption:
    id: strawberry.ID = strawberry.field(description="Reveals no key, and is of no use to another user.")
    label: str


@strawberry.type
class Clarification:
    id: strawberry.ID
    question: str
    options: list[ClarificationOption]

    @classmethod
    def of(cls, asked: clarifications.Clarification) -> Self:
        options = [ClarificationOption(id=strawberry.ID(option.id), label=option.label) for option in asked.options]
        return cls(id=strawberry.ID(asked.id), question=asked.question, options=options)


@strawberry.type
class Alternative:
    name: str
    title: str
    source: strawberry.Private[resolution.Alternative]

    @strawberry.field(extensions=[Blocking()])
    def url(self) -> str | None:
        return self.source.url

    @classmethod
    def of(cls, alternative: resolution.Alternative) -> Self:
        return cls(name=alternative.resolver.name, title=alternative.title, source=alternative)


@strawberry.type
class Resolution:
    status: resolution.Status
    intent: IntentResolver | None = strawberry.field(description="The best fit. Null only for NO_MATCH.")
    confidence: float
    url: str | None = strawberry.field(description="Set only for RESOLVED.")
    parameters: list[ResolvedParameter]
    unresolved: list[Unresolved] = strawberry.field(description="Words that asked for something that was not applied.")
    clarification: Clarification | None
    alternatives: list[Alternative] = strawberry.field(description="The runners-up, or for NO_MATCH the nearest.")
    interpreter: str = strawberry.field(description="Which interpreter gave the reading.")
    is_command: bool = strawberry.field(
        description="The sentence asks for a change. Nothing is changed from here: `sendMessage` proposes it."
    )
    source: strawberry.Private[resolution.Resolution]

    @strawberry.field(
        extensions=[Blocking()],
        description="The answer, when the sentence asks for a number, a fact or a table. `url` is then the page of the "
        "rows behind it. It is computed only if it is selected.",
    )
    def result(self) -> Result | None:
        return Result.of(self.source.result) if self.source.result else None

    @strawberry.field(
        extensions=[Blocking()],
        description="What the sentence came to, for `runQuery`. Set for RESOLVED, where it is about a list's records. "
        "Keys and protected values are sealed.",
    )
    def query(self) -> JSON | None:
        return JSON(public.publish(self.source.inquiry.schema, self.source.query)) if self.source.query else None

    @strawberry.field(
        extensions=[Blocking()], description="The answer or the list as CSV, for a session of a user who may download."
    )
    def download_url(self) -> str | None:
        inquiry, query = self.source.inquiry, self.source.query
        if not (query and query.purpose in (tree.Answer(), tree.Open()) and not query.is_single):
            return None
        return result_links.download_url(inquiry.schema, query, inquiry.context.time_zone)

    @classmethod
    def of(cls, answer: resolution.Resolution) -> Self:
        with answer.inquiry.context.active():
            return cls(
                status=answer.status,
                intent=IntentResolver.of(answer.intent) if answer.intent else None,
                confidence=answer.confidence,
                url=answer.url,
                parameters=[ResolvedParameter.of(argument) for argument in answer.arguments],
                unresolved=[Unresolved(text=item.text, reason=item.reason) for item in answer.unresolved],
                clarification=Clarification.of(answer.clarification) if answer.clarification else None,
                alternatives=[Alternative.of(alternative) for alternative in answer.alternatives],
                interpreter=answer.interpretation.interpreter,
                is_command=answer.is_command and options().admin_changes,
                source=answer,
            )


@strawberry.type
class Reindexed:
    resolvers: int
    phrases: int
    embedded: int
    removed: int


@strawberry.type
class IntentsQuery:
    @strawberry.field(
        extensions=[Rule(is_costly=True)],
        description="Turns a sentence into a page that the caller may open. To answer a clarification, send the "
        "sentence again with every answer so far. A preview is local only and is not logged.",
    )
    def resolve_intent(
        self,
        info: strawberry.Info,
        text: str,
        context: ContextInput | None = strawberry.UNSET,
        answers: list[AnswerInput] | None = strawberry.UNSET,
        preview: bool = False,
    ) -> Resolution:
        request = caller_of(info).request
        return Resolution.of(
            resolution.resolve(request, text, context=to_context(context), answers=to_answers(answers), preview=preview)
        )

    @strawberry.field(
        extensions=[Rule(is_costly=True)],
        description="Resolves a typed query in place of a sentence, within what the caller may see. Changes nothing.",
    )
    def run_query(
        self,
        info: strawberry.Info,
        query: JSON,
        context: ContextInput | None = strawberry.UNSET,
        answers: list[AnswerInput] | None = strawberry.UNSET,
    ) -> Resolution:
        request = caller_of(info).request
        return Resolution.of(run_query(request, query, context=to_context(context), answers=to_answers(answers)))

    @strawberry.field(extensions=[Rule()], description="The JSON Schema of a typed query.")
    def query_schema(self) -> JSON:
        return JSON(public.json_schema())

    @strawberry.field(extensions=[Rule()], description="The pages that the caller's sentences can lead to.")
    def intents(self, info: strawberry.Info) -> list[IntentResolver]:
        permitted = current_catalog().permitted(caller_of(info))
        return [IntentResolver.of(permitted[name]) for name in sorted(permitted)]


@strawberry.type
class IntentsMutation:
    @strawberry.mutation(
        extensions=[Rule("usher_intents.reindex_resolvers", is_costly=True)], description="Embeds what changed."
    )
    def reindex_resolvers(self) -> Reindexed:
        return Reindexed(**vars(reindex()))
