"""What the command bar offers for a sentence: pages, answers, functions and changes, ranked together.

Nothing here runs a function or proposes a change. The bar hands those to a conversation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from intents.enums import DataType
from intents.interpreters.llm import opinions
from intents.metadata.specs import ResolverSpec
from intents.pipeline import rivals
from intents.pipeline.clarifications import MOST_OPTIONS, Answer, Answers
from intents.pipeline.context import Context
from intents.pipeline.corrections import picking
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Reading
from intents.pipeline.slots import Slot
from intents.pipeline.values import scalar
from intents.query import tree
from intents.resolution import Resolution, Status, resolved, work_out
from security.caller import Caller
from security.conf import options


class Kind(Enum):
    PAGE = "page"
    ANSWER = "answer"
    FUNCTION = "function"
    CHANGE = "change"


@dataclass(frozen=True)
class Offer:
    kind: Kind
    title: str
    pick: Answer


def read(caller: Caller, text: str, context: Context, answers: Sequence[Answer], *, preview: bool) -> Resolution:
    """As `resolve`, with functions among the readings."""
    with context.active():
        inquiry = Inquiry.open(caller, text, context, is_preview=preview, pages_only=False)
        resolution = work_out(inquiry, answers, asks_model=False)
        if preview or is_for_conversation(resolution):  # The conversation asks the model and logs.
            return resolution
        if not answers and opinions.should_ask(inquiry, resolution.interpretation):
            resolution = work_out(inquiry)
        resolved.send_robust(Resolution, resolution=resolution)
        return resolution


def is_for_conversation(resolution: Resolution) -> bool:
    if not (resolution.intent and resolution.reading) or resolution.status is Status.AMBIGUOUS:
        return False
    return _kind(resolution.inquiry, resolution.reading, resolution.intent) in (Kind.FUNCTION, Kind.CHANGE)


def ranked(resolution: Resolution) -> Iterator[Offer]:
    """The reading that was resolved and the runners-up. Where nothing fits, the best reading of each near page."""
    inquiry, others = resolution.inquiry, resolution.alternatives

    def offer(reading: Reading, resolver: ResolverSpec, title: str) -> Offer:
        return Offer(_kind(inquiry, reading, resolver), title, picking(Answers(inquiry), rivals.identity(reading)))

    if resolution.intent and (best := resolution.reading):
        yield offer(best, resolution.intent, rivals.titles(inquiry, [best])[0])
    else:
        others = [one for one in others if not _writes(one.reading)]  # A wild guess is no reason to offer a change.
        others = [one for at, one in enumerate(others) if all(one.resolver is not o.resolver for o in others[:at])]
    yield from (offer(one.reading, one.resolver, rivals.in_full(inquiry, one.reading)) for one in others)


def replacements(slot: Slot) -> list[str]:
    """The values that a chip can be changed to, where they are few and no secret."""
    if slot.parameter.data_type is DataType.BOOLEAN:
        return [scalar(value).description for value in (True, False)]
    domain = slot.domain
    if not domain or domain.realm.is_protected or len(domain.values) > MOST_OPTIONS:
        return []
    return [domain.match(position).description for position in range(len(domain.values))]


def _writes(reading: Reading) -> bool:
    return bool(reading.query and isinstance(reading.query.purpose, tree.Change))


def _kind(inquiry: Inquiry, reading: Reading, resolver: ResolverSpec) -> Kind:
    if _writes(reading) and options().admin_changes:
        return Kind.CHANGE
    if reading.query and isinstance(reading.query.purpose, tree.Answer):
        return Kind.ANSWER
    return Kind.PAGE if inquiry.program(resolver).opens_page else Kind.FUNCTION
