"""Decides whether a stock query string says a condition: it must be allowed, and show the same rows."""

from dataclasses import replace
from datetime import tzinfo

from django.contrib.admin.utils import prepare_lookup_value
from django.contrib.admin.views.main import SEARCH_VAR
from django.core.exceptions import FieldError, ValidationError
from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.introspection.lists import Facet, Origin, allows_lookup
from intents.introspection.schema import LiveSchema
from intents.programs.list_keys import EXCLUDE_PREFIX, accepts_own_keys, is_own_key
from intents.programs.list_paths import shape_of, steps_along, to_lookup
from intents.programs.list_query import FacetQuery, NotExpressibleError, Pairs
from intents.query.schema import Kind
from intents.query.tree import Compare, Condition, Not, PageFilter, Search, join, steps
from realms.columns import has_secret_key
from realms.lookup.timeouts import TimeLimit
from security.permissions.rows import is_whole_table

_EMPTINESS = (Operator.EMPTY, Operator.NOT_EMPTY)
_COMPLEMENTS = {Operator.EQUALS: Operator.NOT_EQUALS, Operator.NOT_EQUALS: Operator.EQUALS}
_OWN_COMPLEMENTS = {**_COMPLEMENTS, Operator.EMPTY: Operator.NOT_EMPTY, Operator.NOT_EMPTY: Operator.EMPTY}


def as_comparison(condition: Condition) -> Compare | None:
    """The condition as one comparison. Across a relation, having no empty value differs from having a full one."""
    if isinstance(condition, Not) and isinstance(part := condition.part, Compare):
        complement = (_COMPLEMENTS if len(steps(part.path)) > 1 else _OWN_COMPLEMENTS).get(part.operator)
        return replace(part, operator=complement) if complement else None
    return condition if isinstance(condition, Compare) else None


class StockFilters:
    """The query string of one list, written a condition at a time."""

    def __init__(self, schema: LiveSchema, entity: str, time_zone: tzinfo) -> None:
        self.schema, self.entity, self.time_zone = schema, entity, time_zone
        self.shape = shape_of(schema, entity)
        self.time_limit = TimeLimit.of(schema.caller)
        self.pairs: Pairs = []
        self._joined: set[str] = set()
        self._queries: dict[str, FacetQuery] = {}

    def add(self, condition: Condition) -> None:
        """Raises NotExpressibleError, and adds nothing, unless the list takes all of it."""
        pairs = self._pairs(condition)
        # The admin reads a repeated lookup as OR, and of other keys takes the last.
        if any(key in dict(self.pairs) and not key.startswith(EXCLUDE_PREFIX) for key, _value in pairs):
            raise NotExpressibleError(_("This filter takes one value at a time."))
        self.pairs += pairs

    def _pairs(self, condition: Condition) -> Pairs:
        match as_comparison(condition) or condition:
            case Search(text):
                return [(SEARCH_VAR, text)]
            case PageFilter(key, values) if accepts_own_keys(self.shape.admin) or not is_own_key(key):
                return [(key, value) for value in values]
            case Compare() as compare:
                return self._comparison(compare)
        raise _refusal()

    def _comparison(self, compare: Compare) -> Pairs:
        along = steps_along(self.schema, self.entity, compare.path)
        if along and along[-1][1].kind is Kind.FILTER:
            if len(along) > 1 or len(compare.values) != 1 or compare.operator is not Operator.EQUALS:
                raise NotExpressibleError(_("This filter takes one value at a time."))
            return [(compare.path, str(compare.values[0].value))]
        model_admin, facet = self.shape.admin, self._facet(compare)
        if not allows_lookup(model_admin, f"{facet.path}__isnull", "False", self.shape.request):
            raise _refusal()
        # Two lookups on one to-many relation may have to hold of the same related row.
        joined = {along[0][1].name} if any(field.is_many for _owner, field in along) else set()
        if joined & self._joined or not self._shows_same_rows(compare):
            raise _refusal()
        pairs = self._query(facet).pairs(compare)
        if not all(self._is_taken(key, value) for key, value in pairs):
            raise _refusal()
        self._joined |= joined
        return pairs

    def _query(self, facet: Facet) -> FacetQuery:
        """One for all the conditions on a path, since it keeps what it has asked the table."""
        query = FacetQuery(
            facet,
            self.schema.rows(self.entity),
            has_mixin=getattr(self.shape.admin, "extends_change_lists", False),
            is_last_resort=not accepts_own_keys(self.shape.admin),
            time_zone=self.time_zone,
            time_limit=self.time_limit,
        )
        return self._queries.setdefault(facet.path, query)

    def _is_taken(self, key: str, value: str) -> bool:
        """A host's own field may refuse a value, and the admin would then drop every filter."""
        lookup = key.removeprefix(EXCLUDE_PREFIX)
        if key in self.shape.custom_classes or not allows_lookup(self.shape.admin, lookup, value, self.shape.request):
            return False
        if lookup.endswith("__isempty"):  # Only the sidebar's filter knows it.
            return True
        try:
            self.schema.rows(self.entity).filter(**{lookup: prepare_lookup_value(lookup, value)})
        except (FieldError, ValidationError, ValueError, TypeError):
            return False
        return True

    def _facet(self, compare: Compare) -> Facet:
        if not compare.path:
            key = self.shape.model._meta.pk
            if key.is_relation or has_secret_key(self.shape.model):
                raise _refusal()
            return Facet(key.name, key, Origin.COLUMN)
        lookup = to_lookup(self.schema, self.entity, compare.path)
        if (field := self.shape.field(lookup)) is None:
            raise _refusal()
        return self.shape.mentioned.get(lookup) or Facet(lookup, field, Origin.COLUMN)

    def _shows_same_rows(self, compare: Compare) -> bool:
        """A stock lookup reads every related row and every row's value, whether or not she may."""
        along, lookup = steps_along(self.schema, self.entity, compare.path), ""
        is_to_many = False
        for number, (owner, field) in enumerate(along, 1):
            lookup, is_to_many = join(lookup, field.lookup or field.name), is_to_many or field.is_many
            if not field.is_filter and self.schema.readable_rows(owner, field.name) is not None:
                return False
            # The keys that a relation is compared with are hers already.
            is_read = number < len(along) or ((field.is_many or field.is_reverse) and compare.operator in _EMPTINESS)
            if is_read and field.target and not is_whole_table(visible := self.schema.rows(field.target)):
                rows = self.schema.rows(self.entity).filter(**{f"{lookup}__isnull": False})
                hidden = rows.exclude(**{f"{lookup}__pk__in": visible.order_by().values("pk")})
                with self.time_limit.reading(hidden.db):
                    if is_to_many or hidden.exists():
                        return False
        is_negative = compare.operator in (Operator.NOT_EQUALS, Operator.EMPTY)
        return not (is_negative and any(field.is_many for _owner, field in along[:-1]))


def _refusal() -> NotExpressibleError:
    return NotExpressibleError(_("This page cannot apply that condition."))
