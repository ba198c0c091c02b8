"""The words that a parse leaves unexplained, and the phrases that hang on them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from intents.enums import Operator
from intents.interpreters.local.annotations import Positions, positions, word
from intents.interpreters.local.queries.beam import Parse
from intents.interpreters.local.queries.commands import is_commanded
from intents.interpreters.local.queries.follow_ups import REFINES
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.linking import spanned
from intents.interpreters.local.queries.phrases import Part, Phrase
from intents.interpreters.local.queries.syntax import TERSE
from intents.language.cues import Cue
from intents.query.schema import Kind
from intents.query.tree import Compare, Condition, Delete, RunAction, leaves
from realms.text.tokens import Span

if TYPE_CHECKING:
    from intents.interpreters.local.queries import Candidate

_TELLING = frozenset(
    [
        "extreme",
        "count",
        "average",
        "sum",
        "money",
        "owing",
        "trade",
        "more",
        "less",
        "sort",
        "insert",
        "mine",
        "containing",
        "upcoming",
        "past",
        "frequent",
        "display",
        "link",
        "empty",
        "age",
        "particle",
        "per_page",
    ]
)
"""The tags of cue words that may ask for something."""
_ALTERING = (Cue.PARTICLE, Cue.PENDING, Cue.HEDGE)


def command(linked: Linked, parse: Parse) -> Span | None:
    """The verb that the sentence opens with, if it asks to write and the parse does not."""
    notes, first = linked.notes, min(linked.content, default=len(linked.notes))
    if any(one.part in (Part.SET, Part.VERB, Part.DROP) and one.kind != "open view" for one in parse.phrases):
        return None
    idle = (Cue.LINK, Cue.SHOW, *([Cue.ALSO] if linked.previous else []))
    for cue in notes.find(Cue.UPDATE, Cue.DELETE, Cue.INSERT):
        is_adjective = notes.has(cue.start, Cue.RECENT) and cue.end < len(notes) and linked.is_plural(word(cue.end))
        is_idle = notes.has(cue.start, *idle) or (
            notes.has(cue.start, Cue.FILLER) and not notes.has(cue.end, Cue.DETERMINER)
        )
        if (
            cue.start <= first
            and cue.start not in parse.covered
            and not (is_adjective or is_idle)
            and is_commanded(linked, cue)
        ):
            return cue
    return None


def never_ignorable(linked: Linked, parse: Parse) -> Positions:
    """What must be reported, however sure the ranker is: leaving it out would change the meaning."""
    notes = linked.notes
    asking = linked.essential | positions(*filter(None, [command(linked, parse)]))
    asking |= {at for one in parse.phrases for at in _labels_of(linked, one)} | _unused_names(linked, parse)
    parts = {one.part for one in parse.phrases}
    if Part.TOP in parts and Part.GROUP not in parts:
        asking |= positions(*notes.find(Cue.EACH))  # The first of each is not the first of all.
    left = ((asking & notes.words) | linked.essential) - parse.covered
    writes = (one for one in parse.phrases if one.part is Part.SET or isinstance(one.meaning, Delete | RunAction))
    return left | _in_doubt(linked, parse, write) if (write := next(writes, None)) else left


def _in_doubt(linked: Linked, parse: Parse, write: Phrase) -> Positions:
    """Every word of a command's own clause counts, and no weak reading of one may choose its rows."""
    notes, start = linked.notes, (write.verb or write.span).start
    ends = (at for at in range(start, len(notes)) if notes.has(at, Cue.BECAUSE) or _ends(linked, at, parse))
    clause = linked.content.intersection(range(start + 1, next(ends, None) or len(notes)))
    weak = (one.span for one in parse.phrases if one.part is Part.WHERE and (one.is_faint or _is_remote(linked, one)))
    return ((clause | positions(*notes.find(Cue.PORTION))) - parse.covered) | positions(*weak)


def _is_remote(linked: Linked, one: Phrase) -> bool:
    """ "Stale folders" are not those with a file that is tagged "stale"."""
    is_a_word = linked.form(one.span.start) != "NAME"
    return is_a_word and linked.is_far_fetched(one.span, one.entity) and not linked.is_meant(one.entity)


def _unused_names(linked: Linked, parse: Parse) -> set[int]:
    """The words that plainly name an entity or a field which the parse makes no use of."""
    used = {(one.entity, field) for one in parse.phrases for field in (None, one.field)}
    used |= {(one.field.target, None) for one in parse.phrases if one.field}
    names = [link for link in (*linked.nouns, *linked.fields) if link.is_plain]
    unused = spanned(link for link in names if link.is_whole) - spanned(n for n in names if (n.entity, n.field) in used)
    return {at for at in unused if linked.tags[at] in ("NOUN", "FIELD")}


def _labels_of(linked: Linked, one: Phrase) -> Iterator[int]:
    """The words that stand where a bare value's label would. "Refunded in May" is not about any other date."""
    is_date = one.kind == "period" and one.field is not None and one.field.kind is not Kind.NUMBER
    is_number = one.kind in ("amount", "age", "bound on rows")
    before = max((at for at in linked.content if at < one.span.start), default=None)
    if before is not None and one.span.start - before <= 2:
        tag = linked.tags[before]
        if (is_date and tag in ("PAST", "GERUND", "WORD")) or (is_number and tag in ("WORD", "PLURAL", "FIELD")):
            yield before
    if one.part is Part.WHERE and one.field and one.field.kind is Kind.CHOICE and _compares(linked, one.span.start - 1):
        yield one.span.start - 1
    if is_number and one.span.end in linked.content and linked.tags[one.span.end] in ("WORD", "PLURAL"):
        yield one.span.end


def _compares(linked: Linked, at: int) -> bool:
    """Choices have no order, so "above medium" is not "medium"."""
    return linked.notes.has(at, Cue.MORE, Cue.LESS) and not linked.notes.has(at, Cue.ON)


def _ends(linked: Linked, at: int, parse: Parse) -> bool:
    return (linked.notes.is_stop(at) or linked.notes.folded[at] in ",-") and at > max(parse.covered)


def doubtful(linked: Linked, parse: Parse) -> Positions:
    """What is reported unless the ranker is sure that it asks for nothing."""
    skipped = linked.notes.words - parse.covered - positions(*(one.verb for one in parse.phrases if one.verb))
    unknown = frozenset(at for at in skipped if at in linked.content)
    return unknown or frozenset(at for at in skipped if linked.tags[at] in _TELLING)


def guesses_a_label(linked: Linked, parse: Parse) -> bool:
    """Whether a number goes to a column on a faint guess. In a terse sentence that is reported, however likely."""
    numbers = (one for one in parse.phrases if one.kind in ("labelled amount", "bound on a count"))
    has_unit = any(amount.dimension for amount in linked.notes.amounts)  # It bears the guess out.
    return len(linked.notes.words) <= TERSE and not has_unit and any(one.is_faint for one in numbers)


def suspects(linked: Linked, parse: Parse, left: Positions) -> set[Phrase]:
    """The conditions that an unexplained word may belong to: as their label, their negation or their "or"."""
    found = set()
    for one in (one for one in parse.phrases if one.part in (Part.WHERE, Part.BOUND)):
        for at in left:
            is_beside = linked.content.isdisjoint(set(linked.between(word(at), one.span)) - one.tokens - left)
            is_logic = linked.notes.has(at, Cue.OR) or (linked.notes.has(at, Cue.NEGATION) and at < one.span.start)
            is_bare = not one.is_labelled and (
                one.kind == "period" or linked.tags[one.span.start] in ("NUMBER", "DATE")
            )
            alters = linked.tags[at] not in ("NOUN", "VALUE") and linked.notes.has(at, *_ALTERING)
            if is_beside and (is_logic or alters or is_bare or _compares(linked, at)):
                found.add(one)
    return found


def is_broken(condition: Condition) -> bool:
    """Whether a number or a date in it could not be read."""
    valueless = (Operator.EMPTY, Operator.NOT_EMPTY)
    return any(
        isinstance(leaf, Compare) and not leaf.values and leaf.operator not in valueless for leaf in leaves(condition)
    )


def is_anchored(linked: Linked, candidate: "Candidate") -> bool:
    """Whether the subject was called by its own noun or by a kind of it, or is that of the list that she is on."""
    nouns = (noun for noun in linked.nouns if noun.entity == candidate.query.subject and noun.is_sure and noun.is_whole)
    plurals = (one for one in candidate.parse.phrases if one.kind == "value" and linked.is_plural(one.span))
    is_kind = any(one.entity == candidate.query.subject and not one.is_guess for one in plurals)
    return any(nouns) or is_kind or (REFINES in candidate.features and bool(candidate.parse.phrases))


def runs(linked: Linked, left: Positions) -> Iterator[Span]:
    """The stretches of these words that no other word that matters interrupts, with whole amounts and orders."""
    notes = linked.notes
    left |= positions(*(amount.span for amount in notes.amounts if not left.isdisjoint(amount.span.positions)))
    left |= positions(
        *filter(None, (linked.cue_near(word(at), [Cue.SORT], side="<", reach=1) for at in left & linked.content))
    )
    run: Span | None = None
    for at in sorted(left):
        if run and not linked.content.isdisjoint(linked.between(run, word(at))):
            yield run
            run = None
        run = run.join(word(at)) if run else word(at)
    if run:
        yield run
