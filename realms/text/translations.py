"""A text is a string, or a mapping from language to string."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from django.conf import settings
from django.utils import translation
from pydantic import PlainValidator

from realms.text.tokens import clean

# Invisible, but part of the spelling of Persian words and of some emoji.
_JOINER = re.compile("([\u200c\u200d])")


def _validate(value: Any) -> str | dict[str, str]:
    if isinstance(value, dict) and value and all(isinstance(key, str) for key in value):
        return {clean(language).lower(): _string(text) for language, text in value.items()}
    return _string(value)


def _string(value: Any) -> str:
    if isinstance(value, bool):
        raise ValueError("expected text but found true or false; put quotes around it")
    if not isinstance(value, str | int | float):
        raise ValueError("expected text, or a mapping from language to text")
    return "".join(part if _JOINER.match(part) else clean(part) for part in _JOINER.split(str(value)))


Text = Annotated[str | dict[str, str], PlainValidator(_validate)]


def localize(text: Text) -> str:
    """The text in the active language, or else the project's, or else the first that it has."""
    if isinstance(text, str):
        return text
    for code in (translation.get_language() or "", settings.LANGUAGE_CODE):
        if found := text.get(code.lower()) or text.get(code.partition("-")[0]):
            return found
    return next(iter(text.values()))


def variants(*texts: Text) -> tuple[str, ...]:
    """The texts in every language that they have, each once."""
    every = (variant for text in texts for variant in ([text] if isinstance(text, str) else text.values()))
    return tuple(dict.fromkeys(filter(None, every)))


def translated(lazy: object, languages: Iterable[str]) -> Text:
    """A lazy string, or a function that gives one, in the first language and in those that translate it."""
    found: dict[str, str] = {}
    for language in languages:
        with translation.override(language):
            text = clean(str(lazy() if callable(lazy) else lazy))
        if text not in found.values():
            found[language] = text
    return found if len(found) > 1 else next(iter(found.values()))
