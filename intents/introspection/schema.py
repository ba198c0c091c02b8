"""The schema that the live admin and the metadata give one caller."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from functools import cached_property
from numbers import Number
from typing import TYPE_CHECKING, Any

from django.contrib.admin import ModelAdmin
from django.contrib.admin.utils import model_format_dict
from django.contrib.auth import get_user_model
from django.db.models import Model, OneToOneField, QuerySet

from intents.enums import ParameterType
from intents.introspection.computed import computed_fields
from intents.introspection.descriptions import describe_inline, describe_list
from intents.introspection.entities import InlineEntity, ListEntity, LiveEntity
from intents.introspection.fields import FieldReader
from intents.introspection.lists import SEARCH, search_fields
from intents.introspection.names import admin_named
from intents.introspection.tables import Tables
from intents.introspection.texts import say
from intents.metadata.specs import ResolverSpec
from intents.query.schema import SAMPLE, Entity, Field, Kind, Source
from realms.lookup.candidates import Wanted, fetch
from realms.lookup.naming import Naming
from realms.lookup.search import MOST_WORDS, find_rows
from realms.lookup.tables import Table
from realms.lookup.timeouts import LookupTimeoutError, TimeLimit
from realms.mappers import Match
from realms.specs import RealmSpec
from realms.text.names import Hit
from realms.text.tokens import Sentence, Span, fold, words
from realms.text.translations import variants
from security.caller import Caller
from security.errors import contained
from security.permissions.admin_pages import openable_rows
from security.permissions.record_pages import overrides
from security.permissions.visibility import Visibility
from security.scopes import admin_sites, find_admin
from security.specs import ActivityType

if TYPE_CHECKING:
    from intents.metadata.catalog import Catalog


class LiveSchema:
    """Implements `intents.query.schema.Schema`, and gives the rows behind it."""

    def __init__(self, caller: Caller, catalog: "Catalog") -> None:
        self.caller, self.catalog = caller, catalog
        self._fields: dict[str, dict[str, Field]] = {}
        self._model_fields: dict[str, dict[str, Field]] = {}
        self._computed: dict[Source, QuerySet[Any]] = {}
        self._tables = Tables(caller, catalog, self._live)

    @classmethod
    def of(cls, caller: Caller, catalog: "Catalog") -> "LiveSchema":
        return caller.remember(("schema", catalog), lambda: cls(caller, catalog))

    @cached_property
    def entities(self) -> Mapping[str, Entity]:
        return {name: self._describe(live) for name, live in self._live.items()}

    def fields(self, entity: str) -> Mapping[str, Field]:
        if entity not in self._fields:
            self._fields[entity] = dict(self.model_fields(entity))
            for field, rows in computed_fields(self, entity):
                self._fields[entity][field.name], self._computed[Source(entity, field.name)] = field, rows
        return self._fields[entity]

    def model_fields(self, entity: str) -> Mapping[str, Field]:
        """Her fields, without declared conditions and measures."""
        if entity not in self._model_fields:
            reader, self._model_fields[entity] = self._live[entity], {}
            with contained(entity):
                found = FieldReader(self.catalog, reader, self._entities_of).fields()
                self._model_fields[entity] = {field.name: field for field in found}
        return self._model_fields[entity]

    def model(self, entity: str) -> type[Model]:
        return self._live[entity].model

    def admin(self, entity: str) -> ModelAdmin:
        """For an inline, its parent's."""
        return self._live[entity].admin

    def rows(self, entity: str) -> QuerySet[Any]:
        return self._live[entity].rows

    def annotated_rows(self, source: Source) -> QuerySet[Any]:
        """Rows that have a field which is no column of the model. They may be more than hers."""
        return self._computed[source] if source in self._computed else self.rows(source.entity)

    def is_complete(self, entity: str) -> bool:
        """Whether it is an inline that shows all the rows of each parent."""
        return isinstance(live := self._live[entity], InlineEntity) and live.visibility.is_complete

    def readable_rows(self, entity: str, field: str) -> QuerySet[Any] | None:
        """The rows in which she can read a field, or None if that is all of them."""
        described = self.model_fields(entity).get(field)
        return self._tables.readable_rows(self._live[entity], described) if described else None

    def table(self, source: Source) -> Table | None:
        """The rows or values that words can name. A relation's are those that she may view, or that hers refer to."""
        live, field = self._live.get(source.entity), self._field(source)
        return self._tables.table(live, field) if live and (field or not source.field) else None

    def realm(self, source: Source) -> RealmSpec | None:
        live, field = self._live.get(source.entity), self._field(source)
        return self._tables.realm(live, field) if live and (field or not source.field) else None

    def name_of(self, source: Source, row: Model) -> str:
        """What her page calls a row. If that is protected or not hers to see, only what kind of record it is."""
        table = self.table(source)
        return table.name_of(row) if table and not table.realm.is_protected else str(row._meta.verbose_name)

    def opened(self, entity: str, keys: Collection[object]) -> list[Model]:
        """Those of the rows whose own page she may open. An inline's have none."""
        live = self._live[entity]
        if not (isinstance(live, ListEntity) and live.has_pages):
            return []
        return openable_rows(self.caller, live.admin, ActivityType.DISPLAY).among(keys)

    def naming(self, model: type[Model]) -> Naming:
        """What she is shown of a model's rows, wherever she meets them."""
        if found := self._by_model.get(model):
            return min(found, key=lambda live: live.admin is not find_admin(model)).naming
        if model not in self._lists[1] and (model_admin := find_admin(model)):
            visibility = Visibility.of(self.caller, model_admin)
            return Naming(model, visibility.reads, visibility.sees_name) if visibility.has_list else Naming(model)
        return Naming(model)

    def writable(self, entity: str) -> Collection[str]:
        live = self._live[entity]
        form = live.sibling(ActivityType.UPDATE) if isinstance(live, ListEntity) else None
        if not (isinstance(live, ListEntity) and form and form.name in self._permitted):
            return ()
        stored = {p.path for p in form.parameters if p.parameter_type is ParameterType.ATTRIBUTE_DEFAULT}
        with contained(form.name):
            editable = self.caller.remember(("writable", live.admin), live.visibility.writable)
            return [name for name in self.fields(entity) if name in editable and name in stored]
        return ()

    def actions(self, entity: str) -> Mapping[str, tuple[str, ...]]:
        if isinstance(live := self._live[entity], ListEntity):
            with contained(f"the actions of {entity}"):
                offered = live.admin.get_actions(live.visibility.request)
                return {
                    name: variants(say(lambda text=action[2]: text % model_format_dict(live.admin.opts)))
                    for name, action in offered.items()
                    if action and name != "delete_selected"
                }
        return {}

    def find(
        self,
        sources: Sequence[Source],
        sentence: Sentence,
        *,
        weak: Collection[int] = (),
        known: Collection[int] = (),
        aliases: Sequence[tuple[Span, Sequence[str]]] = (),
    ) -> Mapping[Source, Sequence[Hit[Match]]]:
        """Prose holds too many words to name a value, so only `containing` reads it."""
        named = (source for source in sources if not ((field := self._field(source)) and field.is_prose))
        tables = {source: table for source in named if (table := self.table(source))}
        found = find_rows(list(tables.values()), sentence, weak=weak, known=known, aliases=aliases)
        return {source: found[tables[source]] if source in tables else [] for source in sources}

    # These four only weigh readings, so a sentence does without one that is cut off.

    def containing(self, entity: str, text: str) -> Collection[str]:
        texts = [name for name, field in self.fields(entity).items() if field.kind is Kind.TEXT and field.is_readable]
        tables = {name: table for name in texts if (table := self.table(Source(entity, name)))}
        with suppress(LookupTimeoutError):
            found = fetch(list(tables.values()), Wanted(words(text)[:MOST_WORDS]))
            return [n for n, table in tables.items() if any(fold(text) in fold(v) for v, _ in found.get(table, ()))]
        return []

    def has_rows(self, entity: str) -> bool:
        rows = self.rows(entity)
        with suppress(LookupTimeoutError), contained(entity), TimeLimit.of(self.caller).reading(rows.db):
            return rows.exists()
        return True

    def has_future(self, entity: str, field: str, now: datetime) -> bool:
        described = self.fields(entity).get(field)
        if not (described and described.kind in (Kind.DATE, Kind.DATETIME)):
            return False
        if not (described.is_readable or described.is_filter):
            return False
        some, tomorrow = self.readable_rows(entity, field), now + timedelta(days=1)
        rows, start = self.rows(entity) if some is None else some, tomorrow.date()
        with suppress(LookupTimeoutError), contained(entity), TimeLimit.of(self.caller).reading(rows.db):
            bound = start if described.kind is Kind.DATE else tomorrow
            return rows.filter(**{f"{described.lookup or field}__gte": bound}).exists()
        return False

    def ranges(self, entity: str) -> Mapping[str, tuple[float, float]]:
        stored = {field.name for field in self.model(entity)._meta.concrete_fields}
        numbers = (name for name, one in self.fields(entity).items() if one.kind is Kind.NUMBER and one.is_readable)
        names = [name for name in numbers if name in stored and self.readable_rows(entity, name) is None]
        rows = self.rows(entity)
        with suppress(LookupTimeoutError), contained(entity), TimeLimit.of(self.caller).reading(rows.db):
            sample = list(rows.order_by("pk").values(*names)[:SAMPLE]) if names else []
            columns = {name: [row[name] for row in sample if isinstance(row[name], Number)] for name in names}
            return {name: (float(min(some)), float(max(some))) for name, some in columns.items() if some}
        return {}

    def own_key(self, source: Source) -> object | None:
        if not ((table := self.table(source)) and table.realm.holds_keys):
            return None
        users = get_user_model()
        links = (f.name for f in table.model._meta.fields if isinstance(f, OneToOneField) and f.related_model is users)
        if not (path := "pk" if issubclass(table.model, users) else next(links, None)):
            return None
        return table.rows.queryset.filter(**{path: self.caller.user.pk}).values_list("pk", flat=True).first()

    def _field(self, source: Source) -> Field | None:
        return self.fields(source.entity).get(source.field) if source.field and source.entity in self._live else None

    @cached_property
    def _permitted(self) -> Mapping[str, ResolverSpec]:
        return self.catalog.permitted(self.caller)

    @cached_property
    def _live(self) -> dict[str, LiveEntity]:
        admins, listed = self._lists
        lists = [
            ListEntity(self._permitted[name], Visibility.of(self.caller, admin), self.catalog, self._permitted)
            for name, admin in admins.items()
            if name in self._permitted
        ]
        inlines = [
            InlineEntity(parent, inline)
            for parent in lists
            for inline in parent.visibility.inlines
            if inline.model not in listed and not inline.model._meta.auto_created
        ]
        shown = (one for one in inlines if one.parent.has_pages and one.parent.offers(one.relation))
        every: list[LiveEntity] = [*lists, *shown]
        return {live.name: live for live in every}

    @cached_property
    def _lists(self) -> tuple[dict[str, ModelAdmin], set[type[Model]]]:
        """Everyone's list resolvers with their admins, and their models."""

        def find() -> tuple[dict[str, ModelAdmin], set[type[Model]]]:
            resolvers = (resolver for resolver in self.catalog.resolvers.values() if resolver.program == "work_with")
            admins = {resolver.name: admin for resolver in resolvers if (admin := admin_named(resolver.object_name))}
            return admins, {admin.model for admin in admins.values()}

        return self.catalog.remember(("lists", *admin_sites()), find)

    @cached_property
    def _by_model(self) -> dict[type[Model], list[LiveEntity]]:
        by_model = defaultdict(list)
        for live in self._live.values():
            by_model[live.model].append(live)
        return by_model

    def _entities_of(self, model: type[Model], near: LiveEntity) -> list[LiveEntity]:
        def distance(live: LiveEntity) -> tuple[bool, bool]:
            return live.resolver is not near.resolver, live.admin.admin_site is not near.admin.admin_site

        return sorted(self._by_model.get(model, ()), key=distance)

    def _describe(self, live: LiveEntity) -> Entity:
        if isinstance(live, InlineEntity):
            return self.catalog.remember(("entity", live.name), lambda: describe_inline(self.catalog, live))
        is_searchable = False
        if SEARCH in live.parameters:
            # Containing a hook costs more than all the rest, and a stock one cannot fail.
            with contained(live.name) if overrides(live.admin, "get_search_fields") else nullcontext():
                is_searchable = bool(search_fields(live.admin, live.visibility.request))
        key = ("entity", live.name, is_searchable)
        return self.catalog.remember(key, lambda: describe_list(live, is_searchable=is_searchable))
