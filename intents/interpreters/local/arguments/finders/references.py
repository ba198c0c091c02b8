"""Links from the words that point outside the sentence: "this one", "her", "me"."""

from collections.abc import Iterator

from django.contrib.auth import get_user_model
from django.db.models import OneToOneField

from intents.interpreters.local.annotations import positions
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.links import Kind, Link
from intents.language.cues import PREPOSITIONS, Cue
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from realms.mappers import Match


def find_references(candidate: Candidate) -> Iterator[Link]:
    annotations, wording = candidate.annotations, candidate.wording
    # The "me" of "show me" is no value.
    selves = [s for s in annotations.find(Cue.ME) if wording.introducer(s) & PREPOSITIONS] + annotations.find(Cue.MINE)
    for slot in (slot for slot in candidate.slots if slot.holds_keys):
        for span in annotations.find(Cue.THIS, Cue.PERSONAL) if (remembered := recalled(candidate, slot)) else ():
            is_named = any(label.span.start == span.end for label in candidate.labels(slot))
            is_personal = annotations.has(span.start, Cue.PERSONAL)
            if is_named or is_personal or slot.parameter.required or wording.introducer(span) & PREPOSITIONS:
                terms = (Term(annotations.sentence.quote(span), remembered),)
                yield Link(Kind.REFERENCE, positions(span), slot.name, terms, is_inferred=True)
        for span in selves if selves and (own := _own_row(candidate, slot)) else ():
            terms, is_possessive = (Term(annotations.sentence.quote(span), own),), span.end in wording.content
            yield Link(Kind.REFERENCE, positions(span), slot.name, terms, is_inferred=is_possessive)


def recalled(candidate: Candidate, slot: Slot) -> tuple[Match, ...]:
    """The record that the user is on, or last touched, if the slot takes its kind. Binding authorizes it."""
    model = slot.table.model._meta.concrete_model if slot.table else None
    records = (record for record in candidate.program.context.records if record.model._meta.concrete_model is model)
    return tuple(Match(record.key, "") for record in records)[:1]


def _own_row(candidate: Candidate, slot: Slot) -> tuple[Match, ...]:
    """The user's own row in a table of users, or of their profiles."""
    assert slot.table
    model, user = slot.table.model, candidate.program.caller.user
    if issubclass(model, get_user_model()):
        return (Match(user.pk, ""),)
    for field in model._meta.fields:
        if isinstance(field, OneToOneField) and field.related_model is get_user_model():
            keys = slot.table.rows.queryset.filter(**{field.name: user.pk}).values_list("pk", flat=True)
            return tuple(Match(key, "") for key in keys[:1])
    return ()
