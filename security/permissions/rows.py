"""The rows that a caller may use for one purpose."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.db.models import Exists, Manager, Model, OuterRef, QuerySet

from security.savepoints import savepoint

MOST_ASKED = 2000
"""How many rows are put to a per-object hook in search of those that it allows."""
_FIRST_ASKED = 20


@dataclass(frozen=True, eq=False)
class Rows:
    queryset: QuerySet[Any]
    allows: Callable[[Model], bool] | None = None
    """A further test that only an instance can pass: an admin's per-object hook."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "queryset", unsliced(self.queryset))

    def among(self, keys: Iterable[object]) -> list[Model]:
        """The permitted rows with these keys. A hidden row, a missing one and a malformed key all give nothing."""
        try:
            found = self.queryset.filter(pk__in=list(keys))
        except (TypeError, ValueError, ValidationError):
            return []
        return self._allowed(found)

    def sample(self) -> Model | None:
        """Any one permitted row."""
        return next(iter(replace(self, queryset=self.queryset.order_by()).first(1)), None)

    @savepoint()
    def first(self, count: int) -> list[Model]:
        """The first permitted rows. Those that the hook refuses do not use up the count."""
        for size in (max(count, _FIRST_ASKED), MOST_ASKED) if self.allows else (count,):
            rows = list(self.queryset[:size])
            found = list(islice(filter(self.allows, dict.fromkeys(rows)), count))
            if len(found) == count or len(rows) < size:
                break
        return found

    def get(self, key: object) -> Model | None:
        return next(iter(self.among([key])), None)

    @savepoint()
    def _allowed(self, rows: Iterable[Model]) -> list[Model]:
        return [row for row in dict.fromkeys(rows) if self.allows is None or self.allows(row)]


def intersect(first: QuerySet[Any], second: QuerySet[Any]) -> QuerySet[Any]:
    """The rows of `first` that are also in `second`."""
    return first if is_whole_table(second) else unsliced(first).filter(referred_to(second, "pk"))


def unsliced(given: object) -> QuerySet[Any]:
    """A host's rows, as a queryset that can be filtered and reordered without changing which they are."""
    queryset = given.all() if isinstance(given, Manager) else given
    if not isinstance(queryset, QuerySet):
        raise ImproperlyConfigured(f"A scope or `get_queryset` must return a QuerySet, not {type(given).__name__}.")
    query = queryset.query
    if not (query.is_sliced or query.combinator or query.distinct_fields):
        return queryset
    rows: QuerySet[Any] = queryset.model._base_manager.using(queryset.db).filter(pk__in=queryset.values("pk"))
    return rows


def referred_to(queryset: QuerySet[Any], path: str) -> Exists:
    """The condition that a row's key stands at `path` in one of the queryset's rows."""
    queryset = unsliced(queryset)
    # Under an OR, or with an aggregate, IN would read the whole of the queryset however few rows are asked about.
    return Exists(queryset.filter(**{path: OuterRef("pk")}))


def is_whole_table(queryset: QuerySet[Any]) -> bool:
    query = queryset.query
    return not (query.where or query.is_sliced or query.combinator or query.distinct_fields)
