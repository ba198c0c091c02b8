"""Parameters that take several records, which a sentence may name or describe by a condition."""

from dataclasses import replace

from django.utils.translation import gettext as _

from intents.pipeline.inquiry import Inquiry
from intents.pipeline.slots import Argument, Slot, Value
from intents.query.budget import reading
from intents.query.compiling import matching
from intents.query.tree import Open
from intents.resolution import Status, work_out
from realms.text.tokens import Sentence
from security.conf import options
from security.permissions.rows import intersect

MOST_NAMED = 10


class DescribedRow(Value):
    """She did not name it, so she must see it before the function runs."""


def described_rows(inquiry: Inquiry, slot: Slot, text: str) -> list[Value]:
    """The slot's rows that words such as "the expired ones" leave. None, unless every word was understood."""
    table, schema, context = slot.table, inquiry.schema, inquiry.context
    pages = inquiry.catalog.permitted(inquiry.caller)
    found = work_out(replace(inquiry, sentence=Sentence(text), permitted=pages), asks_model=False)
    query = found.query
    if not (table and query and found.status is Status.RESOLVED) or found.unresolved:
        return []
    if query.purpose != Open() or query.is_single or query.limit or schema.model(query.subject) is not table.model:
        return []
    rows = intersect(table.rows.queryset, matching(schema, query.subject, query.where, context.time_zone))
    if ticked := context.ticked(table.model) if found.interpretation.readings[0].refines else ():
        rows = rows.filter(pk__in=[row.pk for row in table.rows.among(ticked)])
    with reading(rows.db, options().result_timeout):
        # One over the limit is enough for the call to be refused.
        keys = list(rows.values_list("pk", flat=True)[: options().max_changed_rows + 1])
    return [DescribedRow(text, table.name_of(row), row.pk, row) for row in table.rows.among(keys)]


def summary(argument: Argument) -> str:
    """Its feedback, with a long list cut short."""
    count = len(argument.values)
    if count > 1 and argument.slot.realm and argument.slot.realm.is_protected:
        return f"{', '.join(dict.fromkeys(value.extracted for value in argument.values))} ({count})"
    if count <= MOST_NAMED:
        return argument.feedback
    first = replace(argument, values=argument.values[:MOST_NAMED]).feedback
    return _("%(first)s and %(count)d more") % {"first": first, "count": count - MOST_NAMED}
