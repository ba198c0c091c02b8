"""Stores, pages, deletes and prunes conversations."""

from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, TypeVar
from uuid import UUID

from django.core import signing
from django.db.models import Prefetch, Q, prefetch_related_objects
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from assistant.conversations.memory import Memory
from assistant.enums import CallStatus
from assistant.functions import calls
from assistant.idempotency import IdempotencyKey
from assistant.models import Conversation, FunctionCall, Turn
from assistant.ownership import owned, owned_row
from assistant.transactions import atomic, own_database, unless_running
from security.caller import Caller
from security.conf import options
from security.errors import Code, UsherError

PAGE_SIZE = 20
_PRUNED_AT_ONCE = 500

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next_cursor: str | None


def find(caller: Caller, conversation_id: object, *, lock: bool = False) -> Conversation:
    """To write to one, lock it in a transaction, and before any of its calls."""
    rows = owned(caller, Conversation)
    with unless_running() if lock else nullcontext():
        return owned_row(
            rows.select_for_update() if lock else rows, conversation_id, _("There is no such conversation.")
        )


def create(caller: Caller, text: str) -> Conversation:
    return Conversation.objects.create(user_id=caller.user.pk, tenant=caller.tenant, title=Truncator(text).chars(80))


def memory_of(conversation: Conversation) -> Memory:
    return Memory.model_validate(conversation.memory)


def append(conversation: Conversation, turn: Turn, memory: Memory | None = None) -> Turn:
    """Add a turn to a conversation that is new or locked."""
    conversation.turn_count += 1
    conversation.updated_at = turn.created_at
    if memory:
        conversation.memory = memory.model_dump(mode="json")
    conversation.save()
    turn.conversation, turn.number = conversation, conversation.turn_count
    turn.save()
    return turn


def turn_with(caller: Caller, key: IdempotencyKey) -> Turn | None:
    """Her turn that the key was first sent with. In a transaction, nobody else gets that far until it ends."""
    own = Turn.objects.using(own_database()).filter(conversation__in=owned(caller, Conversation))
    return key.claim(own.select_related("conversation"))


def parked(conversation: Conversation) -> list[FunctionCall]:
    """Its calls that can still be confirmed."""
    waiting = FunctionCall.objects.filter(turn__conversation=conversation, status=CallStatus.AWAITING_CONFIRMATION)
    return [call for call in waiting.using(own_database()) if call.current_status is CallStatus.AWAITING_CONFIRMATION]


def cancel_parked(conversation: Conversation) -> list[FunctionCall]:
    return calls.supersede(FunctionCall.objects.filter(turn__conversation=conversation))


def conversations(caller: Caller, size: int | None = None, cursor: str | None = None) -> Page[Conversation]:
    """Hers, the latest first."""
    rows, size = owned(caller, Conversation).order_by("-updated_at", "-pk"), _page_size(size)
    if cursor:
        moment, key = _read(cursor, "conversations")
        updated_at = datetime.fromisoformat(moment)
        rows = rows.filter(Q(updated_at__lt=updated_at) | Q(updated_at=updated_at, pk__lt=UUID(key)))
    found = list(rows[: size + 1])
    if len(found) <= size:
        return Page(found, None)
    last = found[size - 1]
    return Page(found[:size], _write([last.updated_at.isoformat(), str(last.pk)], "conversations"))


def turns(caller: Caller, conversation_id: object, size: int | None = None, cursor: str | None = None) -> Page[Turn]:
    """The latest turns, in the order that they happened. The cursor leads to earlier ones."""
    conversation, size = find(caller, conversation_id), _page_size(size)
    end = int(_read(cursor, "turns")[0]) if cursor else conversation.turn_count
    rows = conversation.turns.using(own_database()).filter(number__gt=end - size, number__lte=end)
    found = list(rows.order_by("number"))
    load_calls(caller, found)
    return Page(found, _write([str(end - size)], "turns") if end > size else None)


def load_calls(caller: Caller, turns: list[Turn]) -> None:
    """Attach the turns' calls and their follow-ups, in two queries."""
    rows = owned(caller, FunctionCall).select_related("follow_up__conversation").defer("change_rows")
    prefetch_related_objects(turns, Prefetch("calls", rows), Prefetch("calls__follow_up__calls", rows))


def delete(caller: Caller, conversation_id: object) -> None:
    """Its parked calls are cancelled. All of its calls stay in the audit trail."""
    with atomic():
        conversation = find(caller, conversation_id, lock=True)
        cancel_parked(conversation)
        conversation.delete()


def prune(days: int | None = None) -> int:
    """Delete everyone's conversations that have been idle for so long, and say how many."""
    idle = timedelta(days=options().conversation_retention if days is None else days)
    old = Conversation.objects.filter(updated_at__lt=timezone.now() - idle).select_for_update(skip_locked=True)
    calls.expire_overdue()
    count = 0
    while True:
        with atomic():
            if not (keys := list(old.values_list("pk", flat=True)[:_PRUNED_AT_ONCE])):
                return count
            calls.supersede(FunctionCall.objects.filter(turn__conversation__in=keys))
            Conversation.objects.filter(pk__in=keys).delete()
        count += len(keys)


def _page_size(size: int | None) -> int:
    limit = options().max_page_size
    if size is None:
        return min(PAGE_SIZE, limit)
    if not 0 < size <= limit:
        code = Code.LIMIT_EXCEEDED if size > limit else Code.BAD_INPUT
        raise UsherError(code, _("A page has from 1 to %(limit)d items.") % {"limit": limit})
    return size


def _write(position: list[str], kind: str) -> str:
    return signing.Signer(salt=f"usher.cursors.{kind}").sign_object(position)


def _read(cursor: str, kind: str) -> list[str]:
    try:
        return signing.Signer(salt=f"usher.cursors.{kind}").unsign_object(cursor)
    except (signing.BadSignature, UnicodeError):
        raise UsherError(Code.BAD_INPUT, _("That cursor does not belong to this list.")) from None
