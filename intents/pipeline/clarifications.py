"""Questions and their answers, with nothing stored.

An id is a keyed hash of who was asked what. An answer counts only when the same question arises again for the same
user, so an id reveals no key and is of no use to anyone else.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from intents.pipeline.inquiry import Inquiry, check_length
from realms.text.tokens import clean
from security.errors import Code, UsherError

MOST_OPTIONS = 10


@dataclass(frozen=True)
class Option:
    id: str
    label: str


@dataclass(frozen=True)
class Clarification:
    id: str
    question: str
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class Answer:
    """One of a clarification's options, or typed text."""

    clarification_id: str
    option_id: str | None = None
    text: str | None = None


def option_id(clarification_id: str, value: object) -> str:
    return _sign(clarification_id, str(value))


def invalid_answer() -> UsherError:
    return UsherError(Code.INVALID_ANSWER, _("That answer does not belong to this question. Ask again."))


class Answers:
    """What she has answered so far about one sentence."""

    def __init__(self, inquiry: Inquiry, answers: Iterable[Answer] = ()) -> None:
        self._asked = (str(inquiry.caller.user.pk), inquiry.caller.tenant, inquiry.sentence.text)
        self._unused: dict[str, Answer] = {}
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

    def require_all_used(self) -> None:
        """Ignoring one could open a page that she did not choose."""
        if self._unused:
            raise invalid_answer()


def _sign(*parts: str) -> str:
    return salted_hmac("usher.clarifications", ascii(parts), algorithm="sha256").hexdigest()[:24]
