"""The records that a change is about, as one caller may read, name and write them."""

import json
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from django.db import connections, router
from django.db.models import Model
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from assistant.changes.plans import RefusalError
from intents.introspection.schema import LiveSchema
from intents.pipeline.context import Context
from intents.pipeline.slots import Slot
from intents.programs import find_program
from intents.query.schema import Source
from intents.query.words import Words
from security.permissions.rows import Rows, intersect
from security.specs import ActivityType

T = TypeVar("T")

BATCH_SIZE = 100
LONGEST_TEXT = 120


class Subject:
    def __init__(self, schema: LiveSchema, entity: str) -> None:
        if entity not in schema.entities:
            raise RefusalError(_("Those records are no longer available to you."))
        if schema.entities[entity].parent:
            raise RefusalError(_("Those rows can be changed only on the page of the record that they belong to."))
        self.schema, self.entity, self.caller = schema, entity, schema.caller
        self.admin, self.model = schema.admin(entity), schema.model(entity)
        self.database = router.db_for_write(self.model)  # A replica may lag behind.
        self.words = Words(schema)

    @cached_property
    def listed(self) -> Rows:
        return Rows(self.schema.rows(self.entity).using(self.database))

    def permitted(self, operation: ActivityType) -> Rows | None:
        """The rows whose change or delete page opens for her, under its security metadata. None if it never does."""
        for slot in self._slots(operation):
            if slot.is_record and slot.table:
                rows = slot.table.rows
                return Rows(intersect(rows.queryset, self.listed.queryset).using(self.database), rows.allows)
        return None

    def offers(self, relation: str, keys: Collection[str]) -> bool:
        """Whether these are all among the related rows that she may name for a field of the change form."""
        slots = (slot for slot in self._slots(ActivityType.UPDATE) if slot.holds_keys and not slot.is_record)
        table = next((slot.table for slot in slots if slot.parameter.path == relation), None)
        table = table or self.schema.table(Source(self.entity, relation))
        return table is not None and len(table.rows.among(keys)) == len(keys)

    def _slots(self, operation: ActivityType) -> Iterator[Slot]:
        catalog, permitted = self.schema.catalog, self.schema.catalog.permitted(self.caller)
        for page in catalog.family(catalog.resolvers[self.entity].object_name):
            is_wanted = page.program == "entity_manager" and page.operation is operation and page.name in permitted
            if is_wanted and (program := find_program(page.program)):
                yield from program(self.caller, page, catalog, Context()).slots.values()

    def stored(self, keys: Sequence[str], *, lock: bool = False, bars_references: bool = False) -> dict[str, Model]:
        """Rows by key, whoever may see them. With `bars_references`, no new row can refer to a locked one."""
        rows = self.model._base_manager.using(self.database).filter(pk__in=keys).order_by("pk")
        if lock and self.model._meta.managed:  # An unmanaged model may be a view, which cannot be locked.
            no_key = not bars_references and connections[self.database].features.has_select_for_no_key_update
            rows = rows.select_related(None).select_for_update(no_key=no_key)
        return {str(row.pk): row for row in rows}

    def name(self, key: str) -> str:
        """A row that she no longer sees is called only by its kind."""
        row = self.listed.get(key)
        name = self.schema.name_of(Source(self.entity), row) if row else self.words.noun(self.entity)
        return shortened(name)

    def count(self, count: int) -> str:
        """As in "12 files"."""
        return self.words.rows(self.entity, None, count)

    def refusal(self, key: str, reason: object) -> RefusalError:
        return RefusalError(_("“%(row)s”: %(reason)s") % {"row": self.name(key), "reason": reason})

    @cached_property
    def is_protected(self) -> bool:
        """Whether what the host's code says about a row might quote a description that must appear nowhere."""
        sources = (Source(self.entity, field) for field in ("", *self.schema.fields(self.entity)))
        return any((realm := self.schema.realm(source)) and realm.is_protected for source in sources)


def fingerprint(row: Model) -> str:
    """It differs as soon as any of the row's columns does."""
    return digest([field.value_to_string(row) for field in row._meta.concrete_fields])


def digest(value: Any) -> str:
    """Keyed, since a row may hold a secret that is short enough to guess."""
    text = json.dumps(value, sort_keys=True, default=str)
    return salted_hmac("usher.changes", text, algorithm="sha256").hexdigest()[:32]


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH_SIZE] for start in range(0, len(items), BATCH_SIZE))


def shortened(text: str) -> str:
    return Truncator(text).chars(LONGEST_TEXT)
