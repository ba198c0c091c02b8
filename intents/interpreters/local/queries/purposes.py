"""What a query is for: a list, one record's page, an answer or a change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from intents.enums import Operator
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.commands import is_taken_for_value
from intents.interpreters.local.queries.follow_ups import is_about_others
from intents.interpreters.local.queries.graph import Route
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.logic import IllFormedError
from intents.interpreters.local.queries.phrases import Part, Phrase
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.morphology import Role
from intents.query.schema import Kind
from intents.query.tree import (
    Answer,
    Compare,
    Delete,
    Measure,
    Open,
    Page,
    Purpose,
    Query,
    RunAction,
    SetFields,
    conjuncts,
)
from realms.text.tokens import POSSESSIVE, Span

_ASKING = ("which", "who", "what", "count")
_FEW_WORDS = 4


def with_purpose(
    linked: Linked, phrases: Sequence[Phrase], query: Query, routes: Mapping[str, Route]
) -> tuple[Query, list[str]]:
    if _is_no_request(linked, phrases):
        raise IllFormedError
    purpose, verb = _said(phrases)
    head = next(
        (one for one in phrases if one.part is Part.SHOW and one.entity == query.subject and not one.field), None
    )
    is_singular = bool(head and head.kind == "records" and not linked.is_plural(head.span))
    is_singular = is_singular and not (head and linked.notes.has(head.span.end, Cue.LIST))
    is_named = any(_names_one(part) for part in conjuncts(query.where))
    is_shaped = bool(query.columns or query.groups)
    features = []
    if is_named and not query.groups and any(isinstance(column, Measure) for column in query.columns):
        raise IllFormedError  # One record has nothing to add up.
    if isinstance(purpose, SetFields | RunAction | Delete):
        assert verb
        _check_change(linked, phrases, query, purpose, verb)
        is_single = is_named or (
            is_singular
            and head is not None
            and linked.form(head.span.start) != "PAST"
            and head.span != verb
            and not linked.notes.find(Cue.EACH, Cue.LIST)
        )
    elif isinstance(purpose, Open) and (purpose.page is not Page.VIEW or not is_shaped):
        is_single = is_named or is_singular
        is_vague = not (is_named if purpose.page in (Page.HISTORY, Page.PASSWORD) else is_single)
        if query.groups or (purpose.page is not Page.VIEW and is_vague):
            raise IllFormedError
        if any(one.part is Part.SHOW and one.field and one.is_guess for one in phrases):
            raise IllFormedError  # A page shows no columns, so the guess would only hide its word.
        purpose = purpose if is_single else Open()
        query = replace(query, columns=())
    elif is_shaped or (query.limit and not _is_paged(linked, phrases)) or (linked.opening in _ASKING and not is_named):
        purpose, is_single = Answer(), is_named and not query.groups
    else:
        is_identified = any(_is_identified(one) for one in phrases if one.entity == query.subject)
        is_identified = is_identified and not any(linked.is_plural(one.span) for one in phrases if not one.field)
        is_single = is_named or is_identified or (is_singular and _is_definite(linked, phrases, head))
        purpose = Open(Page.VIEW if is_single else Page.LIST)
    is_brief = isinstance(purpose, Open) or len(linked.notes.words) <= _FEW_WORDS
    if is_brief and query.subject != getattr(linked.previous, "subject", None) and _is_unfounded(phrases, query):
        raise IllFormedError
    kind = purpose.page if isinstance(purpose, Open) else purpose.kind
    number = "none" if head is None else "one" if is_singular else "many"
    features += [f"purpose={kind}|opening={linked.opening}", f"purpose={kind}|named={is_named}|noun={number}"]
    features.append(f"purpose={kind}|conditions={min(len(conjuncts(query.where)), 3)}")
    return replace(query, purpose=purpose, is_single=is_single), features


def _said(phrases: Sequence[Phrase]) -> tuple[Purpose | None, Span | None]:
    verbs, settings = ([one for one in phrases if one.part is part] for part in (Part.VERB, Part.SET))
    if settings:
        fields = [one.meaning.field for one in settings]
        is_plain = all(one.meaning == Open(Page.CHANGE) for one in verbs)
        if not is_plain or len(set(fields)) < len(fields) or len({one.entity for one in settings}) > 1:
            raise IllFormedError
        return SetFields(tuple(one.meaning for one in settings)), settings[0].verb
    meanings = {one.meaning: one.span for one in verbs}
    if len(meanings) > 1:  # "Open the history", "change the password"
        meanings = {one: span for one, span in meanings.items() if one not in (Open(Page.VIEW), Open(Page.CHANGE))}
        if len(meanings) != 1:
            raise IllFormedError
    return next(iter(meanings.items()), (None, None))


def _is_no_request(linked: Linked, phrases: Sequence[Phrase]) -> bool:
    """A question word that nothing answers, a verb made a filter, or a column for an unknown or hidden noun."""
    notes = linked.notes
    only = phrases[0] if [one.kind for one in phrases] == ["column"] else None
    is_a_column = only is not None and (only.is_guess or bool(only.field and only.field.kind is Kind.RELATION))
    is_a_value = [one.part for one in phrases if one.kind != "restated"] == [Part.TOP] and bool(linked.fields)
    is_answered = any(one.part in (Part.SHOW, Part.GROUP) for one in phrases)
    is_introduced = any(notes.has(cue.start, Cue.DISPLAY) for cue in notes.find(Cue.WHO))  # "Who is Ann"
    return (
        (linked.opening == "who" and not (is_answered or is_introduced))
        or (is_a_value and linked.opening == "what" and not linked.previous)
        or any(is_taken_for_value(linked, one) for one in phrases)
        or (is_a_column and not (linked.previous or linked.records))
    )


def _is_unfounded(phrases: Sequence[Phrase], query: Query) -> bool:
    """Whether all that speaks for the subject is a faint guess. The word may be for something that she cannot see."""
    own = [one for one in phrases if one.entity == query.subject]
    borne_out = (one for one in own if not one.is_guess and (one.is_labelled or one.kind not in ("period", "amount")))
    return any(one.is_faint for one in own) and not any(borne_out)


def _names_one(part: object) -> bool:
    return isinstance(part, Compare) and not part.path and part.operator is Operator.EQUALS and len(part.values) == 1


def _is_identified(one: Phrase) -> bool:
    """ "The user with email …" is one record."""
    field, part = one.field, one.meaning
    if not (field and field.kind is Kind.TEXT and isinstance(part, Compare) and part.operator is Operator.EQUALS):
        return False
    return len(part.values) == 1 and (field.is_unique or Role.EMAIL in lexicon.roles(field))


def _is_paged(linked: Linked, phrases: Sequence[Phrase]) -> bool:
    """ "The first 50" asks for a list's first page."""
    firsts = (one for one in phrases if one.kind == "limit" and linked.notes.has(min(one.tokens), Cue.LEADING))
    return any(one.kind == "page size" for one in phrases) or any(one.meaning > 1 for one in firsts)


def _is_definite(linked: Linked, phrases: Sequence[Phrase], head: Phrase | None) -> bool:
    """One thing of somebody's: "Ann's account"."""
    is_owned = head is not None and linked.notes.folded[: head.span.start][-1:] == (POSSESSIVE,)
    return is_owned and any(head and one.kind == "row" and one.span.end == head.span.start - 1 for one in phrases)


def _is_new_state(linked: Linked, one: Phrase) -> bool:
    """Whether a filter was made of the B in "mark the A ones as B". In "marked as B" it is one."""
    at = min(one.tokens) - 1
    is_state = one.part is Part.WHERE and one.field is not None and one.field.kind in (Kind.CHOICE, Kind.BOOLEAN)
    return is_state and at > 0 and linked.notes.has(at, Cue.AS, Cue.TO) and linked.form(at - 1) != "PAST"


def _check_change(linked: Linked, phrases: Sequence[Phrase], query: Query, purpose: Purpose, verb: Span) -> None:
    notes = linked.notes
    if query.columns or query.groups or linked.schema.entities[query.subject].parent:
        raise IllFormedError
    is_all = any(linked.tags[at] in ("each", "determiner") and notes.has(at, Cue.LIST) for at in notes.words)
    has_noun = any(one.entity == query.subject and one.kind in ("records", "mention") for one in phrases)
    if not (
        query.where or query.limit or is_all or notes.find(Cue.THOSE) or (has_noun and isinstance(purpose, Delete))
    ):
        raise IllFormedError  # Every row is changed only by those who say so.
    if not isinstance(purpose, Delete) and any(_is_new_state(linked, one) for one in phrases):
        raise IllFormedError
    if not has_noun and is_about_others(linked, phrases) and isinstance(purpose, SetFields):
        raise IllFormedError
    if isinstance(purpose, Delete):
        if any(
            (one.part is Part.SHOW or one.kind == "row")
            and one.entity == query.subject
            and linked.after(one.span.end) == "from"
            and not linked.is_plural(one.span)
            for one in phrases
        ) and any(one.kind == "row" and one.entity != query.subject for one in phrases):
            raise IllFormedError  # "Remove the coach from the team" deletes no coach.
        # Only the verb's object goes. "Remove Ann from the team" keeps the team, and "remove Ann's badge" keeps Ann.
        own = [one for one in phrases if one.entity == query.subject and not one.field and one.part is not Part.VERB]
        own += [
            one for one in phrases if one.entity == query.subject and one.kind == "value" and linked.is_plural(one.span)
        ]
        start = min((one.span.start for one in own if one.span > verb), default=None)
        between = range(verb.end, start or 0)
        is_oblique = any(notes.has(at, *PREPOSITIONS) and notes.folded[at] != POSSESSIVE for at in between)
        is_owner = any(notes.folded[one.span.end : one.span.end + 1] == (POSSESSIVE,) for one in own)
        if (is_oblique and not notes.find(Cue.THOSE)) or is_owner or not (own or notes.find(Cue.THOSE)):
            raise IllFormedError
