"""Links from a label that stands with no value: a boolean, or a test of emptiness."""

from collections.abc import Iterator

from intents.enums import DataType, Operator
from intents.interpreters.local.annotations import Positions, positions
from intents.interpreters.local.arguments.candidates import Candidate, Label
from intents.interpreters.local.arguments.links import Kind, Link
from intents.language.cues import Cue
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import scalar


def find_flags(candidate: Candidate) -> Iterator[Link]:
    annotations, wording = candidate.annotations, candidate.wording
    for slot in candidate.slots:
        for label in candidate.labels(slot):
            if slot.parameter.data_type is DataType.BOOLEAN:
                answer = wording.after(label.span, Cue.YES, Cue.NO)
                if answer and answer.end not in wording.content:
                    is_yes = annotations.has(answer.start, Cue.YES)
                    yield _boolean(candidate, slot, label, positions(label.span, answer), value=is_yes)
                else:
                    yield _boolean(candidate, slot, label, positions(label.span), value=True)
            elif Operator.EMPTY in slot.parameter.operators:
                cue = wording.before(label.span, Cue.EMPTY, Cue.NEGATION) or wording.after(label.span, Cue.EMPTY)
                if cue or label.is_denied:
                    said = positions(label.span, cue or label.span)
                    yield Link(Kind.FLAG, said, slot.name, operator=Operator.EMPTY, is_labelled=True)


def _boolean(candidate: Candidate, slot: Slot, label: Label, said: Positions, *, value: bool) -> Link:
    terms = (Term(candidate.wording.text(said), (scalar(value != label.is_denied),)),)
    facts = {"flag: part of its label": not label.is_whole, "misspelt": label.is_misspelt}
    features = tuple(fact for fact, holds in facts.items() if holds)
    return Link(Kind.FLAG, said, slot.name, terms, features=features, is_labelled=True, is_inferred=bool(features))
