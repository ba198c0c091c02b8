"""One object per request that answers "may she?" and "which rows?", so that the two agree."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar, cast

from django.contrib.messages.storage.base import BaseStorage
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from guardian.conf import settings as guardian_settings

from security.conf import options
from security.errors import Code, UsherError
from security.models import PERFORM_ACTIVITY
from security.permissions import grants
from security.permissions.rows import unsliced
from security.scopes import find_scope
from security.specs import ActivityType, SecuritySpec, model_of_permission, permission_name

T = TypeVar("T")


class Caller:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.user: Any = getattr(request, "user", None)
        self._memory: dict[Hashable, Any] = {}

    @classmethod
    def of(cls, request: HttpRequest) -> "Caller":
        """The request's caller, made once."""
        caller: Caller | None = vars(request).get("_usher_caller")
        if caller is None or caller.user is not getattr(request, "user", None):
            caller = vars(request)["_usher_caller"] = cls(request)
        return caller

    @classmethod
    def for_user(cls, user: Any) -> "Caller":
        """A caller where there is no request of hers: in a command, or the playground."""
        path = options().request_factory
        return cls.of(import_string(path)(user) if path else build_request(user))

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something once for this request."""
        if key not in self._memory:
            self._memory[key] = compute()
        return cast(T, self._memory[key])

    @cached_property
    def is_signed_in(self) -> bool:
        user = self.user
        if user is None or not (user.is_authenticated and user.is_active):
            return False
        # Guardian's stand-in for visitors is an active row that claims to be authenticated.
        return bool(user.get_username() != guardian_settings.ANONYMOUS_USER_NAME)

    def require_sign_in(self) -> None:
        if not self.is_signed_in:
            raise UsherError(Code.UNAUTHENTICATED, _("Sign in to use the assistant."))

    @cached_property
    def tenant(self) -> str:
        """The key of the request's tenant; empty on a host without tenants."""
        path = options().tenant_key
        key = import_string(path)(self.request) if path else None
        return "" if key is None else str(key)

    def holds(self, permission: str) -> bool:
        """Whether she has the permission model-wide."""
        return self.is_signed_in and self.remember(("holds", permission), lambda: self.user.has_perm(permission))

    def holds_anywhere(self, permission: str) -> bool:
        """Whether she has the permission model-wide or on some row."""
        return self.holds(permission) or permission in self._granted_anywhere

    def holds_on(self, permission: str, row: Model) -> bool:
        """Whether she has the permission on this row, model-wide or through a grant."""
        model = model_of_permission(permission)
        sufficient = _sufficient(permission, model)
        if any(map(self.holds, sufficient)):
            return True
        granted = self._granted_anywhere.intersection(sufficient)
        return model is not None and isinstance(row, model) and grants.is_granted(self.user, granted, model, row.pk)

    def may(self, security: SecuritySpec) -> bool:
        """Whether she may perform an activity on at least one row. `rows` says on which."""
        standard = security.standard_permission
        if standard and security.standard_activity_type is ActivityType.INSERT:
            allowed = self.holds(standard)
        else:
            allowed = not standard or any(map(self.holds_anywhere, _sufficient(standard, security.model)))
        return allowed and self.may_beyond_standard(security)

    def may_beyond_standard(self, security: SecuritySpec) -> bool:
        """All of `may` but the model's standard permission, for pages that answer that part themselves."""
        if not self.is_signed_in or not (security.access or security.has_activity or security.permission):
            return False
        if security.permission and not self.holds_anywhere(security.permission):
            return False
        return not security.needs_grant or self._may_perform_all or security.activity_key in self._activities

    def scope(self, model: type[Model]) -> QuerySet[Any]:
        """The rows that exist for her. A model with no scope has none."""
        if not (self.is_signed_in and (scope := find_scope(model))):
            return model._default_manager.none()
        return self.remember(("scope", model), lambda: unsliced(scope(self.request)))

    def rows(self, model: type[Model], permission: str | None = None) -> QuerySet[Any]:
        """The rows of her scope on which she has the permission: by default, those that she may view."""
        return self.narrow(self.scope(model), permission or permission_name(model, "view"))

    def narrow(self, queryset: QuerySet[Any], permission: str) -> QuerySet[Any]:
        """The rows of `queryset` on which she has the permission, model-wide or through a grant."""
        sufficient = _sufficient(permission, queryset.model)
        if any(map(self.holds, sufficient)):
            return queryset
        return grants.granted_rows(self.user, self._granted_anywhere.intersection(sufficient), queryset)

    @cached_property
    def _granted_anywhere(self) -> frozenset[str]:
        return grants.granted_anywhere(self.user) if self.is_signed_in else frozenset()

    @cached_property
    def _may_perform_all(self) -> bool:
        return self.holds(PERFORM_ACTIVITY)

    @cached_property
    def _activities(self) -> frozenset[tuple[str, ...]]:
        return grants.granted_activities(self.user) if PERFORM_ACTIVITY in self._granted_anywhere else frozenset()


def _sufficient(permission: str, model: type[Model] | None) -> tuple[str, ...]:
    """As in the admin, whoever may change a row may view it."""
    if model and permission == permission_name(model, "view"):
        return permission, permission_name(model, "change")
    return (permission,)


def build_request(user: Any) -> HttpRequest:
    """A request with what admin hooks commonly read. `USHER["REQUEST_FACTORY"]` replaces it."""
    request = HttpRequest()
    request.method, request.path, request.path_info = "GET", "/", "/"
    request.META.update(SERVER_NAME="localhost", SERVER_PORT="80")
    request.user = user
    request.session = SessionStore()
    vars(request)["_messages"] = BaseStorage(request)
    return request
