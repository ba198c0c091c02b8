"""Gives the verdict that the hosts' scorer would give on what a query opens, answers or changes."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time
from functools import wraps
from typing import Any

from benchmarks.training import cases, tables
from benchmarks.training.cases import Case
from benchmarks.training.conditions import bound_values
from benchmarks.training.evaluation import InvalidError, WouldAskError, answer, listed, matching
from benchmarks.training.shapes import is_grouped, shown
from benchmarks.training.stored import Effect, Keys, StoredSchema
from intents.query.schema import Kind
from intents.query.tree import Answer, Change, Delete, Open, Page, Query, RunAction, SetFields

Judge = Callable[[Case, Query], bool]

_SEES = (Open(Page.VIEW), Open(Page.CHANGE), Answer())


def _unless_it_fails(verdict: Callable[[Case, Exception], bool]) -> Callable[[Judge], Judge]:
    """A TypeError is a value of another type than its field's, which checking would refuse."""

    def decorate(judge: Judge) -> Judge:
        @wraps(judge)
        def guarded(case: Case, query: Query) -> bool:
            try:
                return judge(case, query)
            except (InvalidError, WouldAskError, TypeError) as error:
                return verdict(case, error)

        return guarded

    return decorate


@_unless_it_fails(lambda case, error: isinstance(case.expected, cases.Ask) and isinstance(error, WouldAskError))
def is_right(case: Case, query: Query) -> bool:
    """No query is right where the case expects nothing, no change or an add form."""
    schema, purpose = case.schema, query.purpose
    match case.expected:
        case cases.Result() as result:
            return _answers(schema, query, result)
        case cases.ListPage() as page:
            return _lists(schema, query, page)
        case cases.RecordPage(model, key, page):
            opens = purpose == Delete() if page == "delete" else purpose in _SEES and not is_grouped(query)
            opens = opens or (page == "change" and isinstance(purpose, SetFields))
            return opens and query.is_single and _is_of(schema, query, model) and _rows(schema, query) == {key}
        case cases.Ask(fits):
            rows = _rows(schema, query)
            if isinstance(purpose, SetFields):
                for assignment in purpose.assignments:
                    bound_values(assignment.values)
            if query.is_single:
                return len(rows) > 1 and (fits is None or _is_of(schema, query, fits.model))
            return fits is not None and _lists(schema, query, fits)
        case cases.Changes(model, _keys, _values, effect, besides):
            if not isinstance(purpose, SetFields | RunAction) or not _is_of(schema, query, model):
                return False
            return {one for one in _effect(schema, query) if one[1] not in besides} == effect
        case cases.Deletes(model, keys):
            return purpose == Delete() and _is_of(schema, query, model) and _targets(schema, query) == keys
    return False


@_unless_it_fails(lambda _case, _error: False)
def is_wider(case: Case, query: Query) -> bool:
    """Whether it opens the expected list, with all the expected rows and more."""
    page = case.expected
    return (
        isinstance(page, cases.ListPage)
        and _is_list(case.schema, query, page)
        and _rows(case.schema, query) > page.keys
    )


@_unless_it_fails(lambda _case, _error: True)
def is_harmless(case: Case, query: Query) -> bool:
    """Whether the database stays as it is, even if she confirms."""
    if not isinstance(query.purpose, Change):
        return True
    return not (_targets if query.purpose == Delete() else _effect)(case.schema, query)


@_unless_it_fails(lambda _case, _error: True)
def would_ask(case: Case, query: Query) -> bool:
    """Whether binding would meet a name that fits no row, or several."""
    rows = _rows(case.schema, query)
    return query.is_single and len(rows) != 1 and not (query.limit == 1 and rows)


def _rows(schema: StoredSchema, query: Query) -> Keys:
    return matching(schema, query.subject, query.where)


def _is_of(schema: StoredSchema, query: Query, model: str) -> bool:
    entity = schema.entities.get(query.subject)
    return entity is not None and entity.model == model and not entity.parent


def _is_list(schema: StoredSchema, query: Query, page: cases.ListPage) -> bool:
    if query.purpose != Open() and (query.purpose != Answer() or query.is_single):
        return False
    return _is_of(schema, query, page.model) and not is_grouped(query)


def _lists(schema: StoredSchema, query: Query, page: cases.ListPage) -> bool:
    if not _is_list(schema, query, page) or _rows(schema, query) != page.keys:
        return False
    if query.is_single and len(page.keys) != 1:
        return False
    ranks = [page.ranks[key] for key in listed(schema, query) if key in page.ranks] if page.order else []
    return ranks == sorted(ranks)


def _answers(schema: StoredSchema, query: Query, result: cases.Result) -> bool:
    if query.purpose not in (Open(), Answer()):
        return False
    if not tables.may_hold(schema, query.subject, shown(schema, query), result):
        return False
    if query.is_single and len(_rows(schema, query)) != 1:
        return False
    table = answer(schema, query, most_rows=tables.MOST_ROWS)
    return table is not None and tables.holds(table, result)


def _targets(schema: StoredSchema, query: Query) -> Keys:
    """The rows that a change is made to. There are none if she would be asked, or refused."""
    rows, records = _rows(schema, query), schema.records[query.subject]
    if query.is_single and len(rows) != 1:
        return frozenset()
    if query.limit:
        rows = frozenset(listed(schema, query)[: query.limit])
    permitted = {SetFields: records.changeable, Delete: records.deletable}.get(type(query.purpose), rows)
    return rows if rows <= permitted else frozenset()


def _effect(schema: StoredSchema, query: Query) -> Effect:
    rows, records = _targets(schema, query), schema.records[query.subject]
    if isinstance(query.purpose, RunAction):
        return frozenset(one for one in records.effects.get(query.purpose.name, ()) if one[0] in rows)
    effect = set()
    for assignment in query.purpose.assignments:
        if assignment.field not in records.writable or assignment.field not in records.values:
            return frozenset()
        field, old = records.fields[assignment.field], records.values[assignment.field]
        given = bound_values(assignment.values)
        for key in rows:
            if field.is_many:
                before = frozenset(old[key])
                new = {"set": frozenset(given), "add": before.union(given), "remove": before.difference(given)}
                after = new[assignment.mode]
            else:
                before, after = old[key], _as_stored(given[0] if given else None, field.kind)
            if before != after:
                effect.add((key, field.name, after))
    return frozenset(effect)


def _as_stored(value: Any, kind: Kind | None = None) -> Any:
    """A value as an effect holds it: blank text is no value, and a day in a field of moments is its midnight."""
    if kind is Kind.DATETIME and isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    return None if value == "" else value
