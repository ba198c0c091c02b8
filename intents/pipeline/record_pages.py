"""Leads a query about one record to that record's page, through the resolver that guards the page."""

from collections.abc import Sequence
from dataclasses import replace

from django.contrib.admin.utils import quote
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse
from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.introspection.names import admin_named, admin_url
from intents.introspection.schema import LiveSchema
from intents.metadata.specs import ResolverSpec
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Reading
from intents.pipeline.slots import Argument, Slot
from intents.programs import Link
from intents.query.schema import Source
from intents.query.tree import Answer, Compare, Delete, Measure, Open, Page, Purpose, Query, SetFields, conjuncts
from security.specs import ActivityType

_OPERATIONS = {Page.CHANGE: ActivityType.UPDATE, Page.PASSWORD: ActivityType.UPDATE}


def naming(query: Query) -> Compare | None:
    """The condition that names one record."""
    compares = (part for part in conjuncts(query.where) if isinstance(part, Compare))
    return next((c for c in compares if not c.path and c.operator is Operator.EQUALS and len(c.values) == 1), None)


def is_ranked_by_measure(query: Query) -> bool:
    return any(isinstance(sort.key, Measure) for sort in query.order)


def is_about_one(schema: LiveSchema, query: Query) -> bool:
    purpose = query.purpose
    if isinstance(purpose, Open) and purpose.page is not Page.LIST:
        return True
    if isinstance(purpose, Answer) and (query.groups or query.having or is_ranked_by_measure(query)):
        return False
    is_one = query.is_single or (isinstance(purpose, SetFields | Delete) and naming(query) is not None)
    return is_one and schema.table(Source(query.subject)) is not None


def resolver_of(inquiry: Inquiry, reading: Reading) -> ResolverSpec | None:
    """The resolver whose page a reading opens. None if she has no such page."""
    query, schema = reading.query, inquiry.schema
    if query is None:
        return reading.resolver
    if query.subject not in schema.entities:
        return None
    purpose = query.purpose
    if not is_about_one(schema, query):
        return reading.resolver
    if isinstance(purpose, Open):
        if purpose.page is Page.PASSWORD and not isinstance(schema.admin(query.subject), UserAdmin):
            return None
        page = sibling(inquiry, query.subject, _OPERATIONS.get(purpose.page, ActivityType.DISPLAY))
        return page or (reading.resolver if purpose.page is Page.LIST else None)
    if isinstance(purpose, SetFields | Delete) and not schema.entities[query.subject].parent:
        return sibling(inquiry, query.subject, ActivityType.DELETE if purpose == Delete() else ActivityType.UPDATE)
    return reading.resolver


def sibling(inquiry: Inquiry, entity: str, operation: ActivityType) -> ResolverSpec | None:
    catalog = inquiry.catalog
    family = catalog.family(catalog.resolvers[inquiry.schema.entities[entity].resolver].object_name)
    pages = (resolver for resolver in family if resolver.program == "entity_manager")
    return next((page for page in pages if page.operation is operation and page.name in inquiry.permitted), None)


def record_slot(inquiry: Inquiry, page: ResolverSpec) -> Slot:
    """Its table has the records whose page opens for her."""
    for slot in inquiry.program(page).slots.values():
        if slot.is_record and slot.parameter.required:
            return slot
    raise ImproperlyConfigured(f"{page.name} has no usable parameter for its record.")


def view_url(inquiry: Inquiry, entity: str, record: Argument) -> str | None:
    """The record's own page, if it opens for her."""
    page = None if inquiry.schema.entities[entity].parent else sibling(inquiry, entity, ActivityType.DISPLAY)
    slot = record_slot(inquiry, page) if page else None
    if not (page and slot and slot.table and slot.table.rows.get(record.raw[0])):
        return None
    return inquiry.program(page).link([replace(record, slot=slot)]).url


def page_url(
    inquiry: Inquiry, page: ResolverSpec, purpose: Purpose, record: Argument, filled: Sequence[Argument]
) -> Link:
    """`filled` are the values of a change form. Those that are not in one of its own slots cannot be filled in."""
    model_admin, key = admin_named(page.object_name), quote(record.raw[0])
    if model_admin and purpose == Open(Page.HISTORY):
        return Link(admin_url(model_admin, "history", key))
    if model_admin and purpose == Open(Page.PASSWORD):
        return Link(reverse(f"{model_admin.admin_site.name}:auth_user_password_change", args=[key]))
    program = inquiry.program(page)
    usable = [a for a in filled if a.slot.name in program.slots and a.operator is not Operator.NOT_EQUALS]
    link = program.link([record, *usable])
    others = [
        (argument, _("This field cannot be filled in beforehand.")) for argument in filled if argument not in usable
    ]
    return replace(link, dropped=[*link.dropped, *others])
