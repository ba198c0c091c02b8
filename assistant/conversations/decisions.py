"""What a turn is to say and do, given a resolution. Nothing here writes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product

from django.utils.translation import gettext as _

from assistant.changes.proposals import propose
from assistant.changes.rules import turned_off
from assistant.conversations import replies, small_talk
from assistant.conversations.memory import Memory, Stored
from assistant.conversations.questions import Heard
from assistant.conversations.steps import Step
from assistant.functions import calls
from assistant.functions.catalog import FunctionProgram
from assistant.models import FunctionCall
from intents.interpreters.llm.opinions import LOCAL
from intents.pipeline.slots import Argument
from intents.programs.concealing import storable
from intents.programs.work_with import WorkWith
from intents.query.tree import Answer, Open, Query
from intents.resolution import Resolution, Status
from realms.lookup.timeouts import LookupTimeoutError
from security.conf import options
from security.errors import Code, UsherError, contained
from security.permissions.admin_pages import listed_rows


class Parked(Enum):
    """What a turn does with the calls that await confirmation."""

    SUPERSEDE = auto()
    KEEP = auto()
    DISMISS = auto()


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
    parked: Parked = Parked.SUPERSEDE
    step: Step | None = None
    """The language model's message that led to it."""


def decide(memory: Memory, heard: Heard) -> Decision:
    resolution, memory = heard.resolution, memory.asking(heard.question)
    if resolution.intent is None:
        return Decision(memory, [replies.declined(resolution)])
    program = resolution.inquiry.program(resolution.intent)
    if resolution.status is not Status.RESOLVED:
        assert resolution.clarification
        says = [*[replies.so_far(resolution)] * heard.is_revised, resolution.clarification.question]
        return Decision(memory, says, page=resolution if program.opens_page else None)
    if resolution.query and resolution.is_command:
        return _command(memory, resolution, resolution.query)
    left_out = replies.left_out(resolution.unresolved)
    if isinstance(program, FunctionProgram):
        try:
            prepared = [calls.prepare(program, some, is_doubtful=not _is_outright(heard)) for some in _each(resolution)]
        except UsherError as error:
            return Decision(memory, [str(error)])
        return Decision(memory.touch(resolution), left_out, prepared)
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


def about_parked(memory: Memory, text: str, parked: Sequence[FunctionCall]) -> Decision | None:
    """A typed "yes" confirms nothing, since only a button names its call. It must not cancel the call either."""
    if parked and (small_talk.is_assent(text) or small_talk.opens_with_yes(text)):
        return Decision(memory, [replies.press_to_confirm(parked[0])], parked=Parked.KEEP)
    if parked and (small_talk.is_refusal(text) or small_talk.is_withdrawal(text)):
        return Decision(memory, [replies.unchanged()], parked=Parked.DISMISS)
    return None


def _is_outright(heard: Heard) -> bool:
    """Whether every argument was said as such, and nothing else was. RESOLVED is a sure reading, or a chosen one."""
    resolution = heard.resolution
    reading, typed = resolution.interpretation.readings[0], {answer.text for answer in heard.answers}
    dictated = (value.extracted for a in resolution.arguments if a.slot.takes_text for value in a.values)
    return (
        reading.is_complete
        and not heard.may_be_request
        and not resolution.unresolved
        and not any(mention.is_inferred for mention in reading.mentions)
        and not any(text in typed and small_talk.may_be_small_talk(text) for text in dictated)
    )


def _each(resolution: Resolution) -> Iterator[Sequence[Argument]]:
    """A function of one record is called once for each that was named."""
    choices = [
        [argument]
        if argument.slot.parameter.is_collection
        else [replace(argument, values=(v,)) for v in argument.values]
        for argument in resolution.arguments
    ]
    if sum(len(some) > 1 for some in choices) > 1:
        raise UsherError(Code.BAD_INPUT, _("Name several records for one argument at a time."))
    return product(*choices)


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
