"""Keeps a protected realm's descriptions out of what a handler says."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from assistant.functions.catalog import FunctionProgram
from assistant.functions.specs import StoredArgument
from intents.pipeline.slots import Slot
from realms.columns import describe
from realms.text.translations import variants


def concealer(
    function: FunctionProgram, stored: Sequence[StoredArgument], values: Mapping[str, Any]
) -> Callable[[str], str]:
    """What puts her own words in place of the protected arguments' names. Make it before the rows change."""
    own_words: dict[str, str] = {}
    for argument in stored:
        slot = function.slots[argument.name]
        if slot.realm and slot.realm.is_protected:
            own_words |= {name: argument.feedback for name in _names(slot, argument, values[argument.name]) if name}
    if not own_words:
        return lambda message: message
    names = sorted(own_words, key=len, reverse=True)
    # One group for each name, as the text that matches may differ from it in case.
    pattern = re.compile("|".join(rf"(?<!\w)({re.escape(name)})(?!\w)" for name in names), re.IGNORECASE)
    return lambda message: pattern.sub(lambda found: own_words[names[(found.lastindex or 1) - 1]], message)


def _names(slot: Slot, argument: StoredArgument, value: Any) -> Iterator[str]:
    if slot.table and argument.model:
        rows = value if isinstance(value, list) else [value]
        yield from (name for row in rows for name in (str(row), describe(row)))
        for _key, *texts in slot.table.searched().filter(pk__in=[row.pk for row in rows]):
            yield from (str(text) for text in texts if text)
            yield " ".join(str(text) for text in texts if text)
        return
    yield str(argument.raw)
    for known in slot.domain.values if slot.domain else ():
        if str(known.value) == str(argument.raw):
            yield from variants(known.description)
