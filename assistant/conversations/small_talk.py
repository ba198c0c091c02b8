"""Recognizes what people say about a request rather than in it: agreeing, declining, and correcting themselves."""

import re
from collections.abc import Iterable
from itertools import accumulate

from django.utils.translation import pgettext

from realms.text.tokens import Sentence, Span, words


def is_assent(text: str) -> bool:
    return _consists_of(text, _assents())


def opens_with_yes(text: str) -> bool:
    """ "Yes, close it" agrees. "OK, now the files" only goes on."""
    return bool(_longest(words(text), _yeses()))


def is_refusal(text: str) -> bool:
    return _consists_of(text, _refusals())


def is_withdrawal(text: str) -> bool:
    """ "No, never mind" is one, and a bare "no" may be an answer."""
    clauses = accumulate(re.split(r"[,;.!]", text), "{} {}".format)
    return any(_consists_of(part, _withdrawals(), [*_refusals(), *_assents(), *_corrections()]) for part in clauses)


def corrected(text: str) -> str | None:
    """The B of "sorry, I meant B", "B instead" and "B, not A"."""
    sentence = Sentence(text)
    said, openers = [sentence.folded[at] for at in sentence.word_positions], [*_corrections(), *_refusals()]
    start = 0
    while length := _longest(tuple(said[start:]), openers):
        start += length
    end = next((at for at in range(start + 1, len(said)) if _opens_contrast(sentence, at)), len(said))
    kept = sentence.word_positions[start:end]
    return sentence.quote(Span(kept[0], kept[-1] + 1)) if 0 < len(kept) < len(said) else None


def says_what_was_meant(text: str) -> bool:
    said = words(text)
    return any(_longest(said[at:], _meanings()) for at in range(len(said)))


def may_be_small_talk(text: str) -> bool:
    """Whether an answer may be meant for the assistant, and not as a value to store."""
    phrases = [*_assents(), *_refusals(), *_courtesies(), *_corrections(), *_hesitations()]
    return (
        text.endswith("?")
        or _consists_of(text, phrases)
        or bool(_longest(words(text), [*_corrections(), *_withdrawals(), *_doubts()]))
    )


def articles() -> list[str]:
    return pgettext("words around a name in a short answer, with commas between", "the, to, one, please").split(",")


def _opens_contrast(sentence: Sentence, number: int) -> bool:
    """Whether the word of this number does. A bare "not" within a clause is part of what she says."""
    rest = sentence.word_positions[number:]
    length = _longest(tuple(sentence.folded[at] for at in rest), _contrasts())
    return length > 1 or (length == 1 and (len(rest) == 1 or sentence.folded[rest[0] - 1] == ","))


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


def _yeses() -> list[str]:
    return pgettext("words that always agree, with commas between", "yes, yeah, yep, I confirm, I'm sure").split(",")


def _assents() -> list[str]:
    return [
        *_yeses(),
        *pgettext("ways to agree, with commas between", "yes, yes please, yeah, yep, ok, okay, sure").split(","),
        *pgettext("ways to confirm, with commas between", "confirm, confirmed, do it, go ahead, correct").split(","),
    ]


def _refusals() -> list[str]:
    return pgettext("ways to turn a suggestion down, with commas between", "no, no thanks, nope, neither").split(",")


def _withdrawals() -> list[str]:
    more = pgettext(
        "more ways to drop a request, with commas between",
        "nevermind, cancel it, cancel that, forget that, forget about it, leave it, skip it, don't, don't bother, "
        "not now, later, maybe later, I changed my mind, nothing, no need, abort, quit, scratch that",
    )
    usual = pgettext("ways to drop a request, with commas between", "cancel, stop, never mind, forget it")
    return [*usual.split(","), *more.split(",")]


def _corrections() -> list[str]:
    openers = pgettext(
        "ways to open a correction, with commas between",
        "sorry, oops, wait, actually, make that, make it, it should be, rather",
    )
    return [*openers.split(","), *_meanings()]


def _meanings() -> list[str]:
    return pgettext("words before what was really meant, with commas between", "I meant, I mean").split(",")


def _contrasts() -> list[str]:
    return pgettext(
        "words after the right name in a correction, with commas between", "instead, instead of, rather than, not"
    ).split(",")


def _hesitations() -> list[str]:
    return pgettext(
        "whole messages that stall, with commas between", "hmm, um, help, what, hi, hello, back, go back, undo, none"
    ).split(",")


def _doubts() -> list[str]:
    return pgettext(
        "openings of a message that may be second thoughts, with commas between",
        "hold on, hang on, one moment, one second, let me, wrong, not that, that's wrong, I don't, I do not, I didn't",
    ).split(",")


def _courtesies() -> list[str]:
    return pgettext("polite words, with commas between", "please, thanks, thank you, oh, well, then, just").split(",")
