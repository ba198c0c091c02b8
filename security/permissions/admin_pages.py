"""For an admin page, the admin itself answers the standard activity, because the page will ask it too."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.contrib.admin import ModelAdmin
from django.contrib.auth import admin as auth_admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from security.caller import Caller
from security.page_requests import has_read_page, page_request
from security.permissions.probes import DependsOnRowError, for_any_row
from security.permissions.rows import Rows, intersect, referred_to, unsliced
from security.savepoints import savepoint
from security.scopes import find_admin, find_scope, registered_scope
from security.specs import ACTIONS, ActivityType, permission_name

_HOOKS = {
    ActivityType.INSERT: "has_add_permission",
    ActivityType.UPDATE: "has_change_permission",
    ActivityType.DELETE: "has_delete_permission",
    ActivityType.DISPLAY: "has_view_or_change_permission",
    ActivityType.LIST: "has_view_or_change_permission",
}


class ObjectGrantsMixin(ModelAdmin):
    """Makes a ModelAdmin honour guardian's grants, which a stock one ignores.

    Asked about no row in particular, the change and delete hooks still need the model-wide permission:
    editable lists and bulk actions ask only that question, and then write to any row that is listed.

    A grant never overrules a later base class that has its own hook. List such a class before the mixin, and its
    calls to `super()` see the grants.
    """

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        queryset = super().get_queryset(request)
        # With no grant at all the pages are closed, and the scope stays whole for other forms' drop-downs.
        if self._holds_anywhere(request, "view", "change"):
            return Caller.of(request).narrow(queryset, permission_name(self.model, "view"))
        return queryset

    def has_module_permission(self, request: HttpRequest) -> bool:
        return super().has_module_permission(request) or (
            self._answers("module") and self._holds_anywhere(request, "view", "change")
        )

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        if obj is None and self._answers("view") and self._holds_anywhere(request, "view", "change"):
            return True
        return super().has_view_permission(request, obj) or self._holds_on(request, "view", obj)

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return super().has_change_permission(request, obj) or self._holds_on(request, "change", obj)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return super().has_delete_permission(request, obj) or self._holds_on(request, "delete", obj)

    def _answers(self, action: str) -> bool:
        bases = type(self).__mro__
        return not _is_defined(f"has_{action}_permission", bases[bases.index(ObjectGrantsMixin) :])

    def _holds_anywhere(self, request: HttpRequest, *actions: str) -> bool:
        return any(Caller.of(request).holds_anywhere(permission_name(self.model, action)) for action in actions)

    def _holds_on(self, request: HttpRequest, action: str, row: Model | None) -> bool:
        if not (isinstance(row, self.model) and self._answers(action)):
            return False
        caller, permission = Caller.of(request), permission_name(self.model, action)
        return caller.remember((permission, row.pk), lambda: caller.holds_on(permission, row))


def may_open(caller: Caller, model_admin: ModelAdmin, activity: ActivityType) -> bool:
    """Whether this page of the admin opens for her, on at least one row."""
    site = model_admin.admin_site
    request = page_request(caller.request, model_admin, "add" if activity is ActivityType.INSERT else "changelist")
    if not (caller.is_signed_in and caller.remember(site, lambda: site.has_permission(request))):
        return False
    if activity is ActivityType.INSERT:
        # Adding a user takes the change permission too.
        is_barred = isinstance(model_admin, auth_admin.UserAdmin) and not model_admin.has_change_permission(request)
        return model_admin.has_add_permission(request) and not is_barred
    if getattr(model_admin, _HOOKS[activity])(request):
        return True
    if activity in (ActivityType.UPDATE, ActivityType.DELETE) and isinstance(model_admin, ObjectGrantsMixin):
        permission = permission_name(model_admin.model, ACTIONS[activity])
        is_granted = not caller.holds(permission) and caller.holds_anywhere(permission)
        return is_granted and model_admin._answers(ACTIONS[activity])
    return False


def listed_rows(caller: Caller, model_admin: ModelAdmin) -> QuerySet[Any]:
    """The rows that exist for her in this admin."""

    def find() -> QuerySet[Any]:
        queryset = unsliced(model_admin.get_queryset(page_request(caller.request, model_admin)))
        return intersect(queryset, caller.scope(model_admin.model)) if registered_scope(model_admin.model) else queryset

    return caller.remember(("listed", model_admin), find)


def referred_rows(caller: Caller, model: type[Model], rows: QuerySet[Any], path: str, site: str) -> QuerySet[Any]:
    """The related rows of a model that she has no list of: those in her scope that her `rows` refer to."""
    usable = Q(referred_to(rows, f"{path}__pk"))
    if related_admin := find_admin(model, site):
        return listed_rows(caller, related_admin).filter(usable)
    if not find_scope(model):
        return model._default_manager.filter(usable)
    return caller.scope(model).filter(usable | Q(referred_to(caller.rows(model), "pk")))


def openable_rows(caller: Caller, model_admin: ModelAdmin, activity: ActivityType) -> Rows:
    """The rows whose page of this kind opens for her."""
    queryset = listed_rows(caller, model_admin)
    if not may_open(caller, model_admin, activity):
        return Rows(queryset.none())
    hook, view = _HOOKS[activity], "delete" if activity is ActivityType.DELETE else "change"
    if _is_defined("get_queryset", (model_admin, *type(model_admin).__mro__)):
        queryset = caller.remember((view, model_admin), lambda: _found_by(view, caller, model_admin))

    def allows(row: Model, key: object) -> bool:
        return bool(getattr(model_admin, hook)(page_request(caller.request, model_admin, view, key), row))

    # A stock hook ignores the row and the mixin's agrees with a queryset, so only another needs each row put to it.
    asked = {hook, "has_view_permission", "has_change_permission"} if ACTIONS[activity] == "view" else {hook}
    if any(_is_defined(name, (model_admin, *type(model_admin).__mro__)) for name in asked):
        try:
            return Rows(queryset if for_any_row(lambda row: allows(row, row)) else queryset.none())
        except DependsOnRowError:
            return Rows(queryset, lambda row: allows(row, row.pk))
    if isinstance(model_admin, ObjectGrantsMixin) and ACTIONS[activity] != "view":
        return Rows(caller.narrow(queryset, permission_name(model_admin.model, ACTIONS[activity])))
    return Rows(queryset)


def _found_by(view: str, caller: Caller, model_admin: ModelAdmin) -> QuerySet[Any]:
    """The listed rows that a record's view finds too."""
    listed, request = listed_rows(caller, model_admin), page_request(caller.request, model_admin, view, 0)
    with suppress(Exception), savepoint():  # It may insist on a real key, and then narrows to no more than that row.
        found = unsliced(model_admin.get_queryset(request))
        if has_read_page(request) and any(c not in listed.query.where.children for c in found.query.where.children):
            return intersect(listed, found)
    return listed


def _is_defined(hook: str, owners: Iterable[object]) -> bool:
    """Whether one of them has a hook that is neither Django's nor the mixin's."""
    known = (*ModelAdmin.__mro__, ObjectGrantsMixin)
    return any(hook in vars(owner) for owner in owners if owner not in known)
