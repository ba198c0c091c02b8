"""Finds where the stored metadata no longer says what the code does."""

from django.contrib.auth import get_user_model
from django.db import router, transaction

from intents.metadata.generation.choice import admins_to_sync
from intents.metadata.generation.run import generate
from intents.models import GenerationChoice, IntentResolver

_MOST_NAMES = 5


def differences(choice: GenerationChoice) -> list[str]:
    """The resolvers and realms that generation would add, update or retire. Nothing is stored."""
    users = get_user_model()._default_manager
    user = users.get_by_natural_key(choice.username) if choice.username else None
    database = router.db_for_write(IntentResolver)
    with transaction.atomic(database):
        report = generate(admins_to_sync(choice), user)
        transaction.set_rollback(True, database)
    return [*report.added, *report.updated, *report.retired]


def some_of(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")
