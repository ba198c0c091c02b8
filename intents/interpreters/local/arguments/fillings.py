"""Turns the links chosen for a candidate into mentions, and says which words they leave unexplained."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from django.utils.translation import gettext as _

from intents.interpreters.local.annotations import Positions, positions, word
from intents.interpreters.local.arguments.additions import Source
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.finders.references import recalled
from intents.interpreters.local.arguments.links import Kind, Link
from intents.interpreters.local.arguments.proposals import ORDER_FEATURES
from intents.interpreters.local.arguments.wording import extent
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.morphology import is_past
from intents.pipeline.readings import Mention, Term, Unresolved
from intents.pipeline.slots import Slot
from realms.text.tokens import Span


class Filling:
    """A candidate with its best parse."""

    def __init__(self, candidate: Candidate, links: Sequence[Link], proposed: Sequence[Link]) -> None:
        self.candidate, self.wording, self.annotations = candidate, candidate.wording, candidate.annotations
        self.links, self._proposed = links, proposed
        if condition := self._condition():
            self.links = [*links, condition]
        self.has_rows = any(link.kind in (Kind.ROW, Kind.REFERENCE) for link in self.links)
        self.said, self.unexplained, self.missing = self._said(), self._unexplained(), self._missing()

    @cached_property
    def unsaid(self) -> list[Link]:
        """A record that is needed and goes unsaid is the one that the user is on, unless other words may name it."""
        return [
            Link(Kind.REFERENCE, frozenset(), slot.name, (Term(slot.parameter.caption, matches),), is_inferred=True)
            for slot in self.missing
            if not any(self.wording.is_plural(label.span.end - 1) for label in self.candidate.labels(slot))
            if slot.holds_keys and not self.unexplained and (matches := recalled(self.candidate, slot))
        ]

    @property
    def is_complete(self) -> bool:
        return not self.unexplained and not any(link.problem for link in self.links)

    @property
    def is_mere_mention(self) -> bool:
        """The sentence asks about a function, tells of it or only names its subject, and may not ask for it to run."""
        annotations, topic = self.annotations, self.candidate.topic
        if self.candidate.program.opens_page:
            return False
        if any(cue.start not in self.said for cue in annotations.find(Cue.SUPPOSE)):
            return True
        if self.wording.is_question:
            return not topic.takes_questions
        texts = frozenset().union(*(link.said for link in self.links if link.kind is Kind.TEXT))
        verbs = (annotations.folded[at] for at in self.candidate.own_verbs if at not in texts)
        return not topic.shows and all(
            is_past(verb, annotations.language) and verb not in topic.verbs for verb in verbs
        )

    def mentions(self) -> Iterator[Mention]:
        for link in (link for link in (*self._with_unknown_names, *self.unsaid) if not link.problem):
            text, alike = self.wording.text(link.said), list(self._alike(link))
            rivals = {o.slot: Mention(o.slot, o.operator, o.terms, text) for o in alike if self._is_free(o.slot)}
            yield Mention(
                link.slot, link.operator, link.terms, text, tuple(rivals.values()), link.is_inferred or bool(alike)
            )
            if link.partner:
                yield Mention(link.partner.slot, link.partner.operator, link.partner.terms, text)

    def unresolved(self) -> Iterator[Unresolved]:
        """For a form or a function, every word left over asked for something. Elsewhere, what looks like a value."""
        links = self._with_unknown_names
        yield from (Unresolved(self.wording.text(link.said), link.problem) for link in links if link.problem)
        for run in self.wording.runs(self.unexplained.difference(*(link.said for link in links))):
            if not self.candidate.program.opens_page:
                yield Unresolved(self.annotations.sentence.quote(run), _("It fits nothing that this request takes."))
            elif self.candidate.resolver.nouns or self._looks_like_value(run):
                yield Unresolved(self.annotations.sentence.quote(run), _("Nothing on this page matches that."))

    def _said(self) -> Positions:
        return frozenset().union(*(link.said for link in self.links))

    def _unexplained(self) -> Positions:
        left = self.wording.content - self.candidate.own_words - frozenset(self._restated())
        return (left | self.candidate.set_aside) - self._said()

    def _missing(self) -> list[Slot]:
        filled = {slot for link in self.links for slot, _side in link.keys}
        return [slot for slot in self.candidate.slots if slot.parameter.required and slot.name not in filled]

    def _condition(self) -> Link | None:
        """A list of records that no names fill may be said as a condition, which binding reads: "the expired ones"."""
        for slot in (slot for slot in self._missing() if slot.is_record and slot.parameter.is_collection):
            nouns = positions(*(label.span for label in self.candidate.labels(slot)), *self.annotations.find(Cue.THOSE))
            if nouns and (rest := self._unexplained() - {self.wording.opening}):
                said = positions(extent(nouns | rest))
                if not said & self._said():
                    return Link(Kind.ROW, said, slot.name, (Term(self.wording.text(said)),), is_inferred=True)
        return None

    @cached_property
    def _with_unknown_names(self) -> list[Link]:
        """Words that name no row are still a name: the rest of one that half fits, or of the record that is missing."""
        unknown, links = self.unexplained & self.annotations.unknown - self.candidate.label_words, []
        unknown -= self.candidate.set_aside
        for link in self.links:
            beside = unknown & {link.span.start - 1, link.span.end}
            if beside and self._is_one_name(link, beside):
                link = replace(link.plus(said=beside), terms=(Term(self.wording.text(link.said | beside), ()),))
                unknown -= beside
            links.append(link)
        wanted = [slot for slot in self.missing if slot.holds_keys]
        if wanted and (runs := list(filter(self._may_be_name, self.wording.runs(unknown)))):
            run = next((run for run in runs if self.annotations.is_capitalized(run.start)), runs[0])
            links.append(
                Link(Kind.ROW, positions(run), wanted[0].name, (Term(self.annotations.sentence.quote(run), ()),))
            )
        return links

    def _may_be_name(self, run: Span) -> bool:
        labels = (label.span for slot in self.missing if slot.holds_keys for label in self.candidate.labels(slot))
        is_object = run.start - 1 == self.wording.opening or any(label.end == run.start for label in labels)
        is_announced = bool(self.wording.introducer(run) & PREPOSITIONS)
        return is_object or is_announced or any(map(self.annotations.is_capitalized, run.positions))

    def _is_one_name(self, link: Link, beside: Positions) -> bool:
        tokens = self.annotations.sentence.tokens
        is_one_case = len({tokens[at].text[0].isupper() for at in (*beside, link.span.start)}) == 1
        return link.kind is Kind.ROW and len(link.terms) == 1 and "part of a name" in link.features and is_one_case

    def _restated(self) -> Iterator[int]:
        """More of a filled parameter's name, and the verb that ties a row to the rest: "signed by Ann"."""
        if self.candidate.noun and self.candidate.noun.source is Source.VERB:  # "Invite a user"
            yield from positions(
                *(label.span for s in self.candidate.slots if s.holds_keys for label in self.candidate.labels(s))
            )
        for link in self.links:
            labels = self.candidate.labels(self.candidate.program.slots[link.slot])
            yield from positions(*(label.span for label in labels if not label.is_denied))
            if link.kind is Kind.ROW and (cue := self.wording.before(link.span, Cue.BY, Cue.TO, Cue.WITH, Cue.IN)):
                verbs = self.annotations.unknown - self.candidate.label_words
                yield from (at for at in verbs & {cue.start - 1} if self.wording.is_participle(at))
            if link.kind is not Kind.TEXT:
                yield from positions(*self.annotations.find(Cue.PERSONAL))

    def _alike(self, link: Link) -> Iterator[Link]:
        """The same words for other parameters that they fit just as well. For a report, the first will do."""
        slots, own = self.candidate.program.slots, set(link.features) - ORDER_FEATURES
        if link.kind in (Kind.TEXT, Kind.DATE) or (self.candidate.program.opens_page and not self.candidate.noun):
            return
        for other in (other for other in self._proposed if other.said == link.said and other.slot != link.slot):
            if _are_alike(slots[link.slot], slots[other.slot]) and set(other.features) - ORDER_FEATURES == own:
                yield other

    def _is_free(self, slot: str) -> bool:
        return all(link.slot != slot for link in self.links)

    def _looks_like_value(self, run: Span) -> bool:
        annotations, said = self.annotations, positions(run)
        controls = annotations.find(Cue.PER_PAGE, Cue.ASCENDING, Cue.DESCENDING)
        is_sorting = any(annotations.has(at, Cue.SORT) and annotations.has(at + 1, Cue.BY, Cue.SORT) for at in said)
        if is_sorting or said & (annotations.literals | positions(*annotations.quotes, *controls)):
            return True
        is_named = any(map(annotations.is_capitalized, said & annotations.unknown))
        is_announced = any(self.wording.introducer(word(at)) & PREPOSITIONS for at in said)
        is_amount = any(amount.span.overlaps(run) for amount in annotations.amounts)
        return is_named or is_announced or is_amount if self.has_rows else is_named and is_announced


def _are_alike(slot: Slot, other: Slot) -> bool:
    """Two relations to one table, or two plain values with one unit."""
    one, two = slot.parameter, other.parameter
    return one.realm == two.realm and one.unit == two.unit and (slot.holds_keys or not one.realm)
