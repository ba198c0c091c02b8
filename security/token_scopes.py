"""How much of its user's permissions a token carries."""

from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from security.errors import Code, UsherError

__all__ = ["TokenScope"]


class TokenScope(models.TextChoices):
    """Each includes those before it."""

    READ = "read", gettext_lazy("Read")
    PROPOSE = "propose", gettext_lazy("Read, and propose changes for the user to confirm")
    ALL = "all", gettext_lazy("All that the user may do")


def has_scope(request: HttpRequest, scope: TokenScope) -> bool:
    """A request that no token narrows has them all."""
    order = list(TokenScope)
    return order.index(scope) <= order.index(vars(request).get("_usher_token_scope", TokenScope.ALL))


def narrow(request: HttpRequest, scope: TokenScope) -> None:
    """Limit the request to this scope. It never widens one."""
    if has_scope(request, scope):
        vars(request)["_usher_token_scope"] = scope


def require_scope(request: HttpRequest, scope: TokenScope) -> None:
    if not has_scope(request, scope):
        raise UsherError(Code.FORBIDDEN, _("This needs a token with the scope “%(scope)s”.") % {"scope": scope.value})
