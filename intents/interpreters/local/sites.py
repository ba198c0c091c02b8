"""A model may be on several admin sites. The same query on each of them is one request, and nothing to ask about."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.urls import reverse

from intents.pipeline.inquiry import Inquiry
from intents.query.tree import Query
from security.scopes import routed_sites

_ALIKE = 0.5
"""A site that has less than this share of another's probability was not meant: the sentence uses the other's words."""


def joined_across_sites(inquiry: Inquiry, queries: Sequence[Query], shares: Sequence[float]) -> list[float]:
    """The queries' probabilities, with those of a query's twins given to the site that the user is on, or the first."""
    schema, sites, joined = inquiry.schema, routed_sites(), list(shares)
    if len(sites) < 2:
        return joined
    homes = {site: reverse(f"{site.name}:index") for site in sites}
    here = (site for site in sites if homes[site] in inquiry.context.url)
    preferred = [*sorted(here, key=lambda site: -len(homes[site])), *sites]
    twins = defaultdict(list)
    for at, query in enumerate(queries):
        entity = schema.entities[query.subject]
        if not entity.parent:
            twins[entity.model, replace(query, subject="")].append(at)
    for group in twins.values():
        likely = [at for at in group if shares[at] >= _ALIKE * max(shares[other] for other in group)]
        kept = min(likely, key=lambda at: preferred.index(schema.admin(queries[at].subject).admin_site))
        for at in (at for at in group if queries[at].subject != queries[kept].subject):
            joined[kept], joined[at] = joined[kept] + shares[at], 0
    return joined
