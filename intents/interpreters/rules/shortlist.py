"""Which resolvers are worth reading a sentence for."""

from collections.abc import Iterable
from functools import cached_property

from intents.index.encoders import Encoder
from intents.index.ranking import Rank, rank
from intents.interpreters.rules.finders.purpose import VERBS, verbs
from intents.interpreters.rules.marks import Marks
from intents.interpreters.rules.subjects import Subject
from intents.language.cues import WRITES, Cue
from intents.metadata.specs import ResolverSpec
from intents.pipeline.inquiry import Inquiry
from security.specs import ActivityType

_DESCRIBED = 5
_FAR_BEHIND = 0.45
"""No other evidence makes up for this much of the index's."""
_MOST_TABLES = 40
_UNRANKED = Rank(0, 0, "")


class Shortlist:
    def __init__(self, inquiry: Inquiry, marks: Marks, encoder: Encoder | None) -> None:
        self.encoder = encoder
        self.inquiry, self.marks, self.profile = inquiry, marks, inquiry.catalog.profile
        said = {operation for operation, cue in VERBS.items() if cue in WRITES and verbs(marks, cue)}
        if ActivityType.INSERT in said and any(span.start > 1 for span in marks.find(Cue.TO)):
            said.add(ActivityType.UPDATE)
        self.operations = {ActivityType.LIST, ActivityType.DISPLAY, *said}

    @cached_property
    def ranks(self) -> dict[str, Rank]:
        """Asked for only when needed, since a sentence that names its records is read without the index."""
        if not self.encoder:
            return {}
        text = self.inquiry.sentence.text
        with self.inquiry.timed("embedding"):
            vector = self.encoder.encode_one(text)
        with self.inquiry.timed("ranking"):
            return rank(text, vector, self.profile.encoder, self.inquiry.permitted)

    def rank_of(self, resolver: ResolverSpec) -> Rank:
        return self.ranks.get(resolver.name, _UNRANKED) if _is_described(resolver) else _UNRANKED

    def described(self) -> list[ResolverSpec]:
        """The nearest of the resolvers that are known by their phrases, an operator's examples among them."""
        permitted = self.inquiry.permitted
        if not any(map(_is_described, permitted.values())):
            return []
        best = max((found.fit for found in self.ranks.values()), default=0)
        near = (permitted[name] for name, found in self.ranks.items() if found.fit > best - _FAR_BEHIND)
        return list(filter(_is_described, near))[:_DESCRIBED]

    def about(self, subjects: Iterable[Subject]) -> list[ResolverSpec]:
        subjects = list(subjects)
        found = self.of_families(subject.family for subject in subjects)
        # No one record is meant by a plural.
        singular = {subject.family for subject in subjects if not subject.is_plural}
        found = [r for r in found if r.operation is not ActivityType.DISPLAY or r.object_name in singular]
        made = (resolver for subject in subjects if subject.is_verb for resolver in self._family(subject.family))
        return [*found, *(resolver for resolver in made if resolver.operation is ActivityType.INSERT)]

    def in_context(self) -> list[ResolverSpec]:
        context = self.inquiry.context
        labels = {record.model._meta.label_lower for record in context.records}
        here = [context.location.object_name] if context.location else []
        about = (r.object_name for r in self.inquiry.permitted.values() if r.object_name.rpartition(":")[2] in labels)
        return self.of_families([*here, *about])

    def of_families(self, families: Iterable[str]) -> list[ResolverSpec]:
        chosen = list(dict.fromkeys(families))[: self.profile.shortlist_size]
        return [r for family in chosen for r in self._family(family) if r.operation in self.operations]

    @cached_property
    def families(self) -> list[str]:
        """Every kind of record that she may reach, nearest first."""
        permitted = self.inquiry.permitted
        names = list(dict.fromkeys(resolver.object_name for resolver in permitted.values() if resolver.nouns))
        if len(names) > self.profile.shortlist_size:
            names = list(dict.fromkeys([*(permitted[n].object_name for n in self.ranks if permitted[n].nouns), *names]))
        return names[:_MOST_TABLES]

    def _family(self, name: str) -> list[ResolverSpec]:
        return [r for r in self.inquiry.catalog.family(name) if r.nouns and r.name in self.inquiry.permitted]


def _is_described(resolver: ResolverSpec) -> bool:
    return not resolver.nouns or resolver.operation is ActivityType.NONE or bool(resolver.examples)
