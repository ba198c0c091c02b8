"""Who holds an activity, and how it is given and taken away."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet
from guardian.shortcuts import assign_perm, remove_perm
from guardian.utils import get_group_obj_perms_model, get_user_obj_perms_model

from security.caller import Caller, build_request
from security.models import PERFORM_ACTIVITY, Activity
from security.permissions.access import Guard, Holdings, Reach, security_of
from security.specs import ACTIONS, permission_name


def permissions_named(*names: str) -> QuerySet[Permission]:
    wanted = Q(pk__in=[])
    for app_label, _dot, codename in (name.partition(".") for name in names):
        wanted |= Q(content_type__app_label=app_label, codename=codename)
    return Permission.objects.filter(wanted)


class Holders:
    """A holder is a role or a user. An activity that only stands for a model's permission is held as that."""

    def __init__(self, activity: Activity) -> None:
        self.activity, self.security = activity, security_of(activity)
        self.permission = None if self.security.needs_grant else self.security.standard_permission
        self.wider = []
        """The permissions that include the activity's own: whoever may change a row may view it."""
        if self.security.model and ACTIONS.get(self.security.standard_activity_type) == "view":
            self.wider = [permission_name(self.security.model, "change")]

    def granted(self, holders: QuerySet[Any]) -> QuerySet[Any]:
        """Those who were given it themselves, and not through a role."""
        if self.permission:
            return _with_permission(holders, self.permission, *self.wider)
        return holders.filter(pk__in=_row_grants(holders, PERFORM_ACTIVITY, object_pk=str(self.activity.pk)))

    def with_wider(self, holders: QuerySet[Any]) -> QuerySet[Any]:
        """Those from whom it cannot be taken alone."""
        return _with_permission(holders, *self.wider) if self.permission else holders.none()

    def give(self, holder: Any) -> None:
        assign_perm(self.permission or PERFORM_ACTIVITY, holder, None if self.permission else self.activity)

    def take(self, holder: Any) -> None:
        remove_perm(self.permission or PERFORM_ACTIVITY, holder, None if self.permission else self.activity)

    def reaches(self, holder: Any) -> bool:
        if isinstance(holder, Group):
            return bool(self.roles_with_access([holder]))
        # A fresh copy, since a user remembers her permissions.
        return Caller(build_request(type(holder)._base_manager.get(pk=holder.pk))).may(self.security)

    def roles_with_access(self, roles: list[Group]) -> list[tuple[Group, Reach]]:
        holdings, guard = Holdings(roles), Guard(self.security, self.activity)
        return [(role, reach) for role in roles if (reach := holdings.reach(role, guard))]

    def users_with_access(self, users: QuerySet[Any]) -> Iterator[Any]:
        """The database finds those who might have it, and each of them is then asked as in a request."""
        names = [self.permission, *self.wider] if self.permission else [PERFORM_ACTIVITY]
        row = {} if self.permission else {"object_pk": str(self.activity.pk)}

        def holding(holders: QuerySet[Any]) -> Q:
            outright = _with_permission(holders, *names).values("pk")
            return Q(pk__in=outright) | Q(pk__in=_row_grants(holders, *names, model=self._granted_on, **row))

        roles, everyone = Group.objects.all(), users.model._base_manager.all()
        members = everyone.filter(groups__in=roles.filter(holding(roles))).values("pk")
        likely = users.filter(Q(is_superuser=True) | holding(everyone) | Q(pk__in=members))
        ordered = likely.order_by(users.model.USERNAME_FIELD).iterator(100)
        return (user for user in ordered if Caller(build_request(user)).may(self.security))

    @property
    def _granted_on(self) -> Any:
        return self.security.model if self.permission else Activity


def _with_permission(holders: QuerySet[Any], *names: str) -> QuerySet[Any]:
    field = "permissions" if issubclass(holders.model, Group) else "user_permissions"
    holding = holders.model._base_manager.filter(**{f"{field}__in": permissions_named(*names)})
    return holders.filter(pk__in=holding.values("pk"))


def _row_grants(holders: QuerySet[Any], *names: str, model: Any = Activity, **row: str) -> QuerySet[Any]:
    """The keys of the holders who have one of the permissions on some row of the model."""
    is_role = issubclass(holders.model, Group)
    grants: Any = (get_group_obj_perms_model if is_role else get_user_obj_perms_model)(model)
    return grants.objects.filter(permission__in=permissions_named(*names), **row).values("group" if is_role else "user")
