"""Why a query is refused."""

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from security.errors import Code, UsherError


class InvalidQueryError(UsherError):
    """It is malformed, or speaks of what does not exist for the caller. What is hidden reads as missing."""

    def __init__(self, message: str | Promise) -> None:
        super().__init__(Code.BAD_INPUT, message)


class OverBudgetError(UsherError):
    """Its result takes more time, rows or groups than the settings allow."""

    def __init__(self, message: str | Promise) -> None:
        super().__init__(Code.LIMIT_EXCEEDED, message)


def no_such_list(name: str) -> InvalidQueryError:
    return InvalidQueryError(_("There is no list “%(name)s” here.") % {"name": name[:100]})


def too_large() -> InvalidQueryError:
    return InvalidQueryError(_("The query is too large, or nested too deeply."))
