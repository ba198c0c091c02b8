"""A related-table realm as one caller sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from django.db.models import Model, QuerySet

from realms.columns import naming_fields
from realms.lookup.timeouts import TimeLimit
from realms.mappers import Lookup, Match, get_mapper
from realms.specs import RealmSpec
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

    @property
    def model(self) -> type[Model]:
        model: type[Model] = self.rows.queryset.model
        return model

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The columns that are searched."""
        if self.realm.value_field:
            return (self.realm.value_field,)
        return self.realm.description_fields or naming_fields(self.model)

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
