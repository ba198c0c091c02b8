"""Hands a value to a client that can send it back, but can neither read it nor make one."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.utils.crypto import salted_hmac

from security.caller import Caller


def seal(caller: Caller, purpose: Sequence[str], value: Any) -> str:
    """It opens only for the same user, tenant and purpose."""
    return _cipher(caller, purpose).encrypt(json.dumps(value).encode()).decode()


def unseal(caller: Caller, purpose: Sequence[str], sealed: str) -> Any:
    """Raises ValueError for what was not sealed for this."""
    try:
        return json.loads(_cipher(caller, purpose).decrypt(sealed))
    except InvalidToken:
        raise ValueError from None


def _cipher(caller: Caller, purpose: Sequence[str]) -> MultiFernet:
    use = ascii((str(caller.user.pk), caller.tenant, *purpose))
    secrets = (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    keys = (salted_hmac("usher.sealing", use, secret, algorithm="sha256").digest() for secret in secrets)
    return MultiFernet([Fernet(urlsafe_b64encode(key)) for key in keys])
