"""Phrases that say what to do with the records: open one of their pages, run an action, or delete them."""

from collections.abc import Iterable, Iterator

from intents.interpreters.local.annotations import word
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.names import telling_words
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue, single_words
from intents.language.morphology import is_past, rooter
from intents.query.tree import Compare, Delete, Open, Page, Query, RunAction, join, leaves
from realms.text.tokens import Span

_PAGES = {Cue.DISPLAY: Page.VIEW, Cue.UPDATE: Page.CHANGE, Cue.HISTORY: Page.HISTORY, Cue.PASSWORD: Page.PASSWORD}
_BY_ROOT = ("value:INFLECTED", "field:INFLECTED", "field:DERIVED")
_OPENERS = frozenset({"start", "stop", "sign", "and", "filler", "auxiliary", "to", "refine"})


def is_asked(linked: Linked) -> bool:
    is_question = linked.opening in ("what", "which", "who", "when", "how", "count", "how_much", "be", "with", "where")
    return is_question or bool(linked.notes.find(Cue.SUPPOSE))


def is_commanded(linked: Linked, span: Span) -> bool:
    """Whether a verb opens a clause, in a sentence that neither asks about a change nor forbids it."""
    notes = linked.notes
    is_denied = any(
        cue < span and linked.content.isdisjoint(linked.between(cue, span)) for cue in notes.find(Cue.PROHIBITION)
    )
    is_opening = linked.before(span.start) in _OPENERS or (
        linked.tags[span.start] == "update" and span.start not in notes.words
    )
    is_told = is_past(notes.folded[span.start], notes.language) or linked.is_plural(span)
    return is_opening and not (is_asked(linked) or is_denied or is_told)


def is_taken_for_value(linked: Linked, one: Phrase) -> bool:
    """Whether a filter is made of the verb in "close these", which does not ask for the closed ones."""
    notes, span = linked.notes, one.span
    if one.part is not Part.WHERE or len(one.tokens) > 1 or not is_commanded(linked, span):
        return False
    is_root = any(feature.startswith(_BY_ROOT) for feature in one.features)
    has_object = notes.has(span.end, Cue.THOSE, Cue.THIS, Cue.PERSONAL, Cue.DETERMINER)
    has_object = has_object or (linked.after(span.end) == "NOUN" and linked.after(span.end + 1) in ("NUMBER", "VALUE"))
    has_object = has_object or any(link.span.start == span.end and link.field is None for link in linked.values)
    return (is_root and has_object) or (notes.has(span.start, Cue.DISPLAY) and notes.has(span.end, Cue.DETERMINER))


def changes_those(linked: Linked, phrases: Iterable[Phrase]) -> bool:
    """Whether a command points at the rows that the user has before her."""
    writes = (one.part is Part.SET or isinstance(one.meaning, Delete | RunAction) for one in phrases)
    return bool(linked.notes.find(Cue.THOSE, Cue.SELECTED)) and any(writes)


def verbs(linked: Linked) -> Iterator[Phrase]:
    notes = linked.notes
    for kind, page in _PAGES.items():
        for cue in notes.find(kind):
            is_a_state = notes.has(cue.start, Cue.STATE) and linked.before(cue.start) not in _OPENERS
            if page is Page.VIEW and notes.is_capitalized(cue.start):
                continue
            if is_commanded(linked, cue) if page is Page.CHANGE else not is_a_state:
                yield phrase(linked, Part.VERB, f"open {page}", cue, Open(page), f"first={linked.before(cue.start)}")
    for cue in notes.find(Cue.DELETE):
        is_last = cue.end > max(notes.words) and linked.before(cue.start) in ("NUMBER", "VALUE")
        if is_commanded(linked, cue) or (is_last and not (is_asked(linked) or notes.find(Cue.PROHIBITION))):
            yield phrase(linked, Part.VERB, "delete", cue, Delete())
    yield from _actions(linked)
    if linked.previous:
        yield from _drops(linked, linked.previous)


def _drops(linked: Linked, previous: Query) -> Iterator[Phrase]:
    """Words that take a condition off the last query."""
    notes = linked.notes
    for every in notes.find(Cue.FILTER) if not linked.content else ():
        if cue := linked.cue_near(every, [Cue.DELETE, Cue.CLEAR, Cue.NEGATION], side="<"):
            yield phrase(linked, Part.DROP, "drop", every, None, "said=True", cues=(cue,))
    for link in (*linked.fields, *linked.nouns):
        cue = next((one for one in notes.find(Cue.DELETE, Cue.CLEAR, Cue.NEGATION) if linked.gap(one, link.span)), None)
        said = linked.cue_near(link.span, [Cue.FILTER], reach=2)
        paths = (leaf.path for leaf in leaves(previous.where) if isinstance(leaf, Compare))
        cue = None if cue and notes.has(cue.end, Cue.THOSE) else cue  # "Take these off hold" changes them.
        cue = cue or linked.cue_near(link.span, [Cue.ANY], side="<", reach=0)
        for path in dict.fromkeys(path for path in paths if cue and _ends_in(linked, previous.subject, path, link)):
            yield phrase(linked, Part.DROP, "drop", link, path, f"said={bool(said)}", cues=(cue, said))


def _ends_in(linked: Linked, subject: str, path: str, link: Link) -> bool:
    return any(join(route.path, link.name) == path for route in linked.graph.routes(subject, link.entity))


def _actions(linked: Linked) -> Iterator[Phrase]:
    """An action is asked for by the words of its description, less those that every action has."""
    notes, root = linked.notes, rooter(linked.notes.language)
    said = {at: root(notes.folded[at]) for at in notes.sentence.word_positions}
    verbs = [
        at
        for at in said
        if is_commanded(linked, word(at)) and linked.tags[at] not in ("auxiliary", "show", "determiner")
    ]
    for entity in (entity for entity, depth in linked.graph.depths.items() if depth == 0 and verbs):
        common = set(map(root, lexicon.noun_words(linked.schema.entities[entity])))
        for name, descriptions in linked.schema.actions(entity).items():
            for description in descriptions:
                idle = single_words(notes.language)
                own = [
                    root(text)
                    for text in telling_words(description)
                    if not idle.get(text, set()) & {Cue.SELECTED, Cue.AS}
                ]
                own = [one for one in own if one not in common]
                found = {one: at for at, one in reversed(said.items()) if one in own and at >= verbs[0]}
                telling = [at for at in found.values() if not notes.has(at, Cue.UPDATE)]
                has_verb = bool(own) and own[0] in found and found[own[0]] in verbs
                writing = next((at for at in verbs if notes.has(at, Cue.UPDATE, Cue.CLEAR, Cue.DELETE)), None)
                if telling and (has_verb or writing is not None):
                    features = (
                        f"missing={min(len(set(own) - found.keys()), 2)}|verb={has_verb}",
                        f"found={min(len(found), 3)}",
                    )
                    head = word(found[own[0]] if has_verb else writing or 0)
                    cues = tuple(map(word, found.values()))
                    yield phrase(
                        linked, Part.VERB, "action", head, RunAction(name), *features, entity=entity, cues=cues
                    )
