"""Lets a client send a request again, when the answer was lost, and get the first answer."""

import hashlib
import json
from dataclasses import dataclass
from typing import Self, TypeVar

from django.db import connections
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from assistant.models import FunctionCall, Turn
from assistant.transactions import own_database, unless_running
from security.caller import Caller
from security.errors import Code, UsherError

M = TypeVar("M", FunctionCall, Turn)

LONGEST_KEY = 255


@dataclass(frozen=True)
class IdempotencyKey:
    """An empty one never finds an earlier request."""

    text: str = ""
    fingerprint: str = ""
    """Of the request that brought it."""
    lock: int = 0

    @classmethod
    def of(cls, caller: Caller, text: str | None, *request: object) -> Self:
        if not text:
            return cls()
        if len(text) > LONGEST_KEY or not text.isprintable():
            message = _("An idempotency key has up to %(limit)d printable characters.") % {"limit": LONGEST_KEY}
            raise UsherError(Code.BAD_INPUT, message)
        lock = int.from_bytes(_digest(caller.user.pk, caller.tenant, text)[:8], signed=True)
        return cls(text, _digest(*request).hex(), lock)

    def claim(self, own: QuerySet[M]) -> M | None:
        """The row that has this key. Other requests with the key get no further until this transaction ends."""
        if not self.text:
            return None
        with unless_running(), connections[own_database()].cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [self.lock])
        earlier = own.filter(idempotency_key=self.text).first()
        if earlier and earlier.fingerprint != self.fingerprint:
            raise UsherError(Code.IDEMPOTENCY_CONFLICT, _("That idempotency key was used for a different call."))
        return earlier


NO_KEY = IdempotencyKey()


def _digest(*parts: object) -> bytes:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).digest()
