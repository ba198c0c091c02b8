"""Reads a sentence for each shortlisted resolver: its links are ranked first, and then the readings."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from intents.index.encoders import Encoder
from intents.index.ranking import Rank
from intents.interpreters.local.annotations import Annotations, positions
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.features import Features, of_form, of_likeness, of_request
from intents.interpreters.local.arguments.fillings import Filling
from intents.interpreters.local.arguments.links import best_parses
from intents.interpreters.local.arguments.proposals import proposals
from intents.interpreters.local.arguments.shortlist import Shortlist
from intents.interpreters.local.arguments.vocabulary import Vocabulary
from intents.interpreters.local.arguments.wording import Wording
from intents.interpreters.local.ranker import Ranker, fitted
from intents.language.cues import WRITES, Cue
from intents.metadata.specs import ResolverSpec
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Reading, Unresolved

GRAMMAR = "arguments"
_PARAPHRASE = 0.85
"""The similarity from which plain words that an example lacks are taken for other words for the same."""


def readings(inquiry: Inquiry, annotations: Annotations, encoder: Encoder | None) -> list[Reading]:
    """The best reading of each of a few resolvers, best first. A score is log-odds against none being right."""
    ranker, best = fitted(GRAMMAR), dict[str, Reading]()
    scored = []
    for reading, features in featured(Shortlist(inquiry, annotations, encoder), ranker):
        evidence = ranker.terms(features)
        scored.append(replace(reading, score=sum(evidence.values()), evidence=evidence))
    for reading in sorted(scored, key=lambda reading: -reading.score):
        best.setdefault(reading.resolver.name, reading)
    return list(best.values())


def prohibition(inquiry: Inquiry, annotations: Annotations, resolvers: Iterable[ResolverSpec]) -> Unresolved | None:
    """The words of "don't delete", where the sentence opens so and the verb writes or is a resolver's own."""
    wording, vocabulary = Wording(annotations), Vocabulary(inquiry.catalog, annotations.language)
    for cue in (cue for cue in annotations.find(Cue.PROHIBITION) if cue.start <= wording.opening):
        verbs = wording.content | positions(*annotations.find(*WRITES))
        if (verb := min((at for at in verbs if at >= cue.end), default=None)) is None:
            continue
        root = vocabulary.root(annotations.folded[verb])
        is_own = any(
            any(root in title for title in vocabulary.topic(resolver).titles)
            or (not inquiry.program(resolver).opens_page and root in vocabulary.topic(resolver).phrases)
            for resolver in resolvers
            if not resolver.nouns
        )
        if is_own or annotations.has(verb, *WRITES):
            return Unresolved(wording.text(positions(cue) | {verb}), _("You asked not to, so nothing was done."))
    return None


def featured(shortlist: Shortlist, ranker: Ranker) -> Iterator[tuple[Reading, Features]]:
    """Each reading with its features, not yet scored."""
    for candidate in shortlist.candidates():
        with shortlist.inquiry.timed("reading"):
            found = _read(shortlist, candidate, ranker)
        yield found
    for resolver, rank in shortlist.examples():
        yield _paraphrase(shortlist, resolver, rank)


def _read(shortlist: Shortlist, candidate: Candidate, ranker: Ranker) -> tuple[Reading, Features]:
    proposed = proposals(candidate)
    filling = Filling(candidate, best_parses(proposed, lambda link: ranker.score(link.features))[0].links, proposed)
    unresolved, is_complete = tuple(filling.unresolved()), filling.is_complete and not filling.is_mere_mention
    if shortlist.timed_out:
        reason = _("The search for names took too long, and was cut off.")
        unresolved, is_complete = (Unresolved(candidate.annotations.sentence.text, reason), *unresolved), False
    reading = Reading(candidate.resolver, 0, tuple(filling.mentions()), unresolved, is_complete=is_complete)
    if candidate.noun:
        return reading, of_form(filling, shortlist.named)
    likeness = of_likeness(candidate.rank, shortlist.ranks.values(), len(candidate.resolver.phrases))
    return reading, likeness | of_request(filling)


def _paraphrase(shortlist: Shortlist, resolver: ResolverSpec, rank: Rank) -> tuple[Reading, Features]:
    """The bare page, for a sentence that says what an example says. Names, dates and amounts beyond it are reported."""
    wording, annotations, vocabulary = shortlist.wording, shortlist.wording.annotations, shortlist.vocabulary
    roots = vocabulary.roots(rank.phrase) | vocabulary.topic(resolver).phrases
    unexplained = frozenset(at for at in wording.content if vocabulary.root(annotations.folded[at]) not in roots)
    is_paraphrase = rank.similarity >= _PARAPHRASE
    reported = frozenset(
        at
        for at in unexplained
        if not is_paraphrase
        or at not in annotations.unknown
        or not annotations.folded[at].isalpha()
        or annotations.is_capitalized(at)
    )
    reason = _("Nothing on this page matches that.")
    unresolved = tuple(Unresolved(annotations.sentence.quote(run), reason) for run in wording.runs(reported))
    features = of_likeness(rank, shortlist.ranks.values(), len(resolver.phrases))
    features["words: explained"] = 1 - len(unexplained) / max(len(wording.content), 1)
    return Reading(resolver, 0, unresolved=unresolved, is_complete=not reported), features
