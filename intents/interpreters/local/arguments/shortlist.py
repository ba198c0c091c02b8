"""Which resolvers are worth reading a sentence for, and the rows that it names for them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from intents.index.encoders import Encoder
from intents.index.ranking import Rank, rank
from intents.interpreters.local.annotations import Annotations, positions
from intents.interpreters.local.arguments.additions import Forms, Noun, Source, adding_verbs, is_form
from intents.interpreters.local.arguments.candidates import UNRANKED, Candidate
from intents.interpreters.local.arguments.vocabulary import Vocabulary
from intents.interpreters.local.arguments.wording import Wording
from intents.metadata.specs import ResolverSpec
from intents.pipeline.inquiry import Inquiry
from realms.lookup.candidates import LookupTimeoutError
from realms.lookup.search import find_rows
from realms.text.tokens import Span
from realms.text.translations import variants
from security.errors import contained

MOST_CANDIDATES = 5
"""Of each kind."""
_FAR_BEHIND = 0.45
"""A resolver that fits this much worse than the best is not read."""
_ADMIN_PAGES = ("work_with", "entity_manager")


class Shortlist:
    def __init__(self, inquiry: Inquiry, annotations: Annotations, encoder: Encoder | None) -> None:
        self.inquiry, self.encoder, self.wording = inquiry, encoder, Wording(annotations)
        self.vocabulary = Vocabulary(inquiry.catalog, annotations.language)
        self.timed_out = False

    @cached_property
    def named(self) -> list[Noun]:
        return Forms.of(self.vocabulary).named(self.wording)

    @cached_property
    def ranks(self) -> dict[str, Rank]:
        """Best first. Empty unless some resolver is known by its phrases."""
        inquiry = self.inquiry
        if not self.encoder or not any(r.examples or _is_request(r) for r in inquiry.permitted.values()):
            return {}
        with inquiry.timed("embedding"):
            vector = self.encoder.encode_one(inquiry.sentence.text)
        with inquiry.timed("ranking"):
            return rank(inquiry.sentence.text, vector, inquiry.catalog.profile.encoder, inquiry.permitted)

    def candidates(self) -> list[Candidate]:
        found = [*self._forms(), *self._requests()]
        self.look_up(found)
        return found

    def examples(self) -> Iterator[tuple[ResolverSpec, Rank]]:
        """The admin pages whose nearest phrase is one of an operator's examples."""
        for name, found in self._near():
            resolver = self.inquiry.permitted[name]
            if not _is_request(resolver) and found.phrase in variants(*resolver.examples):
                yield resolver, found

    def look_up(self, candidates: Sequence[Candidate]) -> None:
        annotations = self.wording.annotations
        tables = [slot.table for candidate in candidates for slot in candidate.slots if slot.table]
        if not tables:
            return
        weak = annotations.words - annotations.unknown | frozenset.intersection(*(c.noun_words for c in candidates))
        known = (annotations.words - annotations.misspelt).union(weak, *(c.label_words for c in candidates))
        aliases = [(place.span, place.names) for place in annotations.places]
        try:
            with self.inquiry.timed("lookup"):
                rows = find_rows(tables, annotations.sentence, weak=weak, known=known, aliases=aliases)
        except LookupTimeoutError:
            self.timed_out = True
            return
        for candidate in candidates:
            candidate.rows = {slot.name: rows.get(slot.table, []) for slot in candidate.slots if slot.table}

    def _forms(self) -> Iterator[Candidate]:
        wording, forms, verbs = self.wording, Forms.of(self.vocabulary), adding_verbs(self.wording)
        if not forms.nouns:
            return
        nouns = list(forms.made_by_verb(wording, self.named))
        if verbs:
            named = [noun for noun in self.named if positions(noun.span) - positions(verbs[0])]
            # Other words can stand for the noun only before any that is said in full.
            whole = (noun.span.start for noun in named if noun.source is Source.NOUN and noun.span > verbs[0])
            among = Span(verbs[0].end, min(whole, default=len(wording.annotations)))
            is_said = any(n.source is Source.NOUN and wording.are_near(verbs[0], n.span) for n in named)
            # Each guess would be a request to a remote model.
            encoder = self.encoder if self.encoder and self.encoder.is_local and not is_said else None
            guessed = forms.guessed(wording, among, encoder)
            order = list(Source)
            nouns = sorted(
                [*named, *nouns, *guessed], key=lambda noun: (order.index(noun.source), noun.span < verbs[0])
            )
        best: dict[str, Noun] = {}
        for noun in (noun for noun in nouns if noun.form in self.inquiry.permitted):
            best.setdefault(noun.form, noun)
        for noun in list(best.values())[:MOST_CANDIDATES]:
            with contained(noun.form):
                program = self.inquiry.program(self.inquiry.permitted[noun.form])
                yield Candidate(program, wording, self.vocabulary, noun=noun, verbs=verbs)

    def _requests(self) -> Iterator[Candidate]:
        permitted = self.inquiry.permitted
        near = [permitted[name] for name, _found in self._near() if _is_request(permitted[name])]
        chosen = {r.name: r for r in (*near[:MOST_CANDIDATES], *self._called_by_word()[:MOST_CANDIDATES])}
        for name, resolver in chosen.items():
            with contained(name):
                program = self.inquiry.program(resolver)
                yield Candidate(program, self.wording, self.vocabulary, self.ranks.get(name, UNRANKED))

    def _near(self) -> list[tuple[str, Rank]]:
        best = max((found.fit for found in self.ranks.values()), default=0)
        return [(name, found) for name, found in self.ranks.items() if found.fit > best - _FAR_BEHIND]

    def _called_by_word(self) -> list[ResolverSpec]:
        """Names drown a short sentence's meaning, so a resolver of records is also read for its verb alone."""
        annotations, catalog = self.wording.annotations, self.inquiry.catalog

        def of_records() -> list[ResolverSpec]:
            keyed = {name for name, realm in catalog.realms.items() if realm.holds_keys}
            requests = filter(_is_request, catalog.resolvers.values())
            return [r for r in requests if r.nouns or any(parameter.realm in keyed for parameter in r.parameters)]

        said = {self.vocabulary.root(annotations.folded[at]) for at in annotations.words if at <= self.wording.opening}
        resolvers = (r for r in catalog.remember("requests of records", of_records) if r.name in self.inquiry.permitted)
        return [resolver for resolver in resolvers if said & self.vocabulary.topic(resolver).phrases]


def _is_request(resolver: ResolverSpec) -> bool:
    """Whether it is known by its phrases: a function, a marked view, a URL template or a host's own program."""
    return not is_form(resolver) and not (resolver.nouns and resolver.program in _ADMIN_PAGES)
