"""Tries a logged sentence again, as the user who typed it. Nothing is logged, run or sent to a language model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from intents.language.morphology import rooter
from intents.log.entries import outcome_of
from intents.metadata.catalog import Catalog
from intents.metadata.names import model_of
from intents.metadata.specs import ResolverSpec
from intents.models import LoggedRequest, Outcome
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.query.words import Words
from intents.resolution import Resolution, work_out
from realms.text.tokens import clean, words
from realms.text.translations import localize, variants
from security.caller import Caller
from security.errors import contained


def typist_of(entry: LoggedRequest) -> Caller | None:
    """None if she can no longer sign in, or if a request that is made for her is not of the entry's tenant."""
    with contained("the request of a logged user"):
        caller = Caller.for_user(entry.user)
        if caller.is_signed_in and caller.tenant == entry.tenant:
            return caller
    return None


@dataclass(frozen=True)
class Attempt:
    caller: Caller
    entry: LoggedRequest
    catalog: Catalog

    @cached_property
    def resolution(self) -> Resolution:
        context = Context.parse(language=self.entry.language)
        with context.active():
            inquiry = Inquiry.open(self.caller, self.entry.text, context, pages_only=False)
            permitted = self.catalog.permitted(self.caller, pages_only=False)
            return work_out(replace(inquiry, catalog=self.catalog, permitted=permitted), asks_model=False)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.resolution)

    @property
    def resolves(self) -> bool:
        return self.outcome is Outcome.RESOLVED

    @property
    def title(self) -> str:
        return localize(self.resolution.intent.title) if self.resolution.intent else ""

    @property
    def left_out(self) -> Sequence[str]:
        """Only her own words, whatever an interpreter reports."""
        texts = (clean(item.text) for item in self.resolution.unresolved)
        return [text for text in texts if text and text.lower() in self.entry.text.lower()]

    @property
    def meaning(self) -> str:
        """What was understood, in words. It may name the caller's rows."""
        resolution = self.resolution
        if resolution.query:
            return Words(resolution.inquiry.schema, resolution.inquiry.context.time_zone).query(resolution.query)
        return "; ".join(f"{argument.slot.parameter.caption}: {argument.feedback}" for argument in resolution.arguments)

    def agrees_with(self, other: "Attempt") -> bool:
        return self._gist == other._gist

    @property
    def _gist(self) -> object:
        resolution = self.resolution
        values = [[value.value for value in argument.values] for argument in resolution.arguments]
        return resolution.status, resolution.intent, resolution.query, values

    def closed_pages(self) -> Iterator[ResolverSpec]:
        """The lists of the records that the sentence names, of which the caller may see none."""
        inquiry = self.resolution.inquiry
        root = rooter(inquiry.language)
        said = " ".join(["", *map(root, words(self.entry.text)), ""])
        seen = {entity.model for entity in inquiry.schema.entities.values()}
        for page in self.catalog.resolvers.values():
            nouns = (" ".join(["", *map(root, words(noun)), ""]) for noun in variants(*page.nouns))
            if page.program == "work_with" and model_of(page) not in seen and any(noun in said for noun in nouns):
                yield page
