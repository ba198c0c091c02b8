"""Turns a logged sentence into one of a resolver's examples."""

from django.db import router, transaction
from django.utils import translation

from intents.language.languages import get_language
from intents.log.entries import entries
from intents.log.masking import mask_names
from intents.metadata.catalog import current_catalog
from intents.models import IntentResolver, LoggedRequest
from realms.text.tokens import clean, words
from realms.text.translations import variants
from security.caller import Caller


def suggest_example(caller: Caller, entry: LoggedRequest) -> str:
    """The sentence without the names that were found when she typed it, or that can be found now."""
    with translation.override(entry.language):
        return mask_names(caller, current_catalog(), entry.masked_text, get_language(entry.language))


def add_example(caller: Caller, entry: LoggedRequest, resolver: IntentResolver, example: str) -> bool:
    """Add the example, unless the resolver has it already, and count the sentence as dealt with."""
    with transaction.atomic(router.db_for_write(IntentResolver)):
        row = IntentResolver.objects.select_for_update().get(pk=resolver.pk)
        is_new = words(example) not in map(words, variants(*row.examples))
        if is_new:
            row.examples.append({entry.language.lower().partition("-")[0]: clean(example)})
            row.save(update_fields=["examples"])
        entries(caller).filter(text=entry.text).update(is_learned=True)
    return is_new
