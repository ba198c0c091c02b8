from collections.abc import Sequence
from typing import Any

from django.core import checks
from django.db import DatabaseError, transaction

from assistant.functions import declarations
from assistant.functions.catalog import is_current
from assistant.functions.problems import declaration_problems
from assistant.functions.signatures import inputs_of
from assistant.models import Function
from assistant.transactions import own_database
from realms.columns import is_secret_name


@checks.register()
def check_functions(**kwargs: Any) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    for declaration in declarations.values():
        problems = [problem.rpartition("; ") for problem in declaration_problems(declaration)]
        found += [
            checks.Error(_sentence(fault), _sentence(repair), declaration.path, "assistant.E001")
            for fault, _semicolon, repair in problems
        ]
        found += [
            checks.Warning(
                f"{name!r} looks like a secret, and arguments are stored in the audit trail.",
                "Take secrets in a form of your own, or rename the parameter.",
                declaration.path,
                "assistant.W001",
            )
            for name, declared in ({} if problems else inputs_of(declaration)).items()
            if declared.type is str and is_secret_name(name)
        ]
    return found


@checks.register(checks.Tags.database)
def check_stored_functions(databases: Sequence[str] | None = None, **kwargs: Any) -> list[checks.CheckMessage]:
    if own_database() not in (databases or ()):
        return []
    try:
        with transaction.atomic(own_database()):
            rows = list(Function.objects.filter(is_retired=False))
    except DatabaseError:  # Not migrated yet.
        return []
    return [
        checks.Warning(
            f"The function {row.name} has changed since it was stored, and is withheld.",
            "Run sync_intent_metadata.",
            id="assistant.W002",
        )
        for row in rows
        if not is_current(row)
    ]


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
