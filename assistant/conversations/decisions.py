"""What a turn is to say and do, given a resolution. Nothing here writes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from assistant.changes.proposals import propose
from assistant.changes.rules import turned_off
from assistant.conversations import replies
from assistant.conversations.memory import Memory, Stored
from assistant.conversations.questions import Heard
from assistant.functions import calls
from assistant.functions.catalog import FunctionProgram
from assistant.models import FunctionCall
from intents.interpreters.llm.opinions import LOCAL
from intents.programs.concealing import storable
from intents.programs.work_with import WorkWith
from intents.query.tree import Answer, Open, Query
from intents.resolution import Resolution, Status
from realms.lookup.timeouts import LookupTimeoutError
from security.conf import options
from security.errors import UsherError, contained
from security.permissions.admin_pages import listed_rows


@dataclass(frozen=True)
class Decision:
    memory: Memory
    says: Sequence[str] = ()
    calls: Sequence[FunctionCall] = ()
    """Prepared, and not saved."""
    page: Resolution | None = None
    """The page that it opens or asks about."""
    row_count: int | None = None
    interpreter: str = LOCAL
    query: Stored = None
    """The query of the answer that it gives."""


def decide(memory: Memory, heard: Heard) -> Decision:
    resolution, memory = heard.resolution, memory.asking(heard.question)
    if resolution.intent is None:
        return Decision(memory, [replies.declined(resolution)])
    program = resolution.inquiry.program(resolution.intent)
    if resolution.status is not Status.RESOLVED:
        assert resolution.clarification
        return Decision(memory, [resolution.clarification.question], page=resolution if program.opens_page else None)
    if resolution.query and resolution.is_command:
        return _command(memory, resolution, resolution.query)
    left_out = replies.left_out(resolution.unresolved)
    if isinstance(program, FunctionProgram):
        # RESOLVED means that the reading was sure, or that she chose it.
        is_doubtful = bool(left_out) or not resolution.interpretation.readings[0].is_complete
        try:
            call = calls.prepare(program, resolution.arguments, is_doubtful=is_doubtful)
        except UsherError as error:
            return Decision(memory, [str(error)])
        return Decision(memory.touch(resolution), left_out, [call])
    if resolution.result:
        stored = _stored(resolution)
        says = [replies.answered(resolution), *left_out]
        return Decision(memory.touch(resolution, stored), says, page=resolution, query=stored)
    if not isinstance(program, WorkWith):
        return Decision(memory.touch(resolution), [replies.opened(resolution, None), *left_out], page=resolution)
    row_count = _row_count(program, resolution.url or "")
    says = [replies.opened(resolution, row_count), *left_out]
    return Decision(memory.touch(resolution, _stored(resolution)), says, (), resolution, row_count)


def _command(memory: Memory, resolution: Resolution, query: Query) -> Decision:
    """A change resolves only when nothing of it was left out."""
    inquiry, touched = resolution.inquiry, memory.touch(resolution, _stored(resolution))
    if not options().admin_changes:
        return Decision(touched, [turned_off(), _("You can do it on this page.")], page=resolution)
    try:
        is_about_page = resolution.interpretation.readings[0].refines
        return Decision(touched, calls=[propose(inquiry.schema, query, inquiry.context, is_about_page=is_about_page)])
    except UsherError as error:
        return Decision(memory, [_("Nothing was changed. %(reason)s") % {"reason": error}])


def _stored(resolution: Resolution) -> Stored:
    """Of a change, only its rows are kept: a follow-up must not repeat it."""
    query, inquiry = resolution.query, resolution.inquiry
    if query and not isinstance(query.purpose, Answer):
        query = replace(query, purpose=Open(), is_single=False)
    return storable(inquiry.schema, query, inquiry.context.time_zone) if query else None


def _row_count(program: WorkWith, url: str) -> int | None:
    with contained(f"the row count of {program.resolver.name}"), suppress(LookupTimeoutError):
        database = listed_rows(program.caller, program.admin).db
        with program.time_limit.reading(database):
            return program.rows_at(url).count()
    return None
