"""From an unanswered sentence to a term: what an operator is told about it, and when it leaves the list."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from django.db.models import Q
from django.utils import translation

from intents.language.languages import get_language
from intents.log.entries import entries, unanswered
from intents.log.masking import mask_names, unknown_phrases
from intents.metadata.catalog import current_catalog
from intents.metadata.specs import ResolverSpec, TermSpec
from intents.models import LoggedRequest
from intents.vocabulary.attempts import Attempt, typist_of
from realms.text.tokens import words
from security.caller import Caller
from security.errors import UsherError

MOST_RETRIED = 20
"""How many other unanswered sentences are tried again when a term is saved."""


class Preview:
    """What a logged sentence gives now, and with these terms if they were saved.

    An operator learns from it no row that she could not find herself.
    """

    def __init__(self, operator: Caller, entry: LoggedRequest, terms: Sequence[TermSpec] = ()) -> None:
        self.operator, self.entry = operator, entry
        catalog = current_catalog().for_tenant(entry.tenant)
        self.catalog = catalog.with_terms(terms) if terms else catalog
        self.typist = operator if operator.user.pk == entry.user_id else typist_of(entry)
        self.own = Attempt(operator, entry, self.catalog)
        self.attempt = self.own if self.typist in (None, operator) else Attempt(self.typist, entry, self.catalog)

    @property
    def resolves(self) -> bool:
        return self.typist is not None and self.attempt.resolves

    @cached_property
    def shown(self) -> Attempt | None:
        """The attempt whose values the operator may read. Only a superuser may act as another, as in the playground."""
        if getattr(self.operator.user, "is_superuser", False):
            return self.attempt
        return self.own if self.own.agrees_with(self.attempt) else None

    @cached_property
    def closed(self) -> list[ResolverSpec]:
        """The pages that the sentence needs, and that the user may not open."""
        wanted, permitted = self.own.resolution.intent, self.attempt.resolution.inquiry.permitted
        if wanted and self.own.resolves and wanted.name not in permitted:
            return [wanted]
        return [] if self.attempt.resolves else list(self.attempt.closed_pages())

    @property
    def lacks_access(self) -> bool:
        return bool(self.closed) or (self.own.resolves and not self.attempt.resolves)

    @cached_property
    def unknown_words(self) -> list[str]:
        """What may need teaching, without the names of records."""
        if self.attempt.resolves or self.lacks_access:
            return []
        entry, language = self.entry, get_language(self.entry.language)
        with translation.override(entry.language):
            masked = mask_names(self.operator, self.catalog, entry.masked_text or entry.text, language)
        parts = [text for text in self.attempt.left_out if words(text) != words(entry.text)]
        if reported := [text for text in parts if set(words(text)) <= set(words(masked))]:
            return reported
        taught = {word for term in self.catalog.terms for word in words(term.words)}
        return [text for text in unknown_phrases(self.catalog, masked, language) if not taught >= set(words(text))]


def settle(operator: Caller, entry: LoggedRequest) -> bool:
    """Take the sentence off the unanswered list if it resolves now, and say whether it does."""
    with suppress(UsherError):
        if Preview(operator, entry).resolves:
            return bool(entries(operator).filter(text=entry.text, user=entry.user_id).update(is_learned=True))
    return False


def settle_others(operator: Caller, term: TermSpec) -> int:
    """Settle the latest unanswered sentences that have the term's words, and count those that left the list."""
    has_words = Q(*(Q(text__icontains=word) for word in term.words.split()))
    waiting = unanswered(operator).filter(has_words, is_follow_up=False)
    return sum(settle(operator, entry) for entry in waiting[:MOST_RETRIED])
