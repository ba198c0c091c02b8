"""A related-table realm as one caller sees it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from django.db.models import Model, QuerySet

from realms.columns import describe, naming_fields
from realms.lookup.naming import Naming
from realms.lookup.timeouts import TimeLimit
from realms.mappers import Lookup, Match, get_mapper
from realms.specs import RealmSpec
from realms.translated_models import in_active_language
from security.permissions.record_pages import Label
from security.permissions.rows import Rows
from security.savepoints import savepoint

MOST_MATCHES = 25


@dataclass(frozen=True, eq=False)
class Table:
    realm: RealmSpec
    rows: Rows
    resolver: str
    parameter: str
    time_limit: TimeLimit = field(default_factory=TimeLimit)
    naming: Naming | None = None
    """What she is shown of the rows. Without it, all the columns that name a row are searched."""

    @property
    def model(self) -> type[Model]:
        model: type[Model] = self.rows.queryset.model
        return model

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The columns that are searched."""
        if self.realm.value_field:
            return (in_active_language(self.model, self.realm.value_field),)
        if self.label:
            return ()
        return self.realm.description_fields or (self.naming.columns if self.naming else naming_fields(self.model))

    @property
    def label(self) -> Label | None:
        """What her page calls the rows in place of their names. Nothing else finds them."""
        return self.naming.label if self.naming else None

    @property
    def doubtful(self) -> Collection[str]:
        """The columns that find a row only if its name spells out their value."""
        is_derived = self.naming and self.realm.holds_keys and not self.realm.description_fields
        return self.naming.doubtful if self.naming and is_derived else ()

    @property
    def is_checked_by_row(self) -> bool:
        """Whether a row that a query finds may still turn out to be hidden."""
        return self.realm.holds_keys and bool(self.rows.allows or self.doubtful)

    @property
    def has_mapper(self) -> bool:
        return bool(self.realm.description_mapper) and not self.label

    def name_of(self, row: Model) -> str:
        """What her page calls a row, or the columns that the realm describes it by."""
        if self.realm.description_fields and not self.label:
            stored = self.model._base_manager.using(row._state.db).filter(pk=row.pk).values_list(*self.columns)
            is_loaded = all(column in vars(row) for column in self.columns)
            texts = [getattr(row, column) for column in self.columns] if is_loaded else stored.first() or ()
            return " ".join(str(text) for text in texts if text not in (None, ""))
        return self.naming.name_of(row) if self.naming else describe(row)

    def searched(self) -> QuerySet[Any]:
        """A row's key and then its columns, or only the column whose values the realm holds."""
        key = ("pk",) if self.realm.holds_keys else ()
        return self.rows.queryset.order_by().values_list(*key, *self.columns)

    def ask_mapper(self, descriptions: Sequence[str]) -> list[list[Match]]:
        """What the registered mapper makes of each description. Check the results with `permitted`."""
        if not descriptions:
            return []
        mapper, rows = get_mapper(self.realm.description_mapper), self.rows.queryset
        lookups = (Lookup(description, rows.all(), self.resolver, self.parameter) for description in descriptions)
        with savepoint(), self.time_limit.reading(rows.db):
            return [list(islice(mapper(lookup), MOST_MATCHES)) for lookup in lookups]

    def permitted(self, matches: list[Match]) -> set[Match]:
        """Those of the matches that she may use."""
        values = {match.value for match in matches}
        if self.realm.holds_keys:
            allowed = {str(row.pk) for row in self.rows.among(values)}
        else:
            present = self.searched().filter(**{f"{self.realm.value_field}__in": values}).distinct()
            with self.time_limit.reading(present.db):
                allowed = {str(value) for (value,) in present}
        return {match for match in matches if str(match.value) in allowed}
