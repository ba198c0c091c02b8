"""Claims on words that point outside the sentence: "this one", "her", "my"."""

from collections.abc import Iterator

from django.contrib.auth import get_user_model
from django.db.models import OneToOneField

from intents.interpreters.rules.candidates import Candidate
from intents.interpreters.rules.claims import Claim, Kind
from intents.interpreters.rules.marks import mask_of
from intents.interpreters.rules.parses import Parse
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from realms.mappers import Match
from realms.text.tokens import Span
from security.specs import ActivityType


def find_references(candidate: Candidate) -> Iterator[Claim]:
    marks = candidate.marks
    for slot in (slot for slot in candidate.slots if slot.holds_keys):
        if remembered := _recall(candidate, slot):
            names = [label.span for label in candidate.labels(slot)]
            names += [subject.span for subject in candidate.subjects if _is_about(subject.family, slot)]
            for span in marks.find(Cue.THIS, Cue.PERSONAL):
                term = Term(marks.sentence.quote(span), remembered)
                claim = Claim(mask_of(span), 1, Kind.REFERENCE, slot, terms=(term,), bias=0.1 * slot.is_record)
                if nouns := [name for name in names if name.start == span.end]:
                    yield claim if slot.is_record and candidate.operation else claim.widened(mask_of(nouns[0]))
                elif (
                    slot.parameter.required
                    or marks.has(span.start, Cue.PERSONAL)
                    or marks.introducer(span) & {Cue.FOR, Cue.OF}
                ):
                    yield claim
        if candidate.operation and (spans := _about_her(candidate)) and (herself := _herself(candidate, slot)):
            for span in spans:
                terms = (Term(marks.sentence.quote(span), herself),)
                yield Claim(
                    mask_of(span),
                    1,
                    Kind.REFERENCE,
                    slot,
                    terms=terms,
                    bias=0.05 * (Role.OWNER in candidate.roles(slot)),
                )


def unsaid_records(parse: Parse) -> Iterator[Claim]:
    """A record that is needed and goes unsaid is the one that she is on. A bare noun does not ask to open it."""
    candidate, filled = parse.candidate, {slot for slot, _claim in parse.values}
    if parse.is_located or (candidate.operation is ActivityType.DISPLAY and not parse.verbs):
        return
    for slot in candidate.slots:
        if slot.parameter.required and slot.holds_keys and slot not in filled and (matches := _recall(candidate, slot)):
            yield Claim(0, 1, Kind.REFERENCE, slot, terms=(Term(slot.parameter.caption, matches),))


def _recall(candidate: Candidate, slot: Slot) -> tuple[Match, ...]:
    """The record that she is on, or last touched, if the slot takes its kind. Binding authorizes it."""
    model = slot.table.model._meta.concrete_model if slot.table else None
    records = (record for record in candidate.context.records if record.model._meta.concrete_model is model)
    return tuple(Match(record.key, "") for record in records)[:1]


def _is_about(family: str, slot: Slot) -> bool:
    return bool(slot.table and family.rpartition(":")[2] == slot.table.model._meta.label_lower)


def _about_her(candidate: Candidate) -> list[Span]:
    """ "My", and the "I" of "the ones that I wrote"."""
    marks = candidate.marks
    verbs = mask_of(*marks.find(Cue.LINK)) | candidate.label_mask
    selves = (span for span in marks.find(Cue.SELF) if candidate.subject_mask & (1 << span.start) - 1)
    return [*marks.find(Cue.MINE), *(span for span in selves if verbs >> span.end & 1)]


def _herself(candidate: Candidate, slot: Slot) -> tuple[Match, ...]:
    """Her own row in a table of users, or of their profiles."""
    assert slot.table
    model, user = slot.table.model, candidate.program.caller.user
    if issubclass(model, get_user_model()):
        return (Match(user.pk, ""),)
    for field in model._meta.fields:
        if isinstance(field, OneToOneField) and field.related_model is get_user_model():
            keys = slot.table.rows.queryset.filter(**{field.name: user.pk}).values_list("pk", flat=True)
            return tuple(Match(key, "") for key in keys[:1])
    return ()
