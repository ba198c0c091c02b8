"""Claims on the words that sort a list, and on those that size its pages."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from intents.enums import DataType, Operator, ParameterType
from intents.interpreters.rules.candidates import Candidate
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.finders.ages import birth_slots
from intents.interpreters.rules.finders.amounts import dimension
from intents.interpreters.rules.marks import extent, mask_of, positions_of, word
from intents.language.cues import Cue, Cued, Superlative
from intents.language.morphology import Role, names_of
from intents.language.units import MONEY
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import descending, scalar
from realms.domains import Domain
from realms.text.names import Hit
from realms.text.tokens import Span
from realms.text.translations import variants

_DATES = (DataType.DATE, DataType.DATETIME)


def find_order(candidate: Candidate) -> Iterator[Claim]:
    slot, marks = candidate.control(ParameterType.ORDERED_BY), candidate.marks
    if not (slot and slot.domain):
        return
    superlatives = [cued for cued in marks.cues if cued.superlative]
    if not (superlatives or marks.find(Cue.SORT, Cue.BY, Cue.ASCENDING, Cue.DESCENDING)):
        return
    sorter = _Sorter(candidate, slot, slot.domain)
    weak = marks.weak
    hits = slot.domain.index(candidate.vocabulary.root).find(
        marks.sentence, weak=weak, suspect=positions_of(marks.suspect)
    )
    spans = {hit.span for hit in hits}
    for other in candidate.slots:
        labels = [label for label in candidate.labels(other) if label.span not in spans and not label.is_denied]
        if labels and (column := sorter.column_of(other)) is not None:
            hits += [Hit(label.span, (column,), 1 if label.is_whole else 0.5, label.quality) for label in labels]
    hits = [hit for hit in hits if hit.is_whole or mask_of(hit.span) & ~candidate.subject_mask]
    for hit in hits:
        yield from sorter.by_column(hit, hits)
    for cued in superlatives:
        yield from sorter.by_superlative(cued)
    for birth in birth_slots(candidate):
        if (column := sorter.column_of(birth)) is not None:
            for span in marks.find(Cue.AGE):
                yield from sorter.by_column(Hit(span, (column,), 1, 1), [], is_inverse=True)


def find_page_size(candidate: Candidate) -> Iterator[Claim]:
    slot, marks = candidate.control(ParameterType.ROWS_PER_PAGE), candidate.marks
    superlatives = [cued.span for cued in marks.cues if cued.superlative]
    for amount in marks.amounts if slot else ():
        span = amount.span
        if amount.operator is not Operator.EQUALS or amount.unit or amount.is_key or not amount.values:
            continue
        if amount.values[0] != (size := int(amount.values[0])) or not 1 < size < 1900:
            continue
        claim = Claim(mask_of(span), 0.95, slot=slot, terms=(Term(marks.sentence.quote(span), (scalar(size),)),))
        cues = [
            marks.before(span, (Cue.PER_PAGE,)),
            marks.after(span, (Cue.PER_PAGE,), candidate.subject_mask),
            *(top for top in marks.find(Cue.TOP) if top.end == span.start or top.start == span.end),
        ]
        if found := [cue for cue in cues if cue]:
            yield claim.widened(mask_of(*found))
        elif any(other.end == span.start or other.start == span.end for other in superlatives):
            yield claim
        elif any(s.span.start == span.end and s.is_plural for s in candidate.own_subjects):
            yield replace(claim, quality=0.6)


class _Sorter:
    def __init__(self, candidate: Candidate, slot: Slot, domain: Domain) -> None:
        self.candidate, self.marks, self.slot, self.domain = candidate, candidate.marks, slot, domain
        self.verbs = mask_of(*self.marks.find(Cue.SORT)) & ~candidate.subject_mask
        self.superlatives = [cued for cued in self.marks.cues if cued.superlative]

    def by_column(self, hit: Hit[int], others: list[Hit[int]], *, is_inverse: bool = False) -> Iterator[Claim]:
        """ "By name, descending", "highest total", and a second column after "then"."""
        marks, span = self.marks, hit.span
        own = mask_of(*(subject.span for subject in self.candidate.own_subjects if subject.span.end == span.start))
        announcer = marks.before(span, (Cue.BY, Cue.SORT), own) or marks.after(span, (Cue.SORT,))
        direction, is_descending = self._direction(span, hit.targets[0], is_announced=bool(announcer))
        # The greatest age is the earliest birth, and "oldest" says that already.
        is_descending ^= is_inverse and not any(
            c.superlative and c.superlative.compares == "date" for c in self.superlatives
        )
        if not (announcer or direction) or (self.slot.locates and not direction):
            return
        quality = hit.spelling * (1 if hit.is_whole else 0.9) * (1 if self.verbs or direction else 0.8)
        claim = self._claim(mask_of(span) | direction, hit.targets[0], is_descending, quality)
        yield from self._with_verbs(claim)
        for other in others if announcer and self.slot.parameter.is_collection else ():
            gap = marks.between(claim.span, other.span)
            is_next = other.span.start >= claim.span.end and not gap & marks.content
            if is_next and any(marks.has(at, Cue.AND) for at in positions_of(gap)):
                more, is_reversed = self._direction(other.span, other.targets[0], is_announced=True)
                second = self._claim(mask_of(other.span) | more, other.targets[0], is_reversed, quality)
                yield from self._with_verbs(claim.widened(second.mask, terms=claim.terms + second.terms))

    def by_superlative(self, cued: Cued) -> Iterator[Claim]:
        """ "Newest first" names no column, so one is found by what it compares."""
        assert cued.superlative
        if self.marks.has(cued.span.start, Cue.TRAILING) and self.marks.introducer(cued.span) - {
            Cue.FILLER,
            Cue.DISPLAY,
        }:
            return
        mask, is_descending = self._placed(cued.span, cued.superlative.is_descending)
        if flipped := self.marks.after(cued.span, (Cue.DESCENDING,), self.verbs):
            mask, is_descending = mask | mask_of(flipped), not is_descending
        columns = self._columns(cued.superlative)
        for column in columns[:1]:
            yield from self._with_verbs(self._claim(mask, column, is_descending, 0.9))
        if not columns and self.candidate.operation and not self.slot.locates:
            yield Claim(mask, 0.5, slot=self.slot, problem=_("This list has no column to sort that way."))

    def _direction(self, span: Span, column: int, *, is_announced: bool) -> tuple[int, bool]:
        marks, skip = self.marks, self.verbs | self.candidate.subject_mask
        # "By start date, soonest first"
        dates, after = names_of(Role.DATE, marks.language), span.end
        while after < len(marks) and (marks.sentence.folded[after] in (",", *dates) or self.verbs >> after & 1):
            after += 1
        reach = Span(span.start, after)
        for cue in (Cue.DESCENDING, Cue.ASCENDING):
            if found := marks.after(reach, (cue,), skip) or marks.before(span, (cue,), skip):
                return mask_of(found), cue is Cue.DESCENDING
        for cued in self.superlatives:
            assert cued.superlative
            compares = cued.superlative.compares
            is_near = ((cued.span < span or compares == "date") and marks.are_near(cued.span, span, skip)) or (
                is_announced and marks.are_near(cued.span, reach, skip)
            )
            is_counted = any(marks.are_near(amount.span, cued.span) for amount in marks.amounts) and is_announced
            is_apt = compares == "any" or column in self._columns(cued.superlative) or self._suits(compares, column)
            if (is_near or is_counted) and (is_announced or is_apt):
                mask, is_descending = self._placed(cued.span.join(span), cued.superlative.is_descending)
                return mask & ~mask_of(cued.span.join(span)) | mask_of(cued.span), is_descending
        is_top = any(not marks.has(s.start, Cue.LEADING) for s in marks.find(Cue.TOP))
        top = mask_of(*marks.find(Cue.TOP)) if is_top and not marks.amounts else 0
        return top if is_announced else 0, is_top

    def _placed(self, span: Span, is_descending: bool) -> tuple[int, bool]:
        """With the "first" or "last" that says where the extreme goes."""
        marks, skip = self.marks, self.marks.unknown | self.verbs
        if place := marks.after(span, (Cue.LEADING, Cue.TRAILING), skip):
            return mask_of(span, place), is_descending != marks.has(place.start, Cue.TRAILING)
        if (place := marks.before(span, (Cue.LEADING,))) and not marks.amounts:
            return mask_of(span, place), is_descending
        return mask_of(span), is_descending

    def _columns(self, superlative: Superlative) -> list[int]:
        """The sortable columns that hold what a superlative compares, likeliest first."""
        candidate = self.candidate
        slots = [slot for slot in candidate.slots if slot.locates == self.slot.locates]
        numbers = [
            slot
            for slot in candidate.typed(DataType.INTEGER, DataType.NUMERIC)
            if slot in slots and not slot.domain and Role.KEY not in candidate.roles(slot)
        ]
        money = [slot for slot in numbers if dimension(candidate, slot) == MONEY]
        if superlative.compares == "date":
            dates = [slot for slot in slots if slot.parameter.data_type in _DATES]
            # A deadline says nothing of how new a record is.
            fitting = [s for s in dates if candidate.roles(s) & {Role.FUTURE, Role.START} != {Role.FUTURE}] or dates
        elif superlative.compares == "text":
            names = [slot for slot in slots if slot.is_name]
            fitting = sorted(
                names, key=lambda slot: [role not in candidate.roles(slot) for role in (Role.FAMILY, Role.NAME)]
            )
        else:
            fitting = [slot for slot in numbers if dimension(candidate, slot) == superlative.compares]
            if superlative.compares in ("size", "any") and not fitting:
                fitting = money or (numbers if len(numbers) == 1 else [])
        columns = (self.column_of(slot) for slot in fitting)
        return [column for column in columns if column is not None]

    def _suits(self, compares: str, column: int) -> bool:
        """Whether a column that she names can be compared so: any number by size, and any date or year by age."""
        candidate = self.candidate
        numbers = candidate.typed(DataType.INTEGER, DataType.NUMERIC)
        years = [slot for slot in numbers if Role.YEAR in candidate.roles(slot)]
        slots = {"size": numbers, "date": [*candidate.typed(*_DATES), *years]}.get(compares, [])
        return column in map(self.column_of, slots)

    def column_of(self, slot: Slot) -> int | None:
        names = set(self.candidate.vocabulary.names(slot.parameter))
        for position, known in enumerate(self.domain.values):
            if known.value == slot.parameter.name or names.intersection(variants(known.description, *known.synonyms)):
                return position
        return None

    def _claim(self, mask: int, column: int, is_descending: bool, quality: float) -> Claim:
        match = self.domain.match(column)
        term = Term(self.marks.sentence.quote(extent(mask)), (descending(match) if is_descending else match,))
        return Claim(mask, quality, slot=self.slot, terms=(term,), is_labelled=True)

    def _with_verbs(self, claim: Claim) -> Iterator[Claim]:
        """ "Sort" may stand far from its column, and a word such as "order" may belong to a name."""
        yield claim
        if self.verbs & ~claim.mask:
            # "Put them in order" changes nothing.
            opening = mask_of(word(0)) if self.marks.has(0, Cue.UPDATE) and self.marks.has(0, Cue.LINK) else 0
            yield claim.widened(self.verbs | (0 if self.slot.locates else opening))
