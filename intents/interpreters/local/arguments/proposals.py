"""Every link that a sentence may have for a candidate, with its label, its negation and the features of its place."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.interpreters.local.annotations import MOST_OF_A_KIND, positions
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.finders.dates import find_dates
from intents.interpreters.local.arguments.finders.flags import find_flags
from intents.interpreters.local.arguments.finders.names import find_names, find_order
from intents.interpreters.local.arguments.finders.numbers import find_numbers, find_page_size
from intents.interpreters.local.arguments.finders.references import find_references
from intents.interpreters.local.arguments.finders.texts import find_texts
from intents.interpreters.local.arguments.links import Kind, Link
from intents.interpreters.local.arguments.wording import between
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.morphology import Role
from intents.pipeline.readings import Term
from intents.pipeline.values import scalar

ORDER_FEATURES = frozenset({"first parameter that fits", "in the parameters' order"})
"""They only break ties, so a link that differs from the chosen one in these alone is its rival."""

_FINDERS = (find_names, find_numbers, find_dates, find_flags, find_references, find_texts, find_order, find_page_size)
_MOST_LINKS = 80
"""From each finder."""
_SUGGESTED = {
    Cue.FROM: {Role.ORIGIN},
    Cue.TO: {Role.GOAL},
    Cue.FOR: {Role.GOAL, Role.PEOPLE},
    Cue.BY: {Role.AGENT},
    Cue.WITH: {Role.AGENT},
    Cue.IN: {Role.PLACE, Role.COUNTRY},
    Cue.NAMING: {Role.NAME},
}
_OPPOSED = {Cue.FROM: Role.GOAL, Cue.TO: Role.ORIGIN}
_NEGATED = {
    Operator.EQUALS: Operator.NOT_EQUALS,
    Operator.LESS: Operator.GREATER_OR_EQUAL,
    Operator.LESS_OR_EQUAL: Operator.GREATER,
    Operator.GREATER: Operator.LESS_OR_EQUAL,
    Operator.GREATER_OR_EQUAL: Operator.LESS,
}


def proposals(candidate: Candidate) -> list[Link]:
    links = [link for find in _FINDERS for link in islice(find(candidate), _MOST_LINKS)]
    links = [link for link in links if link.span.start not in candidate.set_aside or "text: dictated" in link.features]
    links = [_placed(candidate, link, links) for link in links if not _is_opposed(candidate, link)]
    links += _chains(candidate, links)
    links += [labelled for link in links for labelled in _labelled(candidate, link)]
    return [_negated(candidate, link) for link in links]


def _is_opposed(candidate: Candidate, link: Link) -> bool:
    """What comes "from" somewhere does not go there, and "off hold" is no part of "on hold"."""
    introducer, roles = candidate.wording.introducer(link.span), candidate.roles(candidate.program.slots[link.slot])
    if link.kind is Kind.CHOICE and not candidate.program.opens_page:
        is_left = Cue.FROM in introducer and Role.ORIGIN not in roles
        if is_left or (Cue.PARTICLE in introducer and "part of a name" in link.features):
            return True
    is_either = roles >= set(_OPPOSED.values())
    return not is_either and any(cue in introducer and role in roles for cue, role in _OPPOSED.items())


def _placed(candidate: Candidate, link: Link, links: list[Link]) -> Link:
    """With the features of its words, of the word before them, and of the other parameters that they fit."""
    slots, kind = candidate.program.slots, link.kind
    features = ["link", f"{kind}", f"{kind} in a {'form' if candidate.noun else 'request'}"]
    features += ["required"] * slots[link.slot].parameter.required
    for at in sorted(link.said & candidate.annotations.words):
        word_class = _word_class(candidate, at)
        features += [f"takes {word_class}", f"{kind} takes {word_class}"]
    introducer = candidate.wording.introducer(link.span)
    cues = sorted(introducer & {*PREPOSITIONS, Cue.NAMING})
    features += [f"{kind} after {cue}" for cue in cues] or [f"{kind} after no preposition"]
    fitting = list(dict.fromkeys(other.slot for other in links if other.said == link.said and other.kind is kind))
    suggested = {role for cue in cues for role in _SUGGESTED.get(cue, ())}
    if suggested & candidate.roles(slots[link.slot]):
        features += ["suits its preposition", *(f"suits {cue}" for cue in cues)]
        link = replace(link, is_inferred=False) if "text: capitalized" in link.features else link
    elif any(suggested & candidate.roles(slots[name]) for name in fitting):
        features.append("another suits its preposition")
    if kind is Kind.TEXT and candidate.roles(slots[link.slot]) & {Role.PLACE, Role.COUNTRY}:
        features += [f"a place after {cue}" for cue in cues] or ["a place after no preposition"]
    if len(fitting) > 1:
        earlier = {
            o.span.start for o in links if o.slot == link.slot and o.kind is kind and o.span.end <= link.span.start
        }
        features += ["first parameter that fits"] * (fitting[0] == link.slot)
        features += ["in the parameters' order"] * (fitting.index(link.slot) == len(earlier))
        features.append(f"{kind} fits several parameters")
    return link.plus(*features)


def _word_class(candidate: Candidate, at: int) -> str:
    annotations = candidate.annotations
    classes = {
        "the form's own word": bool(candidate.noun) and at in candidate.title_words,
        "a capitalized word": annotations.is_capitalized(at) and at not in annotations.literals,
        "a title's word": at in candidate.title_words,
        "a literal": at in annotations.literals,
        "a label": at in candidate.label_words,
        "an ignorable word": at not in candidate.wording.content,
        "a number": any(at in amount.span.positions for amount in annotations.amounts),
    }
    return next((name for name, holds in classes.items() if holds), "a word")


def _chains(candidate: Candidate, links: list[Link]) -> list[Link]:
    """ "A, B and C": one link for neighbouring values of a parameter that takes several, or of a function's record."""
    by_slot = defaultdict(list)
    for link in links:
        slot = candidate.program.slots[link.slot]
        takes_many = slot.parameter.is_collection or (slot.is_record and not candidate.program.opens_page)
        if takes_many and link.kind is not Kind.TEXT and link.operator is Operator.EQUALS and link.terms:
            by_slot[link.slot].append(link)
    chains = []
    for members in by_slot.values():
        starting = {link.span.start: link for link in sorted(members, key=lambda link: len(link.said))}
        for chain in members[:MOST_OF_A_KIND]:
            while (joined := _joined(candidate, chain, starting)) and len(joined.terms) <= MOST_OF_A_KIND:
                chains.append(chain := joined)
    return chains


def _joined(candidate: Candidate, chain: Link, starting: dict[int, Link]) -> Link | None:
    """The chain with the value that follows its next conjunction."""
    annotations, joiners = candidate.annotations, set[int]()
    slot = candidate.program.slots[chain.slot]
    conjunctions = (Cue.AND, Cue.OR) if candidate.program.opens_page else (Cue.AND,)
    for at in range(chain.span.end, len(annotations)):
        if joiners and (following := starting.get(at)):
            said = following.said | joiners & annotations.words
            is_inferred = chain.is_inferred or following.is_inferred
            return replace(
                chain.plus(*following.features, said=said), terms=chain.terms + following.terms, is_inferred=is_inferred
            )
        is_repeated = joiners and any(at in label.span.positions for label in candidate.labels(slot))
        if is_repeated or annotations.has(at, *conjunctions) or annotations.folded[at] in ("/", "&", "+"):
            joiners.add(at)
        elif at in candidate.wording.content:
            break
    return None


def _labelled(candidate: Candidate, link: Link) -> Iterator[Link]:
    annotations, span = candidate.annotations, link.span
    skip = candidate.noun_words | positions(*annotations.find(Cue.NEGATION, Cue.PERSONAL))
    for label in () if link.is_labelled else candidate.labels(candidate.program.slots[link.slot]):
        if not label.is_denied and candidate.wording.are_near(label.span, span, skip):
            gap = len(between(label.span, span) & annotations.words)
            side = "before" if label.span < span else "after"
            features = ["labelled", f"{link.kind} labelled {side}", *["a word between label and value"] * gap]
            features += ["part of a label"] * (not label.is_whole) + ["a word of a label"] * len(label.span.positions)
            yield replace(link.plus(*features, said=label.span.positions), is_labelled=True)


def _negated(candidate: Candidate, link: Link) -> Link:
    """The link as a negation before it, or within it, turns it. The plain one is not offered beside it."""
    annotations, span = candidate.annotations, link.span
    inner = (cue for cue in annotations.find(Cue.NEGATION) if cue.overlaps(span) and cue.start not in link.said)
    cue = next(inner, None) or candidate.wording.before(span, Cue.NEGATION)
    if cue is None or not link.terms:
        return link
    link = link.plus(said=cue.positions)
    if link.kind is Kind.FLAG and (matches := link.terms[0].matches):
        return replace(link, terms=(Term(candidate.wording.text(link.said), (scalar(not matches[0].value),)),))
    if link.operator in _NEGATED and not link.partner:
        return replace(link, operator=_NEGATED[link.operator])
    return replace(link, problem=_("This page cannot leave that out."))
