"""Keeps the index's state in sight, with the button that rebuilds it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from intents.index.build import reindex
from intents.index.status import stale_resolvers
from intents.metadata.catalog import current_catalog
from intents.metadata.specs import ProfileSpec
from intents.models import Index, IntentResolver, Phrase
from security.admin.base import OperatorAdmin
from security.caller import Caller
from security.errors import UsherError

REINDEX = "usher_intents.reindex_resolvers"


@dataclass(frozen=True)
class IndexState:
    built_at: datetime | None
    phrases: int
    stale: set[str]
    profile: ProfileSpec
    wanted: ProfileSpec


def index_state(request: HttpRequest) -> IndexState:
    def read() -> IndexState:
        catalog, built_at = current_catalog(), Index.objects.values_list("built_at", flat=True).first()
        return IndexState(built_at, Phrase.objects.count(), stale_resolvers(), catalog.profile, catalog.wanted_profile)

    return Caller.of(request).remember(IndexState, read)


def reindex_and_report(request: HttpRequest) -> None:
    try:
        done = reindex()
    except UsherError as error:
        messages.error(request, str(error))
    else:
        report = _(
            "Indexed %(phrases)d phrases of %(resolvers)d resolvers: %(embedded)d embedded, %(removed)d removed."
        )
        messages.success(request, report % vars(done))


class ShowsIndex(OperatorAdmin):
    change_list_template = "usher/operator/indexed_list.html"
    lead: str | Promise = ""

    def has_reindex_permission(self, request: HttpRequest) -> bool:
        return Caller.of(request).holds(REINDEX)

    def index_context(self, request: HttpRequest) -> dict[str, Any]:
        url = self.url_of(IntentResolver, "reindex") if self.has_reindex_permission(request) else None
        # Read when the template asks, which it does not after a redirect or a refusal.
        return {"index": lambda: index_state(request), "reindex_url": url}

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(
            request, {**self.index_context(request), "lead": self.lead, **(extra_context or {})}
        )
