"""Chooses phrases that do not overlap, by a beam search from left to right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from intents.interpreters.local.annotations import Positions
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.phrases import Part, Phrase
from intents.interpreters.local.ranker import Ranker
from intents.query.schema import Field

_REMEMBERED = frozenset({Part.SHOW, Part.MEASURE, Part.TOP, Part.LIMIT, Part.SET, Part.WHERE, Part.GROUP})
_CONNECTIVES = (Part.NOT, Part.OR, Part.BOTH)
_CONDITIONS = (Part.WHERE, Part.BOUND, Part.MENTION)
_TELLING = ("link", "trade", "money", "insert", "extreme", "negation", "display", "sum", "count", "each", "by")


class State(NamedTuple):
    """All of a parse that the next phrase's features depend on. Many parses share one."""

    last_part: Part | None = None
    last_sort: str = ""
    entity: str = ""
    """The last one that was spoken of."""
    field: Field | None = None
    """That of the phrase which spoke of it."""
    first_entity: str = ""
    parts: frozenset[Part] = frozenset()

    def after(self, one: Phrase) -> "State":
        parts = self.parts | {one.part} & _REMEMBERED
        entity, field = (one.entity, one.field) if one.entity else (self.entity, self.field)
        return State(one.part, one.sort, entity, field, self.first_entity or one.entity, parts)

    def admits(self, one: Phrase) -> bool:
        last = self.last_part
        if one.part in (Part.OR, Part.BOTH):
            return last in _CONDITIONS
        if last in _CONNECTIVES:
            return one.part in _CONDITIONS or (one.part is Part.NOT and last is not Part.NOT)
        return one.part not in (Part.TOP, Part.LIMIT) or one.part not in self.parts


class Parse(NamedTuple):
    score: float
    phrases: tuple[Phrase, ...] = ()
    covered: Positions = frozenset()
    state: State = State()


class Beam:
    def __init__(self, linked: Linked, ranker: Ranker, width: int) -> None:
        self.linked, self.ranker, self.width = linked, ranker, width
        self.skips = [tuple(self._skipped(at)) for at in range(len(linked.notes))]
        self._follows, self._leads_to, self._joins = cache(self._following), cache(self._leading), cache(self._joining)
        self._score = cache(ranker.score)

    def search(self, phrases: Iterable[Phrase]) -> list[Parse]:
        """The best parses, best first. A phrase is worth its own score, less that of skipping its tokens."""
        skips = list(map(self.ranker.score, self.skips))
        starting: dict[int, list[tuple[float, Phrase]]] = defaultdict(list)
        best = [0.0] * len(skips)
        for one in phrases:
            gain = self.ranker.score(one.features) - sum(skips[at] for at in one.tokens)
            starting[min(one.tokens)].append((gain, one))
            for at in one.tokens:
                best[at] = max(best[at], gain / len(one.tokens))
        parses = [Parse(sum(skips))]
        for at in sorted(starting):
            parses = self._grow(parses, nlargest(self.width, starting[at], key=itemgetter(0)), best, at)
        whole = (parse for parse in parses if not parse.phrases or parse.phrases[-1].part not in _CONNECTIVES)
        return sorted(whole, key=lambda parse: -parse.score)

    def _grow(
        self, parses: list[Parse], offered: list[tuple[float, Phrase]], best: list[float], at: int
    ) -> list[Parse]:
        """A parse that has spent the tokens ahead is charged for them, or it would crowd out those that have not."""

        def ahead(tokens: Positions) -> float:
            return sum(best[later] for later in tokens if later > at)

        @cache
        def admitted(state: State) -> list[tuple[float, float, float, Phrase]]:
            return [
                (gain, sum(map(self._score, self._step(state, one))), charge, one)
                for gain, charge, one in charged
                if state.admits(one)
            ]

        charged = [(gain, ahead(one.tokens), one) for gain, one in offered]
        grown: list[tuple[float, float, Parse, Phrase | None]] = []
        for parse in parses:
            spent = ahead(parse.covered)
            grown.append((parse.score - spent, parse.score, parse, None))
            for gain, step, charge, one in admitted(parse.state) if at not in parse.covered else ():
                if parse.covered.isdisjoint(one.tokens):
                    total = parse.score + gain + step
                    grown.append((total - spent - charge, total, parse, one))
        return [
            Parse(total, (*parse.phrases, one), parse.covered | one.tokens, parse.state.after(one)) if one else parse
            for _rank, total, parse, one in nlargest(self.width, grown, key=itemgetter(0))
        ]

    def features(self, parse: Parse) -> Iterator[str]:
        state = State()
        for one in parse.phrases:
            yield from one.features
            yield from (name for some in self._step(state, one) for name in some)
            state = state.after(one)
        for at, skip in enumerate(self.skips):
            yield from () if at in parse.covered else skip

    def _step(self, state: State, one: Phrase) -> tuple[tuple[str, ...], ...]:
        """The features of a phrase following others."""
        is_same_field = one.field is not None and one.field is state.field
        return (
            self._follows(state.last_sort, one),
            self._leads_to(state.first_entity, state.entity, is_same_field, one),
            self._joins(state.parts, one.kind, one.part),
        )

    def _following(self, last: str, one: Phrase) -> tuple[str, ...]:
        if not last:
            return f"first={one.kind}", f"first={one.sort}|opening={self.linked.opening}"
        return f"{last}>{one.sort}", f"{last}>{one.sort}|{self.linked.before(min(one.tokens))}", f"{last}>{one.kind}"

    def _leading(self, first: str, last: str, is_same_field: bool, one: Phrase) -> tuple[str, ...]:
        if not (one.entity and last):
            return ()
        shape = self.linked.graph.shape
        found = (
            f"{one.sort}|from the last entity={shape(last, one.entity)}",
            f"{one.sort}|from the first={shape(first, one.entity)}",
        )
        return (
            (*found, f"{one.kind}|same field")
            if is_same_field
            else (*found, f"{one.kind}|same entity={last == one.entity}")
        )

    def _joining(self, parts: frozenset[Part], kind: str, part: Part) -> tuple[str, ...]:
        return (*(f"{kind}|after a {earlier}" for earlier in sorted(parts)), f"{part}|after={','.join(sorted(parts))}")

    def _skipped(self, at: int) -> Iterator[str]:
        linked, tag = self.linked, self.linked.tags[at]
        if at not in linked.notes.words and tag not in ("update", "negation"):
            return
        yield f"skip={tag}"
        if at in linked.essential:
            yield "skip what must be explained"
        before, after = linked.before(at), linked.after(at + 1)
        if at in linked.content or tag in _TELLING:
            yield from (f"skip={tag}|before={before}", f"skip={tag}|after={after}")
        links = [link for link in (*linked.nouns, *linked.fields, *linked.values) if at in link.span.positions]
        if at in linked.content:
            yield from ("skip content", f"skip between {before} and {after}", f"skip content|opening={linked.opening}")
            yield f"skip content|length={min(len(linked.notes.words) // 4, 4)}"
            guesses = [link.evidence.partition(",")[0] for link in links if not link.is_sure]
            yield f"skip content|nearest={max(guesses, default='')}"
        for sort, is_whole in sorted({(link.sort, link.is_whole) for link in links if link.is_sure}):
            yield f"skip a linked {sort}|whole={is_whole}|cue={tag.islower()}"
