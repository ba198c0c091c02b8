"""Reads a sentence for ever more resolvers, by ever costlier means, until one reading leaves nothing over."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from intents.index.encoders import Encoder
from intents.interpreters.rules.candidates import Candidate
from intents.interpreters.rules.evidence import compare
from intents.interpreters.rules.lookups import Lookups
from intents.interpreters.rules.marks import Marks, mask_of, positions_of
from intents.interpreters.rules.reader import read
from intents.interpreters.rules.shortlist import Shortlist
from intents.interpreters.rules.subjects import named_subjects
from intents.interpreters.rules.synonyms import Synonyms
from intents.interpreters.rules.vocabulary import Vocabulary
from intents.metadata.specs import ResolverSpec
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Reading
from security.errors import contained

MOST_READINGS = 6
_SETTLED = 0.75
"""A complete reading with this score ends the search."""
_PLAUSIBLE = 0.5
_LONGEST_GUESSED = 30
"""In words. A longer sentence must name its records, since reading it for every page is slow."""
_UNREAD = -0.25


class Search:
    def __init__(self, inquiry: Inquiry, marks: Marks, encoder: Encoder | None) -> None:
        self.inquiry, self.marks = inquiry, marks
        self.vocabulary = Vocabulary.of(inquiry.catalog, marks.language)
        self.shortlist = Shortlist(inquiry, marks, encoder)
        # Each guess would be a request to a remote model.
        self.synonyms = Synonyms(marks, self.vocabulary, encoder) if encoder and encoder.is_local else None
        self.subjects = named_subjects(marks, self.vocabulary)
        self.named = mask_of(*(subject.span for subject in self.subjects)) & marks.content
        self.lookups = Lookups(inquiry, marks, mask_of(*(s.span for s in self.subjects if s.quality == 1)))
        self._read: dict[str, tuple[Reading, Candidate, int]] = {}

    def run(self) -> list[Reading]:
        """The readings, best first, and then the nearest resolvers that were not read."""
        for step in self._steps():
            step()
            if any(reading.is_complete and reading.score >= _SETTLED for reading, *_rest in self._read.values()):
                break
        readings = [reading for reading, *_rest in self._read.values()]
        if self._best_score() < _SETTLED or not all(reading.resolver.nouns for reading in readings):
            unread = [name for name in self.shortlist.ranks if name not in self._read][:MOST_READINGS]
            readings += [Reading(self.inquiry.permitted[name], _UNREAD) for name in unread]
        return compare(readings, self.marks)[:MOST_READINGS]

    def _steps(self) -> Iterator[Callable[[], None]]:
        shortlist = self.shortlist
        likely = [*shortlist.of_families(self._called_by_value()), *shortlist.about(self.subjects)]
        first = self._candidates([*likely, *shortlist.in_context(), *shortlist.described()])
        if not self._may_name_rows(first):
            yield partial(self._read_all, first)
        yield partial(self._look_up_and_read, first)
        if len(self.marks.sentence.word_positions) <= _LONGEST_GUESSED and shortlist.families:
            yield self._guess_subjects
            yield self._follow_rows
        yield self._explain_leftovers

    def _called_by_value(self) -> list[str]:
        """The families of a value that may be the subject itself: it has no noun, or a preposition comes between."""
        marks, before_noun = self.marks, (self.named & -self.named) - 1
        opening = positions_of(marks.unknown & before_noun)[:3]
        if not opening or (self.named and not (marks.glue & before_noun) >> opening[0]):
            return []
        return [family for at in opening for family in self.vocabulary.families_with(marks.sentence.folded[at])]

    def _follow_rows(self) -> None:
        """With no noun to go by, the values that she names say what the sentence is about."""
        families = self.shortlist.families
        if not self.named or (self.marks.unknown & ~self.named and self._best_score() < _PLAUSIBLE):
            likely = [*self.lookups.families_with_rows(families), *(() if self.named else families)]
            self._look_up_and_read(self._candidates(self.shortlist.of_families(likely)))

    def _may_name_rows(self, candidates: list[Candidate]) -> bool:
        """False if the language and the metadata know every word, and no idle ones look like a name."""
        marks, known = self.marks, self.named | self.marks.years
        if not candidates or not any(subject.is_plural for subject in self.subjects):
            return True
        for candidate in candidates:
            known |= candidate.label_mask
        folded = marks.sentence.folded
        is_dangling = (marks.words >> marks.content.bit_length()).bit_count() > 1
        return (
            is_dangling
            or any(marks.is_capitalized(at) and len(folded[at]) > 1 for at in positions_of(marks.cued))
            or not all(self.vocabulary.is_value(folded[at]) for at in positions_of(marks.unknown & ~known))
        )

    def _candidates(self, resolvers: Iterable[ResolverSpec]) -> list[Candidate]:
        candidates = []
        for resolver in {resolver.name: resolver for resolver in resolvers}.values():
            rank = self.shortlist.rank_of(resolver)
            with contained(resolver.name), self.inquiry.timed("parameters"):
                program = self.inquiry.program(resolver)
                candidate = Candidate(program, self.marks, self.vocabulary, self.subjects, rank, program.slots)
                known = self._read.get(resolver.name)
                if known is None or known[1].own_subjects != candidate.own_subjects:
                    self.lookups.find_coming_days(candidate)
                    candidates.append(candidate)
        return candidates

    def _look_up_and_read(self, candidates: list[Candidate]) -> None:
        self.lookups.fill(candidates)
        self._read_all(candidates)

    def _read_all(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            with contained(candidate.resolver.name), self.inquiry.timed("reading"):
                reading, leftover = read(candidate)
                self._read[candidate.resolver.name] = reading, candidate, leftover

    def _best_score(self) -> float:
        return max((reading.score for reading, *_rest in self._read.values()), default=0)

    def _guess_subjects(self) -> None:
        if self.synonyms and (not self.named or self._best_score() < _PLAUSIBLE):
            unknown = self.marks.unknown & ~self.named
            for _reading, candidate, _leftover in self._read.values():
                unknown &= ~candidate.label_mask if candidate.subject_mask else unknown
            with self.inquiry.timed("synonyms"):
                guesses = list(self.synonyms.subjects(unknown))
            # If the likeliest meaning is closed to her, the next one is no substitute.
            usable = [guess for some in guesses if some and self.shortlist.about(some[:1]) for guess in some]
            self.subjects = [*self.subjects, *usable]
            self._look_up_and_read(self._candidates(self.shortlist.about(usable)))

    def _explain_leftovers(self) -> None:
        """The words that the best reading left over may be synonyms, or stand in a column that is only searched."""
        for reading, candidate, leftover in sorted(self._read.values(), key=lambda read: -read[0].score)[:1]:
            unknown = leftover & self.marks.unknown
            if not unknown or reading.score < self.inquiry.catalog.profile.match_threshold:
                return
            runs = list(self.marks.runs(unknown))
            with self.inquiry.timed("lookup"):
                is_found = len(runs) == 1 and self.lookups.find_texts(candidate, runs[0])
            with self.inquiry.timed("synonyms"):
                is_found = is_found or bool(self.synonyms and self.synonyms.extend(candidate, unknown))
            self._read_all([candidate] if is_found else [])
