"""The one place where evidence becomes a score, and scores a verdict.

A reading that explains every word scores about 0.9. The other terms are sized against a profile's margin, so that each
of them alone can settle a choice, or leave it to her.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from intents.interpreters.rules.claims import Kind
from intents.interpreters.rules.marks import Marks
from intents.interpreters.rules.parses import Parse
from intents.language.cues import Cue
from intents.metadata.specs import ProfileSpec
from intents.pipeline.readings import Reading, Verdict
from realms.text.tokens import words
from realms.text.translations import variants
from security.specs import ActivityType

MOST_RIVALS = 4
_RULED_OUT = -1.0
_EXACT = 0.7


def weigh(parse: Parse, leftover: int) -> dict[str, float]:
    """The terms of a reading's score."""
    operation = parse.candidate.operation
    if operation is None:
        return _of_description(parse, leftover)
    is_named, opens_with_update = parse.is_named, parse.marks.has(0, Cue.UPDATE) and not parse.claimed & 1
    terms = {
        "explained": 0.9 * _explained(parse, leftover),
        "leftover": (-0.1 if is_named else -0.3) * bool(leftover),
        "no noun": 0 if is_named else -0.1 if parse.is_labelled else -0.2,
        "slight": -0.4 * (not is_named and parse.is_slight),
        "unfounded": _RULED_OUT * parse.is_unfounded,
        "other noun": -0.12 * (parse.is_aside or parse.is_doubtful) - 0.15 * parse.is_shadowed,
        "operation": _OPERATIONS[operation](parse),
        # A request to write is not answered by showing something. A verb that may also be idle counts less.
        "command": _RULED_OUT if parse.ignores_command(leftover) else -0.25 * opens_with_update,
    }
    return {name: value for name, value in terms.items() if value}


def compare(readings: Iterable[Reading], marks: Marks) -> list[Reading]:
    """Best first. Likeness alone does not beat a page of records that accounts for every word."""
    readings, said = list(readings), set(marks.sentence.folded)
    exact = max((r.score for r in readings if r.resolver.nouns and r.is_complete), default=0)

    def held_back(reading: Reading) -> Reading:
        is_titled = reading.is_complete and any(set(words(text)) <= said for text in variants(reading.resolver.title))
        if exact < _EXACT or reading.resolver.nouns or is_titled or "complete" in reading.evidence:
            return reading
        excess = max(reading.score - exact + 0.15, 0)
        return replace(reading, score=reading.score - excess, evidence={**reading.evidence, "outread": -excess})

    return sorted(map(held_back, readings), key=lambda reading: -reading.score)


def judge(readings: Sequence[Reading], profile: ProfileSpec) -> tuple[Verdict, int]:
    """The verdict on readings that are sorted best first, and how many of them she should choose among."""
    if not readings or readings[0].score < profile.match_threshold:
        return Verdict.NOTHING, 0
    best = readings[0].score
    rivals = sum(best - reading.score < profile.margin for reading in readings[:MOST_RIVALS])
    is_sure = rivals == 1 and best >= profile.sure_threshold
    return Verdict.SURE if is_sure else Verdict.UNSURE, rivals


def _explained(parse: Parse, leftover: int) -> float:
    sizes = [(claim.quality, (claim.mask & parse.marks.content).bit_count() or 0.5) for claim in parse.claims]
    total = sum(size for _quality, size in sizes) + (leftover & ~parse.marks.sure_values).bit_count()
    total += bool(leftover & parse.marks.sure_values)
    return sum(quality * size for quality, size in sizes) / total if total else 0


def _list(parse: Parse) -> float:
    is_asked = any(parse.marks.has(verb.start, Cue.LIST) for verb in parse.verbs) or parse.marks.find(Cue.SEARCH)
    if is_asked or parse.is_plural or parse.has_topic:
        return 0.05
    if parse.verbs and parse.is_plural is False and parse.values:
        return -0.15
    return -0.05 if parse.is_named else -0.1


def _display(parse: Parse) -> float:
    marks = parse.marks
    if parse.is_located_by_name and not parse.is_plural and not marks.find(Cue.LIST):
        return 0.15
    if parse.is_plural or (parse.is_located and not parse.is_named) or (marks.find(Cue.LIST) and not parse.record):
        return -0.25
    if parse.record:
        return -0.5 if parse.is_referred_to and parse.is_located else 0.08
    if parse.is_followed_by_name:
        return 0.08
    is_extreme = any(cued.superlative for cued in marks.cues) and not marks.find(Cue.LEADING, Cue.SORT)
    return (
        0.05
        if parse.is_located and (parse.verbs or parse.is_possessed or (is_extreme and parse.is_plural is False))
        else -0.2
    )


def _insert(parse: Parse) -> float:
    if not parse.is_commanded or parse.is_goal:
        return _RULED_OUT
    if not parse.is_named:
        return -0.3
    return -0.07 if parse.is_plural else 0.05


def _change(parse: Parse) -> float:
    is_added_to = any(slot.parameter.is_collection for slot in parse.defaults)
    if not parse.is_commanded or (parse.is_only_adding and not is_added_to):
        return _RULED_OUT
    if not parse.record:
        return -0.1 * bool(parse.defaults) if parse.is_named else -0.55
    return -0.1 if (parse.is_located and not parse.is_named) or parse.is_unfinished else 0.08


_OPERATIONS = {
    ActivityType.LIST: _list,
    ActivityType.DISPLAY: _display,
    ActivityType.INSERT: _insert,
    ActivityType.UPDATE: _change,
    ActivityType.DELETE: _change,
}


def _of_description(parse: Parse, leftover: int) -> dict[str, float]:
    """The index leads. Values that the resolver knows, and its title, add to it."""
    candidate, content = parse.candidate, parse.marks.content
    values = (claim for claim in parse.of_kind(Kind.VALUE, Kind.REFERENCE) if not claim.problem)
    known = sum(claim.quality * (claim.mask & content).bit_count() for claim in values) / max(content.bit_count(), 1)
    rank, title, explained = candidate.rank, candidate.share_of_title, _explained(parse, leftover)
    terms = {
        # The regression is timid about a resolver that has few phrases.
        "rank": rank.fit * (1 + 1.5 / len(candidate.resolver.phrases)),
        "similarity": 0.5 * (rank.similarity - 0.5),
        "values": 0.6 * known * min(rank.similarity / 0.2, 1),
        "title": 0.15 * title * explained,
    }
    if parse.has_rows and parse.ignores_command(leftover):
        terms["command"] = _RULED_OUT
    if parse.has_rows and not leftover and (title or (parse.has_topic and rank.fit > 0.2)):
        # Names drown a short sentence's meaning, so a reading that leaves nothing over can stand without the index.
        terms["complete"] = max(0.55 + 0.2 * explained + 0.35 * title - sum(terms.values()), 0.1)
    return terms
