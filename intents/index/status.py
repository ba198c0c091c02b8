"""How the index compares with the metadata."""

from collections import defaultdict

from intents.metadata.catalog import current_catalog
from intents.models import Phrase


def is_ready() -> bool:
    return current_catalog().indexed_profile is not None


def stale_resolvers() -> set[str]:
    """The names of the resolvers whose texts, or whose embedding model, changed since they were indexed."""
    catalog = current_catalog()
    indexed = defaultdict(set)
    for name, text in Phrase.objects.filter(encoder=catalog.wanted_profile.encoder).values_list("resolver", "text"):
        indexed[name].add(text)
    return {name for name, resolver in catalog.resolvers.items() if set(resolver.phrases) != indexed[name]}
