"""Turns a parse's claims into the mentions that binding takes."""

from collections.abc import Iterator, Sequence

from intents.enums import Operator
from intents.interpreters.rules.claims import Claim, Kind
from intents.interpreters.rules.marks import mask_of, positions_of
from intents.interpreters.rules.parses import Parse
from intents.pipeline.readings import Mention, Term
from intents.pipeline.slots import Slot
from realms.text.tokens import Span

_TIE = 0.03


def with_unknown_names(parse: Parse, leftover: int) -> Parse:
    """Words that name no row are still a name: the rest of one that half fits, or of the record that is wanting."""
    candidate, marks = parse.candidate, parse.marks
    unknown, claims = leftover & marks.unknown, []
    for claim in parse.claims:
        beside = unknown & mask_of(Span(max(claim.span.start - 1, 0), claim.span.end + 1)) if claim.mask else 0
        if beside and _is_one_name(parse, claim, beside):
            claim = claim.widened(beside, terms=(Term(marks.text(claim.mask | beside), ()),))
            unknown &= ~beside
        claims.append(claim)
    filled = {claim.slot for claim in claims}
    wanting = [slot for slot in candidate.slots if slot.parameter.required and slot.holds_keys and slot not in filled]
    if wanting and (run := next(marks.runs(unknown), None)):
        claims.append(Claim(mask_of(run), 0, slot=wanting[0], terms=(Term(marks.sentence.quote(run), ()),)))
    return Parse(candidate, claims)


def mentions(parse: Parse, offered: Sequence[Claim]) -> Iterator[Mention]:
    taken = {slot for slot, _claim in parse.values}
    free = [(other.slot, other) for other in offered if other.slot and other.slot not in taken and not other.problem]
    for slot, claim in parse.values:
        if claim.problem:
            continue
        text = parse.marks.text(claim.mask)
        rivals = {
            rival.name: Mention(rival.name, other.operator, other.terms, text)
            for rival, other in free
            if other.mask == claim.mask and _are_alike(slot, rival) and _tie(parse, claim, other)
        }
        yield Mention(slot.name, claim.operator, claim.terms, text, tuple(rivals.values()))
        if claim.partner and claim.partner.slot:
            yield Mention(claim.partner.slot.name, Operator.EQUALS, claim.partner.terms, text)


def _is_one_name(parse: Parse, claim: Claim, beside: int) -> bool:
    if not (claim.slot and claim.slot.holds_keys and claim.kind is Kind.VALUE and len(claim.terms) == 1):
        return False
    tokens, term = parse.marks.sentence.tokens, claim.terms[0]
    is_part = any(len(match.description) > len(term.text) for match in term.matches or ())
    is_one_case = len({tokens[at].text[0].isupper() for at in (*positions_of(beside), claim.span.start)}) == 1
    return is_part and is_one_case and not claim.is_labelled and not beside & parse.candidate.label_mask


def _are_alike(slot: Slot, rival: Slot) -> bool:
    """Two relations to one table, or two plain columns with one unit, equally far from the record."""
    one, other = slot.parameter, rival.parameter
    is_same_place = one.parameter_type is other.parameter_type and one.name.count("__") == other.name.count("__")
    is_same_table = slot.holds_keys and not slot.is_record and one.realm == other.realm
    is_same_measure = not one.realm and not other.realm and one.unit == other.unit
    return is_same_place and slot.locates == rival.locates and (is_same_table or is_same_measure)


def _tie(parse: Parse, claim: Claim, other: Claim) -> bool:
    """Whether the words fit both just as well, so that only she can say which."""
    is_close = abs(claim.gain(parse.marks) - other.gain(parse.marks)) < _TIE
    return is_close and bool(parse.candidate.operation and claim.terms and other.terms) and claim.kind is not Kind.TEXT
