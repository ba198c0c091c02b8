"""The daily budgets of a language model's tokens. They are kept in PostgreSQL, so every process sees them."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db import connections, router
from django.db.models import Q, Sum
from django.utils import timezone

from intents.interpreters.llm.client import ModelError
from security.caller import Caller
from security.errors import logger
from security.language_model import LanguageModelOptions
from security.models import ModelSpending

# A user has one row, which starts again each day. The site's figure is their sum, so users never wait for each other.
_CHARGE = """
INSERT INTO usher_security_modelspending AS kept (user_key, day, tokens) VALUES (%s, %s, %s)
ON CONFLICT (user_key) DO UPDATE SET
    day = excluded.day, tokens = excluded.tokens + CASE WHEN kept.day = excluded.day THEN kept.tokens ELSE 0 END
"""


class BudgetError(ModelError):
    def __init__(self) -> None:
        super().__init__("today's tokens are spent")


@dataclass(frozen=True)
class Budget:
    """What is left to one user, of her own budget and the site's."""

    settings: LanguageModelOptions
    caller: Caller

    def is_spent(self) -> bool:
        return self._is_set and self._reached_limit() is not None

    def charge(self, tokens: int) -> None:
        if not self._is_set:
            return
        with connections[_database()].cursor() as cursor:
            cursor.execute(_CHARGE, [self._user_key, _today(), tokens])
        if limit := self._reached_limit():
            logger.warning("The language model's %s is reached, by user %s, until midnight.", limit, self._user_key)

    @property
    def _is_set(self) -> bool:
        return bool(self.settings.daily_tokens or self.settings.daily_tokens_per_user)

    @property
    def _user_key(self) -> str:
        return str(self.caller.user.pk)

    def _reached_limit(self) -> str | None:
        rows = ModelSpending.objects.using(_database()).filter(day=_today())
        hers = Q(user_key=self._user_key)
        spent = rows.aggregate(site=Sum("tokens", default=0), user=Sum("tokens", filter=hers, default=0))
        if self.settings.daily_tokens and spent["site"] >= self.settings.daily_tokens:
            return "DAILY_TOKENS"
        if self.settings.daily_tokens_per_user and spent["user"] >= self.settings.daily_tokens_per_user:
            return "DAILY_TOKENS_PER_USER"
        return None


def _database() -> str:
    """For reading too, since a replica may lag."""
    return router.db_for_write(ModelSpending)


def _today() -> date:
    """In the site's time zone. The active one is the client's to choose."""
    return datetime.now(timezone.get_default_timezone()).date()
