"""Recognizes what people say about a request rather than in it: agreeing, declining, and correcting themselves."""

from collections.abc import Iterable

from django.utils.translation import pgettext

from realms.text.tokens import Sentence, Span, words


def is_assent(text: str) -> bool:
    return _consists_of(text, _assents())


def is_refusal(text: str) -> bool:
    return _consists_of(text, _refusals())


def is_withdrawal(text: str) -> bool:
    """ "No, never mind" is one, and a bare "no" may be an answer."""
    return _consists_of(text, _withdrawals(), beside=[*_refusals(), *_assents(), *_corrections()])


def corrected(text: str) -> str | None:
    """What is left of a message that opens with "sorry, I meant"."""
    sentence = Sentence(text)
    said, openers = [sentence.folded[at] for at in sentence.word_positions], [*_corrections(), *_refusals()]
    start = 0
    while length := _longest(tuple(said[start:]), openers):
        start += length
    kept = sentence.word_positions[start:]
    return sentence.quote(Span(kept[0], kept[-1] + 1)) if start and kept else None


def may_be_small_talk(text: str) -> bool:
    """Whether an answer may be meant for the assistant, and not as a value to store."""
    phrases = [*_assents(), *_refusals(), *_courtesies(), *_corrections()]
    return (
        text.endswith("?")
        or _consists_of(text, phrases)
        or bool(_longest(words(text), [*_corrections(), *_withdrawals()]))
    )


def articles() -> list[str]:
    return pgettext("words around a name in a short answer, with commas between", "the, to, one, please").split(",")


def _consists_of(text: str, phrases: list[str], beside: Iterable[str] = ()) -> bool:
    """One or more of the phrases, with nothing else but courtesies."""
    rest, padding, is_found = words(text), [*_courtesies(), *beside], False
    while rest:
        own, other = _longest(rest, phrases), _longest(rest, padding)
        if not (own or other):
            return False
        rest, is_found = rest[max(own, other) :], is_found or own >= other
    return is_found


def _longest(said: tuple[str, ...], phrases: Iterable[str]) -> int:
    """How many of the first words are one of the phrases."""
    return max((len(phrase) for phrase in map(words, phrases) if said[: len(phrase)] == phrase), default=0)


def _assents() -> list[str]:
    return [
        *pgettext("ways to agree, with commas between", "yes, yes please, yeah, yep, ok, okay, sure").split(","),
        *pgettext("ways to confirm, with commas between", "confirm, confirmed, do it, go ahead, correct").split(","),
    ]


def _refusals() -> list[str]:
    return pgettext("ways to turn a suggestion down, with commas between", "no, no thanks, nope, neither").split(",")


def _withdrawals() -> list[str]:
    more = pgettext(
        "more ways to drop a request, with commas between",
        "nevermind, cancel it, cancel that, forget that, forget about it, leave it, skip it, don't, don't bother, "
        "not now, later, maybe later, I changed my mind",
    )
    usual = pgettext("ways to drop a request, with commas between", "cancel, stop, never mind, forget it")
    return [*usual.split(","), *more.split(",")]


def _corrections() -> list[str]:
    return pgettext(
        "ways to open a correction, with commas between",
        "sorry, oops, wait, actually, I meant, I mean, make that, make it, it should be, rather",
    ).split(",")


def _courtesies() -> list[str]:
    return pgettext("polite words, with commas between", "please, thanks, thank you, oh, well, then, just").split(",")
