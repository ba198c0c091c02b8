"""What one request may spend, and each user's rate. The rate is kept in PostgreSQL, so every process sees it."""

from datetime import timedelta
from math import ceil
from typing import Any

from django.db import connections, router
from django.utils.translation import gettext as _

from security.caller import Caller
from security.conf import options
from security.errors import Code, UsherError
from security.models import Allowance

MINUTE = timedelta(minutes=1)

# A leaky bucket. Spending moves the time at which an allowance is full again, to at most a minute from now.
_SPEND = """
INSERT INTO usher_security_allowance AS kept (user_key, requests_full_at, previews_full_at)
VALUES (%(user)s, clock_timestamp() + %(requests)s, clock_timestamp() + %(previews)s)
ON CONFLICT (user_key) DO UPDATE SET
    requests_full_at = greatest(kept.requests_full_at, clock_timestamp()) + %(requests)s,
    previews_full_at = greatest(kept.previews_full_at, clock_timestamp()) + %(previews)s
WHERE greatest(kept.requests_full_at + %(requests)s, kept.previews_full_at + %(previews)s)
    <= clock_timestamp() + interval '1 minute'
"""


class RateLimitError(UsherError):
    def __init__(self, wait: timedelta) -> None:
        super().__init__(Code.RATE_LIMITED, _("Too many requests. Wait a moment and try again."))
        self.retry_after = ceil(wait.total_seconds())

    @property
    def extensions(self) -> dict[str, str | int]:
        return {**super().extensions, "retryAfter": self.retry_after}


def spend(caller: Caller, *, requests: int = 0, previews: int = 0) -> None:
    """Take from her allowances in one statement: all that is asked for, or nothing."""
    limits = options()
    if limits.rate_limit is None:
        return
    costs = {
        "requests": MINUTE // limits.rate_limit * requests,
        "previews": MINUTE // limits.preview_rate_limit * previews,
    }
    wait = max(costs.values())
    if wait > MINUTE:
        raise UsherError(Code.LIMIT_EXCEEDED, _("This request asks for more than a whole minute's allowance."))
    parameters: dict[str, Any] = {"user": str(caller.user.pk), **costs}
    with connections[router.db_for_write(Allowance)].cursor() as cursor:
        cursor.execute(_SPEND, parameters)
        if not cursor.rowcount:
            raise RateLimitError(wait)


class Meter:
    """Counts the costly fields of one HTTP request, over all the operations that a batch may hold."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._has_paid = False
        self._paid_fields = 0
        self._used_fields = 0

    @classmethod
    def of(cls, caller: Caller) -> "Meter":
        return caller.remember("meter", lambda: cls(caller))

    def pay(self, *, costly_fields: int = 0, previews: int = 0) -> None:
        """Pay before anything runs, so that no operation is cut off halfway. `previews` are among the fields."""
        if self._used_fields + costly_fields > (limit := options().max_costly_fields):
            message = _("A request may have up to %(limit)d fields that resolve a sentence or run a function.")
            raise UsherError(Code.LIMIT_EXCEEDED, message % {"limit": limit})
        spend(self._caller, requests=max(costly_fields, 1) - previews, previews=previews)
        self._has_paid = True
        self._paid_fields = self._used_fields + costly_fields

    def use(self, *, is_costly: bool, is_preview: bool) -> None:
        """Count a field as it runs. In a schema with no gate, nothing has been paid for it yet."""
        if is_costly:
            if self._used_fields == self._paid_fields:
                self.pay(costly_fields=1, previews=int(is_preview))
            self._used_fields += 1
        elif not self._has_paid:
            self.pay()
