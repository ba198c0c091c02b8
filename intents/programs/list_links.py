"""Writes a query as a link to the host's own list: stock lookups where they can say it, one parameter for the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from django.contrib.admin.views.main import ORDER_VAR
from django.utils.translation import gettext as _

from intents.introspection.names import admin_url
from intents.introspection.schema import LiveSchema
from intents.programs.concealing import concealed
from intents.programs.list_keys import PER_PAGE_VAR, QUERY_VAR, ZONE_SEAM, accepts_own_keys
from intents.programs.list_paths import shape_of, sort_key, steps_along, to_lookup
from intents.programs.list_query import NotExpressibleError, Pairs
from intents.programs.stock_filters import StockFilters
from intents.query.errors import InvalidQueryError
from intents.query.serialization import encode
from intents.query.tree import Column, Condition, PageFilter, Query, Related, Sort, all_of, conjuncts, values_in
from realms.lookup.timeouts import LookupTimeoutError
from security.savepoints import savepoint

if TYPE_CHECKING:
    from intents.pipeline.context import Context

LONGEST_CARRIED = 3000
"""Common servers refuse a request line of more than 4,094 bytes."""

Part = Condition | tuple[Sort, ...] | int
"""What a link can leave out: a conjunct, the order or the page size."""


@dataclass(frozen=True)
class ListLink:
    url: str
    dropped: dict[Part, str]
    """What the list cannot take, each with the reason. Without a condition it can only show too many rows."""

    @property
    def has_exact_rows(self) -> bool:
        return all(isinstance(part, tuple | int) for part in self.dropped)

    def shown(self, query: Query) -> Query:
        """The query less what was dropped, so that a follow-up starts from what the list shows."""
        return replace(
            query,
            where=all_of(*(part for part in conjuncts(query.where) if part not in self.dropped)),
            order=() if query.order in self.dropped else query.order,
            limit=None if query.limit in self.dropped else query.limit,
        )


def list_url(schema: LiveSchema, query: Query, context: "Context") -> str | None:
    """The list of exactly the rows that a checked query leaves, if a link can say them."""
    link = list_link(schema, query, context)
    return link.url if link.has_exact_rows else None


@savepoint()
def list_link(schema: LiveSchema, query: Query, context: "Context") -> ListLink:
    """The nearest list to a checked query. An inline's rows are shown by the list of their parents."""
    if not schema.entities[query.subject].parent:
        return _Writer(schema, query, context).run()
    parents = of_parents(schema, query)
    link = _Writer(schema, parents, context).run()
    reasons = list(link.dropped.values())
    dropped: dict[Part, str] = dict.fromkeys(conjuncts(query.where), reasons[0]) if reasons else {}
    controls: list[Part] = [part for part in (query.order, query.limit) if part]
    return ListLink(link.url, dropped | dict.fromkeys(controls, _("These rows have no list of their own.")))


def of_parents(schema: LiveSchema, query: Query) -> Query:
    """The records on whose pages an inline shows the query's rows."""
    relation = schema.fields(query.subject)[schema.entities[query.subject].parent]
    return Query(relation.target, Related(relation.back, query.where), purpose=query.purpose)


class _Writer:
    def __init__(self, schema: LiveSchema, query: Query, context: "Context") -> None:
        self.schema, self.query, self.time_zone = schema, query, context.time_zone
        self.shape = shape_of(schema, query.subject)
        self.is_extended = accepts_own_keys(self.shape.admin)
        self.stock = StockFilters(schema, query.subject, context.time_zone)
        self.carried = Query(query.subject)
        self.dropped: dict[Part, str] = {}

    def run(self) -> ListLink:
        query, controls = self.query, []
        # Only the list itself can apply a page filter, so those get their keys first.
        for condition in sorted(conjuncts(query.where), key=lambda part: not isinstance(part, PageFilter)):
            if not (query.order and isinstance(condition, PageFilter) and condition.key == ORDER_VAR):
                with self._dropping(condition):
                    self._filter(concealed(self.schema, query.subject, condition, self.time_zone))
        if query.order:
            with self._dropping(query.order):
                controls += self._order()
        if query.limit:
            with self._dropping(query.limit):
                controls += self._page_size(query.limit)
        carried = [(QUERY_VAR, self._text(self.carried))] if self.carried != Query(query.subject) else []
        path, pairs = admin_url(self.shape.admin, "changelist"), [*self.stock.pairs, *controls, *carried]
        return ListLink(f"{path}?{urlencode(pairs)}" if pairs else path, self.dropped)

    @contextmanager
    def _dropping(self, part: Part) -> Iterator[None]:
        try:
            yield
        except (NotExpressibleError, InvalidQueryError) as error:
            self.dropped[part] = str(error)
        except LookupTimeoutError:
            self.dropped[part] = _("The search took too long, and was cut off.")

    def _filter(self, condition: Condition) -> None:
        try:
            self.stock.add(condition)
        except (NotExpressibleError, LookupTimeoutError):
            if not self.is_extended:
                raise
            self._carry(replace(self.carried, where=all_of(self.carried.where, condition)))

    def _carry(self, carried: Query) -> None:
        if len(self._text(carried)) > LONGEST_CARRIED:
            raise NotExpressibleError(_("That is too much for a link."))
        self.carried = carried

    def _text(self, carried: Query) -> str:
        """Her time zone goes with any date, so that a day has the same hours for whoever opens the link."""
        has_date = any(isinstance(value.value, date) for value in values_in(carried))
        zone = getattr(self.time_zone, "key", "") if has_date else ""
        return f"{encode(carried)}{ZONE_SEAM}{zone}" if zone else encode(carried)

    def _order(self) -> Pairs:
        keys = [self._sort_key(sort) for sort in self.query.order]
        if all(keys):
            return [(ORDER_VAR, ".".join(keys))]
        if not (self.is_extended and all(map(self._can_be_carried, self.query.order))):
            raise NotExpressibleError(_("This list cannot be sorted that way."))
        self._carry(replace(self.carried, order=self.query.order))
        return []

    def _can_be_carried(self, sort: Sort) -> bool:
        if not isinstance(sort.key, Column):
            return False
        along = steps_along(self.schema, self.query.subject, sort.key.path)
        return all(field.is_readable or field.shows_days for _owner, field in along)

    def _sort_key(self, sort: Sort) -> str:
        """Its part of `o`, if the list has a column for it."""
        lookup = to_lookup(self.schema, self.query.subject, sort.key.path) if isinstance(sort.key, Column) else ""
        columns = (column for column in self.shape.sort_columns.values() if column.path == lookup)
        column = min(columns, key=lambda column: column.is_reversed, default=None)
        return sort_key(self.shape, column, is_descending=sort.is_descending) if column else ""

    def _page_size(self, size: int) -> Pairs:
        usual, most = self.shape.admin.list_per_page, self.shape.admin.list_max_show_all
        if size != usual and not (self.is_extended and 0 < size <= most):
            raise NotExpressibleError(_("This list shows %(size)s rows to a page.") % {"size": usual})
        return [] if size == usual else [(PER_PAGE_VAR, str(size))]
