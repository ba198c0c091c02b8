"""Bearer tokens: issued once, stored as a digest, and good until they expire or are revoked."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.db import router
from django.db.models import QuerySet
from django.utils import timezone

from security.conf import options
from security.models import ApiToken
from security.token_scopes import TokenScope

SCHEME_PREFIX = "usher_"
"""Tells our tokens from those of a host's own scheme, and lets secret scanners find one that leaked."""

_SHOWN_LENGTH = len(SCHEME_PREFIX) + 8
_LAST_USE_PRECISION = timedelta(minutes=1)


def issue(user: Any, name: str, days: int | None = None, scope: str = TokenScope.ALL) -> tuple[ApiToken, str]:
    """A new token and its secret, which cannot be read again."""
    secret = SCHEME_PREFIX + secrets.token_hex(32)
    token = ApiToken.objects.create(
        user=user,
        name=name,
        scope=TokenScope(scope),
        prefix=secret[:_SHOWN_LENGTH],
        digest=_digest(secret),
        expires_at=timezone.now() + timedelta(days=options().token_lifetime if days is None else days),
    )
    return token, secret


def revoke(tokens: QuerySet[ApiToken]) -> int:
    return tokens.filter(revoked_at=None).update(revoked_at=timezone.now())


def starting_with(prefix: str) -> QuerySet[ApiToken]:
    """The tokens that are listed under this prefix. A whole secret will do too."""
    return ApiToken.objects.filter(prefix=prefix[:_SHOWN_LENGTH])


def authenticate(secret: str) -> ApiToken | None:
    """The secret's token, if that is valid and its user active."""
    # A replica that lags would keep a revoked token alive.
    tokens = ApiToken.objects.using(router.db_for_write(ApiToken))
    token = tokens.select_related("user").filter(digest=_digest(secret)).first()
    if not (token and token.is_valid and token.user.is_active):
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > _LAST_USE_PRECISION:
        tokens.filter(pk=token.pk).update(last_used_at=now)
    return token


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow password hash would only slow every request.
    return hashlib.sha256(secret.encode()).hexdigest()
