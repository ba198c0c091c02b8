from collections.abc import Sequence
from typing import Any

from django.core import checks
from django.db import connections

# Whether a Cyrillic capital has a lower case. Another encoding may not hold one, so there the name must tell.
_LOCALE = r"""
    SELECT datctype, CASE WHEN getdatabaseencoding() = 'UTF8'
        THEN lower(convert_from('\xd096', 'UTF8') COLLATE "default") = convert_from('\xd0b6', 'UTF8')
        ELSE datctype NOT IN ('C', 'POSIX') END
    FROM pg_database WHERE datname = current_database()
"""


@checks.register(checks.Tags.database)
def check_locale(databases: Sequence[str] | None = None, **kwargs: Any) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    for alias in databases or ():
        if connections[alias].vendor == "postgresql":
            with connections[alias].cursor() as cursor:
                cursor.execute(_LOCALE)
                locale, knows_letters = cursor.fetchone()
            if not knows_letters:
                message = (
                    f"The database {alias!r} has the locale {locale}, which knows only ASCII letters. Names in "
                    "Cyrillic, Greek and other scripts will not be found."
                )
                hint = "Restore it into a database created with ENCODING 'UTF8' and a locale such as 'C.UTF-8'."
                found.append(checks.Warning(message, hint=hint, id="realms.W002"))
    return found
