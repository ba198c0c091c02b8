"""What a turn is to say and do, given a resolution. Nothing here writes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from assistant.conversations import replies
from assistant.conversations.memory import Memory
from assistant.conversations.questions import Heard
from assistant.functions import calls
from assistant.functions.catalog import FunctionProgram
from assistant.models import FunctionCall
from intents.interpreters.llm.opinions import LOCAL
from intents.programs.work_with import WorkWith
from intents.resolution import Resolution, Status
from realms.lookup.timeouts import LookupTimeoutError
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


def decide(memory: Memory, heard: Heard) -> Decision:
    resolution, memory = heard.resolution, memory.asking(heard.question)
    if resolution.intent is None:
        return Decision(memory, [replies.declined(resolution)])
    program = resolution.inquiry.program(resolution.intent)
    if resolution.status is not Status.RESOLVED:
        assert resolution.clarification
        return Decision(memory, [resolution.clarification.question], page=resolution if program.opens_page else None)
    left_out = replies.left_out(resolution.unresolved)
    if isinstance(program, FunctionProgram):
        # RESOLVED means that the reading was sure, or that she chose it.
        is_doubtful = bool(left_out) or not resolution.interpretation.readings[0].is_complete
        try:
            call = calls.prepare(program, resolution.arguments, is_doubtful=is_doubtful)
        except UsherError as error:
            return Decision(memory, [str(error)])
        return Decision(memory.touch(resolution, is_list=False), left_out, [call])
    row_count = None
    if isinstance(program, WorkWith) and resolution.url:
        with contained(f"the row count of {resolution.intent.name}"), suppress(LookupTimeoutError):
            database = listed_rows(program.caller, program.admin).db
            with program.time_limit.reading(database):
                row_count = program.rows_at(resolution.url).count()
    memory = memory.touch(resolution, is_list=isinstance(program, WorkWith))
    return Decision(memory, [replies.opened(resolution, row_count), *left_out], (), resolution, row_count)
