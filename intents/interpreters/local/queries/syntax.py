"""What a word's place in the sentence says about it, whatever it is linked to. Tags in capitals are content words."""

from collections.abc import Sequence

from intents.interpreters.local.annotations import Annotations, Positions, positions
from intents.language.cues import Cue
from intents.language.morphology import is_past
from realms.text.tokens import Span

Tags = Sequence[str]

TERSE = 9
"""In a longer sentence people add words that ask for nothing."""
_REMARK = 4
"""So few words, with no noun and no question word, may be no request at all."""
_DETERMINERS = frozenset({"determiner", "those", "this", "mine"})
PREPOSITIONS = ("in", "from", "by", "with", "on", "for", "to")


def essential(notes: Annotations, tags: Tags) -> Positions:
    """The words that no reading may pass over in silence: leaving one out would change the meaning."""
    numbers = (amount.span for amount in notes.amounts if not amount.is_spelled or len(amount.span.positions) > 1)
    denials = positions(*(cue for cue in notes.find(Cue.NEGATION) if not notes.has(cue.start, Cue.FILLER)))
    affixes = (cue for cue in notes.find(Cue.AFFIX) if not any(p.span.start == cue.end for p in notes.periods))
    said = notes.literals | positions(*numbers, *notes.quotes, *notes.find(Cue.OR, Cue.PASSWORD), *affixes)
    said |= {at for at in notes.words if tags[at] == "mine" and len(notes.cue_at[at].span.positions) == 1}
    said |= positions(*(cue for cue in notes.find(Cue.COUNT) if notes.has(cue.start, Cue.INTERROGATIVE)))
    said |= {cue.start for cue in notes.find(Cue.BUT) if _is_an_exception(notes, cue.start)}
    said |= positions(
        *notes.find(Cue.HEDGE), *(cue for cue in notes.find(Cue.EXCLUSIVE) if _excludes(notes, tags, cue))
    )
    said |= {at for at in notes.words if tags[at] == "portion"}
    if "extreme" in tags:  # "The second largest"
        said |= {at for at, number in notes.ordinals.items() if number > 1}
    if len(notes.words) <= _REMARK and tags[0].isupper() and "NOUN" not in tags:
        said |= {at for at in notes.words if tags[at].isupper()}
    if len(notes.words) <= TERSE:
        said |= {at for at in notes.words if _qualifies(notes, tags, at) or _is_particle(notes, tags, at)}
        said |= {at for at in notes.words if notes.is_capitalized(at) and not notes.has(at, Cue.SELF, Cue.HONORIFIC)}
        said |= {at for at in notes.words if _is_head(tags, at) or _opens(notes, tags, at)}
        said |= {at for at in notes.words if _trails(notes, tags, at)}
        said |= {at - 1 for at in said if _is_particle(notes, tags, at) and tags[at - 1] == "naming"}
    return frozenset(at for at in (said & notes.words) | denials if tags[at] != "reason")


def _excludes(notes: Annotations, tags: Tags, only: Span) -> bool:
    """Before a number, or outside a clause, "only" says nothing more."""
    is_in_clause = any(notes.has(only.start - back, Cue.RELATIVE) for back in (1, 2))
    is_counted = any(0 <= amount.span.start - only.end < 2 for amount in notes.amounts)
    return "NOUN" in tags[: only.start] and is_in_clause and not is_counted


def _is_head(tags: Tags, at: int) -> bool:
    """ "Folders with an old file" are no files, whatever they are."""
    is_first = tags[at] == "PLURAL" and not any(map(str.isupper, tags[:at]))
    return is_first and at + 1 < len(tags) and tags[at + 1] in ("with", "who", "which", "negation", "by")


def _trails(notes: Annotations, tags: Tags, at: int) -> bool:
    """A plural starts no compound, so a last word after it says which are meant: "files elsewhere"."""
    wording = notes.language.wording
    is_after_plural = at > 0 and tags[at - 1] == "NOUN" and notes.folded[at - 1].endswith(wording.plurals)
    return is_after_plural and at == max(notes.words) and tags[at] == "WORD"


def _opens(notes: Annotations, tags: Tags, at: int) -> bool:
    """ "Open" may be an adjective before a plural, and is surely a verb before "the"."""
    is_plural = at + 1 in notes.unknown and notes.folded[at + 1].endswith(notes.language.wording.plurals)
    return (is_plural or is_imperative(notes, tags, at)) and tags[at] == "display" and notes.has(at, Cue.STATE)


def _is_an_exception(notes: Annotations, at: int) -> bool:
    """ "Any size but large" """
    return notes.has(at - 1, Cue.ANY) or notes.has(at - 2, Cue.ANY)


def _qualifies(notes: Annotations, tags: Tags, at: int) -> bool:
    """Whether a word stands as a noun's adjective or predicate, or as the last preposition's object."""
    is_verb = tags[at] in ("link", "trade") and not notes.has(at, Cue.MADE)
    is_participle = is_verb and is_past(notes.folded[at], notes.language)
    if tags[at] in ("NOUN", "FIELD") or not (tags[at].isupper() or is_participle or tags[at] in ("age", "frequent")):
        return False
    step, is_last = -1 if notes.language.wording.head_first else 1, at == max(notes.words)
    is_phrasal = is_participle and notes.has(at + 1, Cue.PARTICLE) and not notes.has(at + 1, Cue.IN, Cue.ON)
    beside = at + step + is_phrasal
    while 0 <= beside < len(tags) and tags[beside] == "VALUE":
        beside += step
    is_beside = 0 <= beside < len(tags) and tags[beside] == "NOUN"
    if step < 0:
        is_adjective = is_beside and is_last
    else:
        earlier = {"NOUN", "who", "which", *(["VALUE"] if is_participle else [])}
        is_adjective = is_beside and earlier.isdisjoint(tags[:at])
    is_predicate = tags[at] == "WORD" and tags[at - 1] == "be" and notes.has(at - 2, Cue.RELATIVE)
    return is_adjective or (is_last and not is_participle and (is_predicate or tags[at - 1] in PREPOSITIONS))


def _is_particle(notes: Annotations, tags: Tags, at: int) -> bool:
    """ "Paid back" is not "paid", nor "off duty" "duty", nor "take red out" "red"."""
    if not (at and notes.has(at, Cue.PARTICLE)) or not ("NOUN" in tags[:at] or tags[at - 1] == "VALUE"):
        return False
    if at != max(notes.words):
        return tags[at + 1].isupper() and tags[at - 1] == "NOUN" and notes.has(at, Cue.NO)
    # A preposition may as well be stranded: "the team that Ann is in".
    return notes.has(at, Cue.NO) or not notes.has(at, Cue.IN, Cue.ON) or tags[at - 1] == "PAST"


def pending(notes: Annotations, tags: Tags, states: Positions) -> Positions:
    """The verbs of what is still to be done: "letters to sign", "letters that must be signed".

    `states` are the words that only share a root with a known value, as a verb does with its participle.
    """
    found = set()
    for cue in notes.find(Cue.PENDING):
        is_passive = notes.has(cue.end, Cue.BE) or (len(cue.positions) > 1 and notes.has(cue.end - 1, Cue.COPULA))
        at = cue.end + notes.has(cue.end, Cue.BE)
        earlier = [tag for tag in tags[: cue.start] if tag.isupper() or tag in ("update", "negation")]
        is_noun_modified = earlier[-1:] in (["NOUN"], ["GERUND"]) and "update" not in earlier
        if at < len(tags) and tags[at].isupper() and is_noun_modified and not notes.has(cue.start - 1, Cue.LINK):
            is_name = notes.is_capitalized(at) or tags[at] in ("NOUN", "NUMBER", "DATE")
            is_verb = is_passive or (
                (tags[at] != "VALUE" or at in states) and not is_past(notes.folded[at], notes.language)
            )
            is_verb = is_verb or notes.folded[at].endswith(notes.language.wording.gerunds)
            found |= {at} if is_verb and not is_name and len(notes.words) <= TERSE else set()
    return frozenset(found)


def without_reason(notes: Annotations, tags: Tags) -> list[str]:
    """Why something is to be done is no part of what is to be done."""
    is_command = "delete" in tags or "update" in tags
    starts = (cue.start for cue in notes.find(Cue.BECAUSE) if is_command and any(map(str.isupper, tags[: cue.start])))
    start = next(starts, len(tags))
    return [*tags[:start], *["reason"] * (len(tags) - start)]


def is_imperative(notes: Annotations, tags: Tags, at: int) -> bool:
    """Whether the opening word is a verb: before "the" or "these" it can be no adjective."""
    is_participle = is_past(notes.folded[at], notes.language) and not notes.has(at, Cue.DISPLAY)
    is_first = not any(map(str.isupper, tags[:at])) and not is_participle
    is_first = is_first and not (at and tags[at - 1] == "determiner")
    is_everyone = notes.has(at + 1, Cue.LIST) and "who" in tags[at + 2 : at + 3]
    return is_first and (is_everyone or not _DETERMINERS.isdisjoint(tags[at + 1 : at + 2]))
