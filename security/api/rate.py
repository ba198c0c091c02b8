"""Each user's rate. It is kept in PostgreSQL, so every process sees it."""

from datetime import timedelta
from math import ceil
from typing import Any

from django.db import connections, router
from django.utils.translation import gettext as _

from security.caller import Caller
from security.conf import DEFAULT_PREVIEW_RATE, DEFAULT_RATE, options
from security.errors import Code, UsherError
from security.models import Allowance

MINUTE = timedelta(minutes=1)
CORE_SHARE = 0.5
"""How much of one core each allowance buys, up to its default rate. A higher rate buys more."""

# A leaky bucket. Spending moves the time at which an allowance is full again.
_CHARGE = """
INSERT INTO usher_security_allowance AS kept (user_key, requests_full_at, previews_full_at)
VALUES (%(user)s, clock_timestamp() + %(requests)s, clock_timestamp() + %(previews)s)
ON CONFLICT (user_key) DO UPDATE SET
    requests_full_at = greatest(kept.requests_full_at, clock_timestamp()) + %(requests)s,
    previews_full_at = greatest(kept.previews_full_at, clock_timestamp()) + %(previews)s
"""
# How long until the allowances that are asked for can pay. Debt in one does not block the other.
_WAIT = """greatest(
    CASE WHEN %(requests)s > interval '0' THEN kept.requests_full_at + %(requests)s END,
    CASE WHEN %(previews)s > interval '0' THEN kept.previews_full_at + %(previews)s END
) - clock_timestamp() - interval '1 minute'"""
_SPEND = f"{_CHARGE} WHERE {_WAIT} <= interval '0'"
_READ_WAIT = f"SELECT {_WAIT} FROM usher_security_allowance AS kept WHERE user_key = %(user)s"  # noqa: S608


class RateLimitError(UsherError):
    def __init__(self, wait: timedelta) -> None:
        super().__init__(Code.RATE_LIMITED, _("Too many requests. Wait a moment and try again."))
        self.retry_after = ceil(wait.total_seconds())

    @property
    def extensions(self) -> dict[str, str | int]:
        return {**super().extensions, "retryAfter": self.retry_after}


def spend(caller: Caller, *, requests: int = 0, previews: int = 0) -> None:
    """Take from her allowances in one statement: all that is asked for, or nothing."""
    if options().rate_limit is None:
        return
    connection = connections[router.db_for_write(Allowance)]
    if connection.vendor != "postgresql":
        raise UsherError(Code.NOT_READY, f"Usher needs PostgreSQL, not {connection.display_name}.")
    costs = _costs(requests, previews)
    if max(costs.values()) > MINUTE:
        raise UsherError(Code.LIMIT_EXCEEDED, _("This request asks for more than a whole minute's allowance."))
    parameters: dict[str, Any] = {"user": str(caller.user.pk), **costs}
    with connection.cursor() as cursor:
        cursor.execute(_SPEND, parameters)
        if not cursor.rowcount:
            cursor.execute(_READ_WAIT, parameters)
            raise RateLimitError(max(cursor.fetchone()[0], timedelta(seconds=1)))


def charge_work(caller: Caller, seconds: float, *, requests: int, previews: int) -> float:
    """Charge for the seconds that her requests and previews did not pay for, and say how many those were.

    It may put her into debt, of up to a minute more.
    """
    limits = options()
    if limits.rate_limit is None:
        return 0
    request = CORE_SHARE * 60 / min(limits.rate_limit, DEFAULT_RATE)
    preview = CORE_SHARE * 60 / min(limits.preview_rate_limit, DEFAULT_PREVIEW_RATE)
    unpaid = seconds - requests * request - previews * preview
    connection = connections[router.db_for_write(Allowance)]
    if unpaid > 0 and not connection.needs_rollback:
        costs = _costs(unpaid / request, 0) if requests else _costs(0, unpaid / preview)
        parameters: dict[str, Any] = {name: min(cost, MINUTE) for name, cost in costs.items()}
        with connection.cursor() as cursor:
            cursor.execute(_CHARGE, parameters | {"user": str(caller.user.pk)})
    return max(unpaid, 0)


def _costs(requests: float, previews: float) -> dict[str, timedelta]:
    limits = options()
    return {
        "requests": MINUTE // (limits.rate_limit or 1) * requests,
        "previews": MINUTE // limits.preview_rate_limit * previews,
    }
