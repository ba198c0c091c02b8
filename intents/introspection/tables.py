"""The rows and values that a caller's words can name, for each source of her schema."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from intents.enums import ParameterType
from intents.introspection.entities import ListEntity, LiveEntity
from intents.query.schema import Field, Kind
from realms.columns import field_at, has_secret_key
from realms.lookup.naming import Naming
from realms.lookup.tables import Table
from realms.lookup.timeouts import TimeLimit
from realms.specs import RealmSpec
from security.caller import Caller
from security.errors import contained
from security.permissions.admin_pages import referred_rows
from security.permissions.rows import Rows
from security.specs import ActivityType

if TYPE_CHECKING:
    from intents.metadata.catalog import Catalog


class Tables:
    """With no field, a source is the entity's own rows."""

    def __init__(self, caller: Caller, catalog: "Catalog", entities: Mapping[str, LiveEntity]) -> None:
        self.caller, self.catalog, self.entities = caller, catalog, entities
        self._tables: dict[tuple[str, str], Table | None] = {}

    def table(self, live: LiveEntity, field: Field | None) -> Table | None:
        key = (live.name, field.name if field else "")
        if key not in self._tables:
            self._tables[key] = None
            with contained(live.name):
                self._tables[key] = self._table(live, field)
        return self._tables[key]

    def realm(self, live: LiveEntity, field: Field | None) -> RealmSpec | None:
        if field is None:
            page = live.sibling(ActivityType.DISPLAY) if isinstance(live, ListEntity) else None
            records = (p for p in page.parameters if p.parameter_type is ParameterType.OBJECT_PARAMETER) if page else ()
            realm = self.catalog.realms.get(next((p.realm for p in records), ""))
            return realm if realm and realm.holds_keys else self.catalog.realm_of(live.model)
        if field.choices:
            return field.choices.realm
        path = field.lookup or field.name
        parameter = live.parameters.get(path)
        realm = self.catalog.realms.get(parameter.realm) if parameter else None
        if realm and realm.holds_keys == (field.kind is Kind.RELATION):
            return realm
        if field.kind is Kind.RELATION:
            return self.catalog.realm_of(field_at(live.model, path).related_model)
        realm = self.catalog.realm_of(live.model, path)
        return realm if field.kind is Kind.TEXT or realm.is_protected else None

    def readable_rows(self, live: LiveEntity, field: Field) -> QuerySet[Any] | None:
        keys = live.printed.get(field.lookup or field.name)
        return None if keys is None else live.rows.filter(pk__in=keys)

    def _table(self, live: LiveEntity, field: Field | None) -> Table | None:
        if not ((realm := self.realm(live, field)) and realm.model):
            return None
        if field is None:
            if has_secret_key(live.model):
                return None
            rows, naming = live.rows, live.naming
        elif not (field.is_readable or field.is_filter) or field.kind not in (Kind.RELATION, Kind.TEXT):
            return None
        elif field.target:
            rows, naming = self.entities[field.target].rows, self.entities[field.target].naming
        else:
            some, path = self.readable_rows(live, field), field.lookup or field.name
            rows, naming = live.rows if some is None else some, None
            if field.kind is Kind.RELATION:
                model = field_at(live.model, path).related_model
                rows = referred_rows(self.caller, model, rows, path, live.admin.admin_site.name)
                naming = Naming(model, label=live.label(path))
        parameter = live.parameters.get(field.lookup or field.name) if field else None
        name = parameter.name if parameter else field.name if field else "_record"
        return Table(realm, Rows(rows), live.resolver.name, name, TimeLimit.of(self.caller), naming)
