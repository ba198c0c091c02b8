"""Which role reaches what, for the operator's table. A request itself is decided by `Caller`."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils.translation import gettext_lazy as _
from guardian.models import GroupObjectPermissionBase
from guardian.utils import get_group_obj_perms_model

from security.models import PERFORM_ACTIVITY, Activity
from security.specs import ACTIONS, ActivityType, SecuritySpec, permission_name

Source = Callable[[], Iterable[tuple[SecuritySpec, str]]]

_sources: list[Source] = []


def register_guarded(source: Source) -> Source:
    """Let a higher app give the title of each thing that it guards, with the security that guards it."""
    _sources.append(source)
    return source


class Reach(models.IntegerChoices):
    NONE = 0, _("No")
    SOME_ROWS = 1, _("Some rows")
    ALL = 2, _("Yes")


@dataclass
class Guard:
    """One row of the table: an activity, a bare permission, or being signed in."""

    security: SecuritySpec
    activity: Activity | None
    titles: list[str] = field(default_factory=list)

    @property
    def permissions(self) -> list[str]:
        return [name for name in (self.security.standard_permission, self.security.permission) if name]


def guards() -> list[Guard]:
    """Every activity, and then whatever is guarded without one."""
    activities = {tuple(getattr(row, name) for name in Activity.KEY): row for row in Activity.objects.all()}
    found: dict[SecuritySpec, Guard] = {}
    for source in _sources:
        for security, title in source():
            found.setdefault(security, Guard(security, activities.get(security.activity_key))).titles.append(title)
    used = {security.activity_key for security in found}
    unused = [Guard(security_of(row), row) for key, row in activities.items() if key not in used]
    return sorted([*found.values(), *unused], key=lambda guard: (not guard.activity, str(guard.activity).lower()))


def security_of(activity: Activity) -> SecuritySpec:
    return SecuritySpec(**{name: getattr(activity, name) for name in Activity.KEY})


class Holdings:
    """What some roles hold, read in a few queries however many they are."""

    def __init__(self, roles: Iterable[Group]) -> None:
        keys = [role.pk for role in roles]
        self._held: dict[tuple[int, str], Reach] = defaultdict(lambda: Reach.NONE)
        for model in apps.get_models():
            if issubclass(model, GroupObjectPermissionBase):
                self._read(model.objects.filter(group__in=keys), Reach.SOME_ROWS)
        self._read(Group.permissions.through.objects.filter(group__in=keys), Reach.ALL)
        self._granted = set(
            get_group_obj_perms_model()
            ._default_manager.filter(
                group__in=keys,
                content_type=ContentType.objects.get_for_model(Activity),
                permission__codename=PERFORM_ACTIVITY.partition(".")[2],
            )
            .values_list("group", "object_pk")
        )

    def _read(self, grants: models.QuerySet[Any], reach: Reach) -> None:
        columns = ("group", "permission__content_type__app_label", "permission__codename")
        for role, app_label, codename in grants.values_list(*columns).distinct():
            self._held[role, f"{app_label}.{codename}"] = reach

    def reach(self, role: Group, guard: Guard) -> Reach:
        """What a user gets from this role alone: the least of all that the guard asks for."""
        security, asked = guard.security, []
        if security.access:
            asked.append(Reach.ALL)
        if security.standard_permission and security.model:
            held = self._held[role.pk, security.standard_permission]
            if ACTIONS[security.standard_activity_type] == "view":
                held = max(held, self._held[role.pk, permission_name(security.model, "change")])
            is_useless = security.standard_activity_type is ActivityType.INSERT and held is Reach.SOME_ROWS
            asked.append(Reach.NONE if is_useless else held)
        if security.permission:
            asked.append(self._held[role.pk, security.permission])
        if security.needs_grant:
            is_granted = guard.activity and (role.pk, str(guard.activity.pk)) in self._granted
            asked.append(Reach.ALL if is_granted or self._held[role.pk, PERFORM_ACTIVITY] is Reach.ALL else Reach.NONE)
        return min(asked, default=Reach.NONE)
