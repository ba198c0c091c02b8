"""Questions and their answers, with nothing stored.

An id is a keyed hash of who was asked what. An answer counts only when the same question arises again for the same
user, so an id reveals no key and is of no use to anyone else.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from intents.pipeline.inquiry import Inquiry, check_length
from realms.text.tokens import clean, words
from security.errors import Code, UsherError

MOST_OPTIONS = 10


@dataclass(frozen=True)
class Option:
    id: str
    label: str


@dataclass(frozen=True)
class Answer:
    """One of a clarification's options, or typed text."""

    clarification_id: str
    option_id: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class Clarification:
    id: str
    question: str
    options: tuple[Option, ...] = ()

    def position_of(self, answer: Answer, *, by_words: bool = False) -> int | None:
        """The option that she picked, or whose label or number she typed. `by_words` takes a part of a label too."""
        if answer.option_id:
            ids = [option.id for option in self.options]
            if answer.option_id not in ids:
                raise invalid_answer()
            return ids.index(answer.option_id)
        typed, labels = words(answer.text or ""), [words(option.label) for option in self.options]
        numbers = [words(str(number)) for number in range(1, len(labels) + 1)]
        for spellings in (labels, numbers):
            if spellings.count(typed) == 1:
                return spellings.index(typed)
        shared = [len(set(typed).intersection(label)) for label in labels] if by_words else []
        return shared.index(max(shared)) if any(shared) and shared.count(max(shared)) == 1 else None


def option_id(clarification_id: str, value: object) -> str:
    return _sign(clarification_id, str(value))


def invalid_answer() -> UsherError:
    return UsherError(Code.INVALID_ANSWER, _("That answer does not belong to this question. Ask again."))


class Answers:
    """What she has answered so far about one sentence."""

    def __init__(self, inquiry: Inquiry, answers: Iterable[Answer] = ()) -> None:
        self._asked = (str(inquiry.caller.user.pk), inquiry.caller.tenant, inquiry.sentence.text)
        self._unused: dict[str, Answer] = {}
        self._allows_unused = False
        for answer in answers:
            check_length(answer.text or "")
            text = clean(answer.text or "")
            if bool(answer.option_id) == bool(text):
                raise UsherError(Code.BAD_INPUT, _("An answer needs either an option or some text."))
            self._unused[answer.clarification_id] = Answer(answer.clarification_id, answer.option_id, text)

    def clarification_id(self, *about: str) -> str:
        return _sign(*self._asked, *about)

    def take(self, clarification_id: str) -> Answer | None:
        return self._unused.pop(clarification_id, None)

    def allow_unused(self) -> None:
        self._allows_unused = True

    def require_all_used(self) -> None:
        """Ignoring one could open a page that she did not choose."""
        if self._unused and not self._allows_unused:
            raise invalid_answer()


def _sign(*parts: str) -> str:
    return salted_hmac("usher.clarifications", ascii(parts), algorithm="sha256").hexdigest()[:24]
