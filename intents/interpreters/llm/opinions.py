"""Asks the model about a sentence, and keeps its answer for the questions that follow from it.

A model may read a sentence differently each time. So a question about its reading carries that reading, signed, in
its id, and an answer brings it back.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.core import signing

from intents.interpreters.llm import prompts
from intents.interpreters.llm.budget import BudgetError
from intents.interpreters.llm.chat import Chat, chat_settings
from intents.interpreters.llm.client import ModelError
from intents.interpreters.llm.proposals import NONE, Proposal, schema, validate
from intents.interpreters.llm.readings import is_hers, reading_of
from intents.pipeline.clarifications import Answer, Answers, Clarification, invalid_answer
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Verdict
from intents.pipeline.rephrasing import rephrasing_id
from security.errors import contained, logger

LOCAL, MODEL, FALLBACK = "local", "model", "local_fallback"
"""Who gave a reading. The last is the local interpreter, where a server failed or the day's tokens are spent."""

_SEAM = "~"


@dataclass(frozen=True, kw_only=True)
class Opinion(Interpretation):
    proposal: Proposal


def may_ask(inquiry: Inquiry, local: Interpretation) -> bool:
    """A sentence that forbids something is not put to a model, which might do it all the same."""
    has_choice = inquiry.sentence.word_positions and inquiry.permitted
    return bool(chat_settings() and has_choice and not (inquiry.is_preview or local.is_prohibition))


def should_ask(inquiry: Inquiry, local: Interpretation) -> bool:
    settings = chat_settings()
    is_settled = local.verdict is Verdict.SURE and local.readings[0].is_complete
    return bool(settings and may_ask(inquiry, local) and (settings.ask == "always" or not is_settled))


def second_opinion(inquiry: Inquiry, local: Interpretation) -> Interpretation:
    """The model's reading where it is asked and gives a usable one, and otherwise the local reading."""
    if not ((settings := chat_settings()) and should_ask(inquiry, local)):
        return local
    with consulting(inquiry):
        offered = prompts.pages_among(inquiry, prompts.ranked(inquiry, local)[: inquiry.catalog.profile.shortlist_size])
        pages = [*offered, NONE]
        chat = Chat(settings, inquiry.usage, inquiry.caller)
        reply = chat.ask(prompts.interpreting(inquiry, offered), schema=schema(pages))
        proposal = validate(reply.document, pages, inquiry.sentence.text)
        if proposal.page == NONE:
            return Interpretation(Verdict.NOTHING, local.readings, interpreter=MODEL)
        return adopt(inquiry, local, proposal)
    return replace(local, interpreter=FALLBACK)


def adopt(inquiry: Inquiry, local: Interpretation, proposal: Proposal) -> Opinion:
    """The proposal as the best reading, with the local ones as its runners-up."""
    reading = reading_of(inquiry, proposal, local.readings)
    others = (other for other in local.readings if other.resolver is not reading.resolver)
    return Opinion(Verdict.SURE, (reading, *others), interpreter=MODEL, proposal=proposal)


@contextmanager
def consulting(inquiry: Inquiry) -> Iterator[None]:
    """Time the block. If the model or a host's hook fails in it, log that and carry on after it."""
    with inquiry.timed("model"), contained("the language model's turn"):
        try:
            yield
        except BudgetError:
            pass  # The request that spent it was logged.
        except ModelError as error:
            logger.warning("The language model gave no usable answer: %s. Run check_language_model.", error)


def seal(inquiry: Inquiry, opinion: Opinion, clarification: Clarification) -> Clarification:
    """A request for other words is not sealed, as its answer replaces the reading."""
    if clarification.id == rephrasing_id(Answers(inquiry)):
        return clarification
    proposal = opinion.proposal.model_dump(mode="json", exclude_defaults=True)
    return replace(
        clarification, id=f"{clarification.id}{_SEAM}{_signer(inquiry).sign_object(proposal, compress=True)}"
    )


def unseal(inquiry: Inquiry, answers: Iterable[Answer]) -> tuple[Proposal | None, list[Answer]]:
    """The proposal that the answers are about, if it was a model's, and the answers with their plain ids."""
    parted = [(answer, *answer.clarification_id.partition(_SEAM)) for answer in answers]
    plain = [replace(answer, clarification_id=asked) for answer, asked, _seam, _sealed in parted]
    if not (seals := {sealed for _answer, _asked, seam, sealed in parted if seam}):
        return None, plain
    try:
        (proposal,) = (Proposal.model_validate(_signer(inquiry).unsign_object(sealed)) for sealed in seals)
    except (signing.BadSignature, ValueError):
        raise invalid_answer() from None
    if not is_hers(inquiry, proposal.page):
        raise invalid_answer()
    return proposal, plain


def _signer(inquiry: Inquiry) -> signing.Signer:
    """Good for one user, tenant and sentence."""
    return signing.Signer(salt=Answers(inquiry).clarification_id("proposal"))
