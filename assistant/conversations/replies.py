"""The assistant's words. A value appears only as its realm's feedback shows it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assistant.enums import CallStatus, Cause
from assistant.functions.calls import buttons
from assistant.models import FunctionCall
from intents.enums import Operator
from intents.pipeline.readings import Unresolved
from intents.pipeline.slots import Argument
from intents.query.words import Words
from intents.resolution import Resolution
from realms.text.translations import localize
from security.errors import UsherError


def opened(resolution: Resolution, row_count: int | None) -> str:
    assert resolution.intent
    page = _with_details(localize(resolution.intent.title), map(_condition, resolution.arguments))
    if row_count is None:
        return _("Opening %(page)s.") % {"page": page}
    rows = ngettext("%(page)s: %(count)s row.", "%(page)s: %(count)s rows.", row_count)
    return rows % {"page": page, "count": number_format(row_count, force_grouping=True)}


def so_far(resolution: Resolution) -> str:
    """What a request has come to, after the user has corrected it."""
    assert resolution.intent
    return f"{_with_details(localize(resolution.intent.title), map(_condition, resolution.arguments))}."


def answered(resolution: Resolution) -> str:
    """What was computed. It is stored, so it has no figure: she may lose the right to see one."""
    assert resolution.query
    inquiry = resolution.inquiry
    return f"{Words(inquiry.schema, inquiry.context.time_zone).query(resolution.query)}."


def with_summary(reply: str, resolution: Resolution) -> str:
    """A stored reply as it is first given, saying over how many rows its answer was computed."""
    with suppress(UsherError):  # The result itself reports why it cannot be computed.
        if resolution.result:
            return reply.replace(answered(resolution), f"{resolution.result.summary}.", 1)
    return reply


def declined(resolution: Resolution) -> str:
    reasons = dict.fromkeys(item.reason for item in resolution.unresolved)
    return " ".join(reasons) or _("I found no page or function for that.")


def about(call: FunctionCall) -> str:
    """Where a call stands. With no language model, whatever the handler said is relayed."""
    details = (f"{argument.label}: {argument.feedback}" for argument in call.stored_arguments)
    names = {"call": _with_details(call.title, details)}
    match call.current_status:
        case CallStatus.AWAITING_CONFIRMATION:
            return _("Please confirm: %(call)s.") % names
        case CallStatus.CANCELLED if call.cause != Cause.SUPERSEDED:
            return unchanged()
        case CallStatus.CANCELLED:
            return _("Not confirmed, so nothing was done: %(call)s.") % names
        case CallStatus.EXPIRED:
            return _("Not confirmed in time, so nothing was done: %(call)s.") % names
        case CallStatus.FAILED:
            return call.message or _("Failed: %(call)s.") % names
    return call.message or _("Done: %(call)s.") % names


def unchanged() -> str:
    return _("Nothing was changed.")  # "Cancelled", before a title that starts with "Cancel", would read as done.


def press_to_confirm(call: FunctionCall) -> str:
    offered = buttons(call)
    if call.confirm_options and len(offered) > 1:
        return _("Nothing has been done yet. To go ahead, press one of the buttons above.")
    return _("Nothing has been done yet. To go ahead, press “%(button)s” above.") % {
        "button": localize(offered[0].caption)
    }


def left_out(unresolved: Sequence[Unresolved]) -> list[str]:
    return [_("Not applied: “%(text)s”. %(reason)s") % vars(item) for item in unresolved]


def _condition(argument: Argument) -> str:
    label, operator = argument.slot.parameter.caption, argument.operator
    if argument.slot.is_compound:
        return argument.feedback
    if operator in (Operator.EQUALS, Operator.BETWEEN):
        return f"{label}: {argument.feedback}"
    return f"{label} {operator.label} {argument.feedback}" if argument.values else f"{label} {operator.label}"


def _with_details(title: str, details: Iterable[str]) -> str:
    listed = "; ".join(details)
    return f"{title} ({listed})" if listed else title
