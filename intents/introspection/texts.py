"""Generated texts, in the languages that the host is translated into."""

from collections.abc import Iterable

from django.conf import settings

from intents.language.languages import available_languages
from realms.text.translations import Text, translated, variants


def languages() -> list[str]:
    """The project's own language, then the others that both it and Usher speak."""
    offered = {code.partition("-")[0] for code, _name in settings.LANGUAGES} if settings.USE_I18N else set()
    own = settings.LANGUAGE_CODE.lower().partition("-")[0]
    return [own, *(code for code in available_languages() if code in offered - {own})]


def say(lazy: object) -> Text:
    return translated(lazy, languages())


def say_others(lazies: Iterable[object], besides: Text) -> tuple[Text, ...]:
    """The texts that add something to `besides` and to each other."""
    seen, kept = {text.lower() for text in variants(besides)}, []
    for text in map(say, lazies):
        if new := {variant.lower() for variant in variants(text)} - seen:
            seen |= new
            kept.append(text)
    return tuple(kept)
