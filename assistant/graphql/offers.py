"""The GraphQL types of the command bar's ranked list and its chips."""

from typing import Self

import strawberry

from assistant import offers
from intents.graphql import Resolution, ResolvedParameter
from intents.interpreters.llm.opinions import MODEL
from intents.pipeline.corrections import removal_id
from intents.pipeline.slots import Argument
from intents.resolution import Resolution as Found
from intents.resolution import Status

strawberry.enum(offers.Kind, name="OfferKind")


@strawberry.type(description="To be sent back as an AnswerInput, with the same sentence.")
class PreparedAnswer:
    clarification_id: strawberry.ID
    option_id: strawberry.ID

    @classmethod
    def of(cls, clarification_id: str, option_id: str) -> Self:
        return cls(clarification_id=strawberry.ID(clarification_id), option_id=strawberry.ID(option_id))


@strawberry.type
class Offer:
    kind: offers.Kind
    title: str
    pick: PreparedAnswer = strawberry.field(description="Makes this the first offer.")

    @classmethod
    def of(cls, offer: offers.Offer) -> Self:
        pick = PreparedAnswer.of(offer.pick.clarification_id, offer.pick.option_id or "")
        return cls(kind=offer.kind, title=offer.title, pick=pick)


@strawberry.type(description="A value of the first offer, with the ways to correct it.")
class Chip:
    parameter: ResolvedParameter
    change_id: strawberry.ID | None = strawberry.field(
        description="An answer with this clarificationId and some text changes the value."
    )
    replacements: list[str] = strawberry.field(description="Texts to change it to, where there are only a few.")
    removal: PreparedAnswer | None

    @classmethod
    def of(cls, argument: Argument, *, is_correctable: bool) -> Self:
        handle = argument.handle if is_correctable else None
        change_id = strawberry.ID(handle.id) if handle and handle.is_changeable else None
        return cls(
            parameter=ResolvedParameter.of(argument),
            change_id=change_id,
            replacements=offers.replacements(argument.slot) if change_id else [],
            removal=PreparedAnswer.of(handle.id, removal_id(handle)) if handle and handle.is_removable else None,
        )


@strawberry.type
class Offers:
    resolution: Resolution = strawberry.field(description="Of the first offer. A function's has no url.")
    ranked: list[Offer] = strawberry.field(description="Best first. For NO_MATCH, the nearest.")
    chips: list[Chip]
    is_for_conversation: bool = strawberry.field(
        description="The first offer is a function or a change. Send the sentence and its answers to `sendMessage`."
    )

    @classmethod
    def of(cls, found: Found) -> Self:
        # A correction is made to a local reading that she has settled on.
        is_correctable = found.status is not Status.AMBIGUOUS and found.interpretation.interpreter != MODEL
        with found.inquiry.context.active():
            return cls(
                resolution=Resolution.of(found),
                ranked=[Offer.of(offer) for offer in offers.ranked(found)],
                chips=[Chip.of(argument, is_correctable=is_correctable) for argument in found.arguments],
                is_for_conversation=offers.is_for_conversation(found),
            )
