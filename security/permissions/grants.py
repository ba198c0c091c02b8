"""Reads django-guardian's per-object grants."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib.auth.models import Permission
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import (
    BigIntegerField,
    BooleanField,
    CharField,
    Func,
    IntegerField,
    Model,
    Q,
    QuerySet,
    TextField,
    UUIDField,
)
from django.db.models.functions import Cast
from guardian.ctypes import get_content_type
from guardian.models import GroupObjectPermissionBase, UserObjectPermissionBase
from guardian.utils import get_group_obj_perms_model, get_user_obj_perms_model

from security.models import PERFORM_ACTIVITY, Activity
from security.specs import model_of_permission


def granted_anywhere(user: Any) -> frozenset[str]:
    """The permissions that she or one of her roles holds on at least one row, in one query."""
    columns = ("permission__content_type__app_label", "permission__codename")
    tables: list[Any] = []
    for model in apps.get_models():
        if issubclass(model, UserObjectPermissionBase):
            tables.append(model.objects.filter(user=user).values_list(*columns))
        elif issubclass(model, GroupObjectPermissionBase):
            tables.append(model.objects.filter(group__in=user.groups.all()).values_list(*columns))
    return frozenset(f"{app_label}.{codename}" for app_label, codename in tables[0].union(*tables[1:]))


def granted_rows(user: Any, permissions: Iterable[str], queryset: QuerySet[Any]) -> QuerySet[Any]:
    """The rows of `queryset` on which she holds any of the permissions.

    Guardian's own shortcut casts the key of every row to text, and so reads the whole table.
    """
    if not (grants := _grants(user, permissions, queryset.model)):
        return queryset.none()
    own, shared = (_keys(some, queryset.model) for some in grants)
    keys = own.union(shared, all=True)
    if keys.db != queryset.db:  # No statement can read two databases.
        return queryset.filter(pk__in=list(keys))
    return queryset.filter(_Among("pk", ArraySubquery(keys)))


def is_granted(user: Any, permissions: Iterable[str], model: type[Model], key: object) -> bool:
    """Whether she holds any of the permissions on the row with this key."""
    return any(
        (some.filter(object_pk=str(key)) if _is_generic(some) else some.filter(content_object__pk=key)).exists()
        for some in _grants(user, permissions, model)
    )


def granted_activities(user: Any) -> frozenset[tuple[str, ...]]:
    return frozenset(granted_rows(user, [PERFORM_ACTIVITY], Activity.objects.all()).values_list(*Activity.KEY))


class _Among(Func):
    """Unlike IN, this lets PostgreSQL combine the key's index with another before it reads a row."""

    template, arg_joiner = "%(expressions)s)", " = ANY("
    output_field = BooleanField()


def _grants(user: Any, permissions: Iterable[str], model: Any) -> list[QuerySet[Any]]:
    """Her own and her roles'. A grant of another model's permission says nothing about these rows."""
    wanted = Q()
    for name in permissions:
        owner = model_of_permission(name)
        if owner is None or owner._meta.concrete_model is not model._meta.concrete_model:
            continue
        # A proxy has grants of its own only where guardian is told to keep it apart from its table's model.
        if (content_type := get_content_type(owner)).model_class() is owner:
            wanted |= Q(content_type=content_type, codename=name.partition(".")[2])
    if not wanted:
        return []
    held = Permission.objects.filter(wanted)
    own: Any = get_user_obj_perms_model(model)
    shared: Any = get_group_obj_perms_model(model)
    return [
        own.objects.filter(user=user, permission__in=held),
        shared.objects.filter(group__in=user.groups.all(), permission__in=held),
    ]


def _keys(grants: QuerySet[Any], model: type[Model]) -> QuerySet[Any]:
    """The granted keys, in the key's own type."""
    if not _is_generic(grants):
        return grants.order_by().values_list("content_object__pk", flat=True)
    key: Any = model._meta.pk
    while key.is_relation:
        key = key.target_field
    # A grant may be older than the key's type.
    if isinstance(key, IntegerField):
        grants, key = grants.filter(object_pk__regex=r"^-?[0-9]+$"), BigIntegerField()
    elif isinstance(key, UUIDField):
        grants = grants.filter(object_pk__iregex=r"^[0-9a-f-]{32,36}$")
    elif isinstance(key, CharField):
        key = TextField()  # A cast to its own length would cut a longer key down to another row's.
    return grants.order_by().values_list(Cast("object_pk", key), flat=True)


def _is_generic(grants: QuerySet[Any]) -> bool:
    return grants.model.objects.is_generic()
