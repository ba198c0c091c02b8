"""One turn of a conversation: decide with no transaction open, then record and act in a short one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils import translation
from django.utils.translation import gettext as _

from assistant.conversations import history, replies
from assistant.conversations.decisions import Decision, about_parked, decide
from assistant.conversations.dialogue import Dialogue, is_wanted
from assistant.conversations.drafts import Draft
from assistant.conversations.memory import Memory
from assistant.conversations.questions import Heard, hear, hear_answers, hear_reply
from assistant.conversations.transcript import Transcript, is_for_model
from assistant.enums import CallStatus, Cause
from assistant.functions.catalog import find_function
from assistant.idempotency import IdempotencyKey
from assistant.models import Conversation, FunctionCall, Turn
from assistant.ownership import owned
from assistant.transactions import atomic
from intents.interpreters.llm.chat import chat_settings
from intents.interpreters.llm.opinions import FALLBACK
from intents.pipeline.clarifications import Answer
from intents.pipeline.context import Context
from intents.pipeline.inquiry import check_length
from intents.resolution import Resolution, resolved
from realms.text.tokens import clean
from security.caller import Caller
from security.errors import Code, UsherError, logger


@dataclass(frozen=True)
class Exchange:
    turn: Turn
    page: Resolution | None


def send(
    caller: Caller,
    text: str,
    *,
    conversation_id: object = None,
    context: Context | None = None,
    answers: Sequence[Answer] = (),
    idempotency_key: str | None = None,
) -> Exchange:
    """Open a page, call a function, ask or decline. A message that is refused leaves the conversation as it was."""
    caller.require_sign_in()
    check_length(text)
    text, context = clean(text), context or Context()
    with context.active():
        # Not the context: she may have gone to another page before she tried again.
        key = IdempotencyKey.of(caller, idempotency_key, text, conversation_id, answers)
        if earlier := history.turn_with(caller, key):
            history.load_calls(caller, [earlier])
            return Exchange(earlier, None)
        conversation = None if conversation_id is None else history.find(caller, conversation_id)
        memory, context = (history.memory_of(conversation) if conversation else Memory()).arrive(context)
        is_typed = conversation and not (answers or memory.question)
        reaction = about_parked(memory, text, history.parked(conversation)) if conversation and is_typed else None
        if reaction:
            heard: Heard | None = None
        elif answers and conversation:
            heard = hear_answers(caller, memory.question, context, answers)
        elif not text:
            raise UsherError(Code.BAD_INPUT, _("The message is empty."))
        elif memory.question:
            heard = hear_reply(caller, memory.question, text, context)
        else:
            heard = hear(caller, text, context, answers)
        text = text or _as_typed(memory, answers)
        if heard:
            exchange = _respond(caller, conversation, memory, text, heard, key)
        else:
            reaction = reaction or Decision(memory.asking(None), [_("All right, I dropped that.")])
            exchange = Exchange(Draft.begin(caller, conversation, text, reaction, key=key).turn, None)
    history.load_calls(caller, [exchange.turn])
    return exchange


def follow_up(caller: Caller, call: FunctionCall) -> FunctionCall:
    """Add the assistant's next turn, once, after a parked call is settled. Call it with no transaction open."""
    is_settled = call.status != CallStatus.AWAITING_CONFIRMATION and call.cause != Cause.SUPERSEDED
    if not (is_settled and call.expires_at and call.turn_id):
        return call
    with translation.override(call.language):
        with atomic():
            conversation = owned(caller, Conversation).filter(turns=call.turn_id).select_for_update(of=["self"]).first()
            call = owned(caller, FunctionCall).select_related("follow_up__conversation").get(pk=call.pk)
            if not conversation or call.follow_up_id:
                return call
            # The response is relayed first, so that it stands if the model fails or this process dies.
            call.follow_up = history.append(conversation, Turn(reply=replies.about(call)))
            call.save(update_fields=["follow_up"])
        if chat_settings() and is_for_model(call):
            _report_back(Draft(caller, call.follow_up, unheard=[call]), call)
    return call


def _respond(
    caller: Caller, conversation: Conversation | None, memory: Memory, text: str, heard: Heard, key: IdempotencyKey
) -> Exchange:
    dialogue, decision = Dialogue(heard.resolution), None
    interpreter, notice = heard.resolution.interpretation.interpreter, []
    if is_wanted(heard, memory, has_history=conversation is not None):
        decision = dialogue.answer(memory, Transcript.of(caller, conversation))
        if decision is None:
            interpreter, notice = FALLBACK, [dialogue.excuse()]
    if decision is None:
        local = decide(memory, heard)
        decision = replace(local, says=[*local.says, *notice], interpreter=interpreter)
    draft = Draft.begin(caller, conversation, text, decision, is_answer=bool(heard.answers), key=key)
    if chat_settings() and decision.interpreter != FALLBACK and not decision.memory.question:
        draft.carry_on(dialogue)
    _log(dialogue, draft.turn)
    if draft.page:
        draft.turn.reply = replies.with_summary(draft.turn.reply, draft.page)  # Not saved.
    return Exchange(draft.turn, draft.page)


def _report_back(draft: Draft, call: FunctionCall) -> None:
    """Let the model take over from a confirmed call. The call has happened, so nothing here may fail the request."""
    conversation = draft.turn.conversation
    latest = Transcript.of(draft.caller, conversation).latest
    if call not in latest.calls:
        return
    memory = history.memory_of(conversation)
    try:
        _memory, context = memory.arrive(Context.parse(None, memory.time_zone, call.language, memory.page_url))
        dialogue = Dialogue(hear(draft.caller, latest.turns[0].text, context).resolution)
        dialogue.note_call(find_function(draft.caller, call.name))
        draft.carry_on(dialogue)
    except UsherError as error:
        logger.warning("The response of the call %s was relayed: %s", call.pk, error)
    else:
        _log(dialogue, draft.turn)


def _log(dialogue: Dialogue, turn: Turn) -> None:
    interpretation = replace(dialogue.outcome.interpretation, interpreter=turn.interpreter)
    resolved.send_robust(Resolution, resolution=replace(dialogue.outcome, interpretation=interpretation))


def _as_typed(memory: Memory, answers: Sequence[Answer]) -> str:
    """What stands in the history for an answer that came with no message."""
    assert memory.question
    asked = memory.question.clarification
    answer = next(answer for answer in reversed(answers) if answer.clarification_id == asked.id)
    return next((option.label for option in asked.options if option.id == answer.option_id), clean(answer.text or ""))
