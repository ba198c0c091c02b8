"""Reads one source's cases, in that source's process, into what fitting needs."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC
from pathlib import Path
from typing import Any

import simplemma
from django.contrib.auth import get_user_model

from benchmarks.training.arguments.examples import LinkCase, ReadingCase, Scored
from benchmarks.training.arguments.sources import Case, Source, plain
from intents.enums import Operator
from intents.index.encoders import Encoder, encoder_for
from intents.interpreters.local.annotations import Annotations
from intents.interpreters.local.arguments.additions import is_form
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.links import Link
from intents.interpreters.local.arguments.proposals import proposals
from intents.interpreters.local.arguments.reader import GRAMMAR, featured
from intents.interpreters.local.arguments.shortlist import Shortlist
from intents.interpreters.local.ranker import fitted
from intents.metadata.catalog import current_catalog
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Mention
from realms.mappers import Match
from realms.text.translations import localize
from security.caller import Caller

_WORD = 0.01
"""Among parses with the right values, the one that explains the most words is the right one."""


def link_cases(source: Source, cache: Path) -> Iterator[LinkCase]:
    """The links of each case's right resolver, each with what it adds to a parse's rightness."""
    with _cached_encoder(cache) as encoder:
        for case in (case for case in _cases(source) if case.resolver and case.is_fitted):
            with _shortlist(case, encoder) as shortlist:
                resolver = shortlist.inquiry.permitted.get(case.resolver or "")
                if resolver is None or not resolver.parameters:
                    continue
                if is_form(resolver):
                    candidates = [found for found in shortlist.candidates() if found.resolver is resolver]
                else:
                    candidates = [
                        Candidate(shortlist.inquiry.program(resolver), shortlist.wording, shortlist.vocabulary)
                    ]
                    shortlist.look_up(candidates)
                for candidate in candidates:
                    links = proposals(candidate)
                    yield LinkCase(case.text, source.name, links, [_gain(case, candidate, link) for link in links])


def reading_cases(source: Source, cache: Path) -> Iterator[ReadingCase]:
    """Each case's readings under the present weights of links."""
    with _cached_encoder(cache) as encoder:
        for case in _cases(source):
            with _shortlist(case, encoder) as shortlist:
                scored = []
                for reading, features in featured(shortlist, fitted(GRAMMAR)):
                    slots = shortlist.inquiry.program(reading.resolver).slots
                    given = [m for m in reading.mentions if m.operator in slots[m.slot].parameter.operators]
                    given = [m for m in given if all(term.matches for term in m.terms)]
                    right = sum(_is_right(case, mention) for mention in given)
                    said = {mention.slot: [term.text for term in mention.terms] for mention in given}
                    unresolved = [item.text for item in reading.unresolved]
                    scored.append(Scored(reading.resolver.name, features, right, len(given), said, unresolved))
                yield ReadingCase(case, source.name, scored)


def _cases(source: Source) -> list[Case]:
    """A host's cases are joined by the plainest request for each of its add forms."""
    cases = source.cases()
    forms = filter(is_form, current_catalog().resolvers.values()) if source.kind == "host" else ()
    boss = get_user_model().objects.filter(is_superuser=True).first()
    verbs = ("new", "add", "create")
    for number, form in enumerate(forms):
        text = f"{verbs[number % len(verbs)]} {localize(form.nouns[0])}"
        cases.append(replace(cases[0], text=text, user=str(boss), resolver=form.name, values={}, url=""))
    return cases


@contextmanager
def _shortlist(case: Case, encoder: Encoder) -> Iterator[Shortlist]:
    context = Context(now=case.now, time_zone=UTC, language=case.language, url=case.url)
    with context.active():
        caller = Caller.for_user(get_user_model().objects.get_by_natural_key(case.user))
        inquiry = Inquiry.open(caller, case.text, context, pages_only=False)

        def is_word(text: str) -> bool:
            return simplemma.is_known(text, inquiry.language.code) or encoder.knows(text)

        yield Shortlist(inquiry, Annotations(inquiry.sentence, inquiry.language, context.local_now, is_word), encoder)


@contextmanager
def _cached_encoder(cache: Path) -> Iterator[Encoder]:
    encoder = encoder_for(current_catalog().profile)
    vectors: dict[tuple[str, str], Any] = pickle.loads(cache.read_bytes()) if cache.exists() else {}

    class Cached(Encoder):
        def embed(self, texts: Sequence[str]) -> Any:
            for text in (text for text in texts if (self.model, text) not in vectors):
                vectors[self.model, text] = encoder.encode_one(text)
            return [vectors[self.model, text] for text in texts]

        def knows(self, word: str) -> bool:
            return encoder.knows(word)

    yield Cached(encoder.model)
    cache.write_bytes(pickle.dumps(vectors))


def _gain(case: Case, candidate: Candidate, link: Link) -> float:
    """One for each right value, less one for each wrong one. What cannot be applied is neither."""
    if link.problem or link.operator not in candidate.program.slots[link.slot].parameter.operators:
        return 0
    mentions = [Mention(one.slot, one.operator, one.terms, "") for one in (link, link.partner) if one]
    gain = sum(1 if _is_right(case, mention) else -1 for mention in mentions)
    return gain + _WORD * len(link.said & candidate.wording.content)


def _is_right(case: Case, mention: Mention) -> bool:
    """A value is written as it is stored or as it is called. Several are joined by a plus sign."""
    if mention.operator is not Operator.EQUALS or any(len(term.matches or ()) != 1 for term in mention.terms):
        return False
    matches = [match for term in mention.terms for match in term.matches or ()]
    accepted = (text.split(" + ") for text in case.values.get(mention.slot, ()))
    return any(len(names) == len(matches) and all(map(_is_called, matches, names)) for names in accepted)


def _is_called(match: Match, name: str) -> bool:
    """A row's description goes on with its other columns. The record that the user is on has none."""
    is_row = isinstance(match.value, int) and f"{plain(match.description)} ".startswith(f"{name} ")
    return plain(match.value) == name or is_row or not match.description
