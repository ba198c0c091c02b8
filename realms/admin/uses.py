"""What uses a realm. The apps above are found through their foreign keys."""

from collections.abc import Iterator
from typing import Any

from django.db import models

from realms.models import Realm


def uses_of(realm: Realm) -> Iterator[tuple[models.QuerySet[Any], str]]:
    """Each kind of parameter that has the realm, with the name of its foreign key to what it is a part of."""
    for relation in Realm._meta.related_objects:
        if relation.on_delete is models.PROTECT:
            model = relation.field.model
            owner = next(f.name for f in model._meta.fields if f.remote_field and f is not relation.field)
            rows = model._base_manager.filter(**{relation.field.name: realm}).select_related(owner)
            yield rows.order_by(f"{owner}__name", "name"), owner


def is_in_use(realm: Realm) -> bool:
    """Queries find a generated realm by its name, even if no parameter has it."""
    return bool(realm.pk) and (realm.generated is not None or any(rows.exists() for rows, _owner in uses_of(realm)))
