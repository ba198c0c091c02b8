"""Makes a reading of a model's proposal, and reports what the model left out of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from intents.interpreters.llm.mentions import mentions_of
from intents.interpreters.llm.proposals import Proposal, hers
from intents.interpreters.llm.queries import query_of
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Reading, Unresolved
from intents.query import tree
from realms.text.tokens import words


def is_hers(inquiry: Inquiry, page: str) -> bool:
    return page in inquiry.permitted or page in inquiry.schema.entities


def reading_of(inquiry: Inquiry, proposal: Proposal, local: Sequence[Reading]) -> Reading:
    entity = inquiry.schema.entities.get(proposal.page)
    resolver = inquiry.permitted[entity.resolver if entity else proposal.page]
    own = next((reading for reading in local if reading.resolver is resolver), Reading(resolver, 0))
    # A model gives no measure of its confidence, so its choice counts as just sure enough.
    reading = Reading(resolver, max(own.score, inquiry.catalog.profile.sure_threshold))
    if entity:
        query, unused = query_of(inquiry, proposal)
        reading = replace(reading, query=query, refines=proposal.refines)
    else:
        mentions, unused = mentions_of(inquiry, proposal, own)
        reading = replace(reading, mentions=mentions)
    left = dict.fromkeys(hers(inquiry, text) for text in (*proposal.unused, *unused))
    unresolved = (
        *(Unresolved(text, _("This page cannot apply that condition.")) for text in left),
        *(Unresolved(text, _("It is not clear what that asks for.")) for text in _overlooked(own, proposal, left)),
    )
    return replace(reading, unresolved=unresolved, is_complete=not unresolved)


def _overlooked(own: Reading, proposal: Proposal, unused: Iterable[str]) -> Iterator[str]:
    """The words of conditions that the local interpreter found for this page and the model passed over in silence."""
    given = [one for one in proposal.parameters if one.values or one.operator in ("empty", "not_empty", "set")]
    covered = {
        word for text in (*unused, *(t for one in given for t in (one.words, *one.values))) for word in words(text)
    }
    names = {tree.join(*one.name.split(".")) for one in given}
    found = [
        (mention.slot, mention.text) for mention in own.mentions if not mention.slot.startswith(("_order", "_rows"))
    ]
    for leaf in tree.leaves(own.query.where) if own.query else ():
        said = " ".join(dict.fromkeys(value.said for value in tree.values_in(leaf) if value.said))
        found.append((getattr(leaf, "path", "") or "_record", said))
    yield from dict.fromkeys(
        text for name, text in found if text and name not in names and covered.isdisjoint(words(text))
    )
