"""An answer or a change with words left out is never given. She is asked to say those words another way."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from intents.pipeline.clarifications import Answers, Clarification
from intents.pipeline.readings import Unresolved
from realms.text.tokens import Sentence
from security.conf import options


def rephrasing_id(answers: Answers) -> str:
    return answers.clarification_id("rephrasing")


def rephrasing_question(answers: Answers, left_out: Sequence[Unresolved]) -> Clarification:
    told = (_("I could not use “%(text)s”. %(reason)s") % vars(item) for item in left_out)
    return Clarification(rephrasing_id(answers), " ".join([*told, _("Can you say it another way?")]))


def rephrasings(sentence: Sentence, left_out: Sequence[Unresolved], typed: str) -> Iterator[Sentence]:
    """Her answer may stand for those words, or for the whole sentence."""
    if left_out and left_out[0].text in sentence.text:
        mended = sentence.text.replace(left_out[0].text, typed, 1)
        if len(mended) <= options().max_sentence_length:
            yield Sentence(mended)
    yield Sentence(typed)
