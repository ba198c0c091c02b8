"""Example sentences for an empty command bar, made from the metadata of the pages that a user may open.

A resolver's own examples are not offered: whoever wrote one may have named a row that this user cannot see.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from django.utils.translation import gettext as _

from intents.enums import DataType, ParameterType
from intents.metadata.catalog import Catalog, current_catalog
from intents.metadata.specs import ResolverSpec
from intents.pipeline.context import Context
from intents.query.compiling import matching
from intents.resolution import Resolution, resolve
from realms.lookup.timeouts import LookupTimeoutError, TimeLimit
from realms.text.translations import localize
from security.caller import Caller
from security.specs import ActivityType

MOST_EXAMPLES = 5
TRIES_OF_A_KIND = 2
"""Each try resolves a sentence, so this bounds the wait."""


@dataclass(frozen=True)
class Draft:
    text: str
    resolver: ResolverSpec
    values: int = 0
    """How many values it states."""
    is_question: bool = False


def examples(caller: Caller, context: Context) -> list[str]:
    """Sentences of different kinds that give her rows or a form, with nothing left out. None holds a row's data."""
    caller.require_sign_in()
    catalog, here = current_catalog(), context.location.object_name if context.location else None
    pages = [page for page in catalog.permitted(caller).values() if not _needs_a_record(page)]
    pages.sort(key=lambda page: (-len(page.parameters), page.name))
    found: dict[str, str] = {}

    def turn(page: ResolverSpec) -> tuple[bool, int, bool]:
        """The records that have the fewest examples so far come first, and among them those that she is looking at."""
        is_elsewhere = page.object_name != here
        return _is_djangos(page) and is_elsewhere, list(found.values()).count(page.object_name), is_elsewhere

    with context.active():
        for kind in (_by_choice, _question, _by_period, _sorted, _new_record, _by_title):
            firsts = (next(kind(page, catalog), None) for page in sorted(pages, key=turn))
            drafts = islice((draft for draft in firsts if draft and draft.text not in found), TRIES_OF_A_KIND)
            if working := next((draft for draft in drafts if _works(caller, context, draft)), None):
                found[working.text] = working.resolver.object_name
            if len(found) == MOST_EXAMPLES:
                break
    return list(found)


def _needs_a_record(page: ResolverSpec) -> bool:
    return any(p.required and p.parameter_type is ParameterType.OBJECT_PARAMETER for p in page.parameters)


def _is_djangos(page: ResolverSpec) -> bool:
    """Users and groups are seldom what a project is about."""
    return bool(page.security.model and page.security.model.__module__.startswith("django."))


def _works(caller: Caller, context: Context, draft: Draft) -> bool:
    resolution = resolve(caller.request, draft.text, context=replace(context, url=""), preview=True)
    is_opened = bool(resolution.url) and resolution.intent == draft.resolver
    is_as_meant = len(resolution.arguments) == draft.values and bool(resolution.result) == draft.is_question
    return is_opened and is_as_meant and not resolution.unresolved and _has_rows(resolution)


def _has_rows(resolution: Resolution) -> bool:
    inquiry, query = resolution.inquiry, resolution.query
    if query is None:
        return True
    with suppress(LookupTimeoutError):
        rows = matching(inquiry.schema, query.subject, query.where, inquiry.context.time_zone)
        with TimeLimit.of(inquiry.caller).reading(rows.db):
            return rows.exists()
    return False


def _by_choice(page: ResolverSpec, catalog: Catalog) -> Iterator[Draft]:
    for label, value in _stored_values(page, catalog, ParameterType.FILTER):
        # Translators: a request that a user could type, such as "Files with status Shared".
        text = _("%(records)s with %(field)s %(value)s") % {"records": _title(page), "field": label, "value": value}
        yield Draft(text, page, 1)


def _question(page: ResolverSpec, catalog: Catalog) -> Iterator[Draft]:
    for label, _value in _stored_values(page, catalog, ParameterType.FILTER):
        # Translators: a question that a user could type, such as "How many files per status?".
        text = _("How many %(records)s per %(field)s?") % {"records": _title(page).lower(), "field": label}
        yield Draft(text, page, is_question=True)


def _by_period(page: ResolverSpec, catalog: Catalog) -> Iterator[Draft]:
    # A time of day marks something that happened. A bare date may as well be a birthday.
    if any(p.parameter_type is ParameterType.FILTER and p.data_type is DataType.DATETIME for p in page.parameters):
        # Translators: a request that a user could type, such as "Files from this year".
        yield Draft(_("%(records)s from this year") % {"records": _title(page)}, page, 1)


def _sorted(page: ResolverSpec, catalog: Catalog) -> Iterator[Draft]:
    for _label, column in _stored_values(page, catalog, ParameterType.ORDERED_BY):
        # Translators: a request that a user could type, such as "Files sorted by size".
        text = _("%(records)s sorted by %(column)s") % {"records": _title(page), "column": column.lower()}
        yield Draft(text, page, 1)


def _new_record(page: ResolverSpec, catalog: Catalog) -> Iterator[Draft]:
    if page.operation is ActivityType.INSERT:
        yield from _by_title(page, catalog)


def _by_title(page: ResolverSpec, catalog: Catalog) -> Iterator[Draft]:
    yield Draft(_title(page), page)


def _title(page: ResolverSpec) -> str:
    return localize(page.title)


def _stored_values(page: ResolverSpec, catalog: Catalog, kind: ParameterType) -> Iterator[tuple[str, str]]:
    """The label and first known value of each parameter. Choices that a page offers live may be rows, so not those."""
    for parameter in page.parameters:
        realm = catalog.realms.get(parameter.realm)
        if parameter.parameter_type is kind and realm and realm.known_values and not realm.is_protected:
            yield parameter.caption.lower(), localize(realm.known_values[0].description)
