"""The features of a whole reading, from which the ranker says how likely its resolver is the one meant."""

from collections.abc import Collection, Mapping, Sequence
from math import log, sqrt

from intents.index.ranking import Rank
from intents.interpreters.local.annotations import positions
from intents.interpreters.local.arguments.additions import Noun, Source
from intents.interpreters.local.arguments.fillings import Filling
from intents.interpreters.local.arguments.links import Kind
from intents.interpreters.local.arguments.vocabulary import SEEING
from intents.interpreters.local.arguments.wording import between
from intents.language.cues import PREPOSITIONS, WRITES, Cue
from realms.text.tokens import words
from realms.text.translations import variants

Features = dict[str, float]

_TENTH = 0.1
_FEW = 3
"""Counts stop here, so that a long sentence is not judged by its length."""


def of_form(filling: Filling, named: Sequence[Noun]) -> Features:
    """An add form stands on its verb and its noun."""
    candidate, annotations, wording, noun = (
        filling.candidate,
        filling.annotations,
        filling.wording,
        filling.candidate.noun,
    )
    assert noun
    verb = noun.span if noun.source is Source.VERB else candidate.verbs[0]
    gap, before = (
        between(verb, noun.span) & annotations.words,
        positions(noun.span._replace(start=0, end=noun.span.start)),
    )
    others = positions(*(other.span for other in named if other.source is Source.NOUN)) & wording.content
    others -= positions(noun.span, verb) | filling.said
    is_of_field = any(at - 1 in gap & candidate.label_words and annotations.has(at, *PREPOSITIONS) for at in gap)
    is_oblique = is_of_field or bool(wording.introducer(noun.span) & PREPOSITIONS and gap & wording.content)
    is_adjective = verb.end == noun.span.start and noun.is_plural
    facts = {
        "any": 1,
        f"by its {noun.source}": 1,
        "likeness of the synonym": noun.likeness / _TENTH,
        "misspelt noun": noun.is_misspelt,
        "plural": noun.is_plural,
        "plural, straight after the verb": is_adjective,
        "plural, counted": noun.is_plural and any(a.span.end == noun.span.start for a in annotations.amounts),
        "article": any(annotations.has(at, Cue.DETERMINER) for at in (*gap, verb.end - 1)),
        "verb after the noun": verb > noun.span,
        "verb after another word": verb.start > wording.opening,
        "verb that also changes": annotations.has(verb.start, Cue.UPDATE),
        "noun after a preposition": is_oblique,
        "noun after to": any(annotations.has(at, Cue.TO) for at in gap - {verb.end}),
        "noun in a possessive": annotations.has(noun.span.end, Cue.OF) and noun.span.end not in annotations.words,
        "noun taken as a value": bool(candidate.noun_words & filling.said),
        "choice not taken": noun.source is Source.VALUE and not positions(noun.span) <= filling.said,
        "another noun before": bool(others & before),
        "another noun next": noun.span.end in others,
        "another noun later": bool(others - before),
        "unexplained before the noun": min(len(filling.unexplained & before), _FEW),
        "unexplained": min(len(filling.unexplained), _FEW),
        "complete": filling.is_complete,
        "values": min(sum(link.kind is not Kind.TEXT for link in filling.links), _FEW),
        "by its verb, with no row": noun.source is Source.VERB and not filling.has_rows,
        "another command": any(annotations.has(at, *WRITES) for at in filling.unexplained),
        "asks to see": any(annotations.has(at, *SEEING) for at in before - positions(verb)),
        "question": wording.is_question,
        "a comparison": any(
            link.operator not in candidate.program.slots[link.slot].parameter.operators for link in filling.links
        ),
    }
    return _named("form", facts)


def of_likeness(rank: Rank, ranks: Collection[Rank], phrases: int) -> Features:
    """What the index says."""
    fit, best = max(rank.fit, 0), max(ranks, key=lambda other: other.fit, default=rank)
    nearest = max((other.similarity for other in ranks), default=0)
    facts = {
        "any": 1,
        "fit": rank.fit,
        "root of the fit": sqrt(fit),
        # The regression is timid about a resolver that has few phrases.
        "fit, by phrase": rank.fit / phrases,
        "root of the fit, by phrase": sqrt(fit) / phrases,
        "few phrases": 1 / phrases,
        "behind the best": best.fit - rank.fit,
        "share of the best": log((fit + 0.02) / (max(best.fit, 0) + 0.02)),
        "similarity": rank.similarity,
        "less similar than the nearest": nearest - rank.similarity,
        "similarity, by phrase": rank.similarity / phrases,
    }
    return _named("index", facts)


def of_request(filling: Filling) -> Features:
    """What the words say of a resolver that is known by its phrases."""
    candidate, content = filling.candidate, filling.wording.content
    size, title = max(len(content), 1), _share_of_title(filling)
    texts = frozenset().union(*(link.said for link in filling.links if link.kind is Kind.TEXT))
    explained = 1 - len(filling.unexplained | texts & content - candidate.own_words) / size
    asks_to_see, few = bool(filling.annotations.find(*SEEING)), 1 / len(candidate.resolver.phrases)
    facts: dict[str, float] = {
        "title": title,
        "title, by phrase": title * few,
        "explained": explained,
        "explained, by phrase": explained * few,
        "title, explained": title * explained,
        "shows": candidate.topic.shows,
        "shows, and is asked to": candidate.topic.shows and asks_to_see,
    }
    for link in filling.links:
        share = len(link.said & content - candidate.title_words) / size
        for name, value in ((f"share of {link.kind}", share), (f"any {link.kind}", 1 / _FEW)):
            facts[name] = facts.get(name, 0) + value
    features = _named("words", facts)
    if not candidate.program.opens_page:
        is_asked = filling.wording.is_question and not candidate.topic.takes_questions
        features |= _named(
            "function",
            {"any": 1, "asked as a question": is_asked, "supposed": bool(filling.annotations.find(Cue.SUPPOSE))},
        )
    if any(slot.holds_keys for slot in candidate.slots):
        features |= _named("records", _of_records(filling, title))
    return features


def _of_records(filling: Filling, title: float) -> dict[str, float]:
    """Names drown a short sentence's meaning for the index, so here the verb and the values count for more."""
    candidate, annotations, wording, opening = (
        filling.candidate,
        filling.annotations,
        filling.wording,
        filling.wording.opening,
    )
    labels = [label.span for slot in candidate.slots if slot.holds_keys for label in candidate.labels(slot)]
    # The verb may share its root with a parameter: "assign", "assignee".
    labels = [
        span for span in labels if span.start > opening or candidate.roots[span.start] not in candidate.topic.openings
    ]
    leading = [at for at in annotations.words - positions(*labels) if at <= opening]
    choices = [link for link in filling.links if link.kind is Kind.CHOICE]
    has_record = filling.has_rows or bool(filling.unsaid)
    is_own_verb = any(candidate.roots[at] in candidate.topic.openings for at in leading if at in candidate.own_words)
    is_told = any(
        annotations.has(at, Cue.BE) and annotations.has(at, Cue.INTERROGATIVE)
        for at in annotations.words - filling.said
    )
    own = {at for at in candidate.own_words - positions(*labels) if candidate.roots[at] in candidate.topic.phrases}
    unnamed = filling.unexplained - {at for at in filling.unexplained if annotations.is_capitalized(at)}
    return {
        "any": 1,
        "a record": has_record,
        "complete": filling.is_complete,
        "complete, with a record": filling.is_complete and has_record,
        "title": title,
        "any of the title": title > 0,
        "title, complete": title * filling.is_complete,
        "own words": min(len(own), _FEW),
        "no own word": not own and not is_own_verb and not choices,
        "a verb that is not its own": any(
            annotations.has(at, Cue.LINK) for at in annotations.words - candidate.own_words - filling.said
        ),
        "question": wording.is_question,
        "question like its own": wording.is_question
        and candidate.roots[min(annotations.words)] in candidate.topic.openings,
        "question, complete": wording.is_question and filling.is_complete,
        "question mark": "?" in annotations.folded and not is_own_verb,
        "own verb": is_own_verb,
        "another verb for the same": any(at in candidate.own_words - own for at in leading),
        "own verb, with a record": is_own_verb and has_record,
        "verb that names a choice": any(opening in link.said and "inflected" in link.features for link in choices),
        "opens with a value": not is_own_verb and any(opening in link.said for link in filling.links),
        "opens with a participle": opening in annotations.words and wording.is_participle(opening),
        "another verb": opening in unnamed,
        "another command": opening in unnamed and annotations.has(opening, *WRITES),
        "verb of change": any(annotations.has(at, Cue.UPDATE) for at in leading) and bool(choices),
        "asks to see": any(annotations.has(at, *SEEING) for at in leading) and not is_own_verb,
        "plural": any(wording.is_plural(label.end - 1) for label in labels) and not filling.has_rows,
        "statement": is_told and not is_own_verb and not candidate.topic.takes_questions,
        "unexplained": min(len(unnamed), _FEW),
        "a name for what is missing": unnamed != filling.unexplained and not filling.has_rows,
        "a name too many": unnamed != filling.unexplained and filling.has_rows,
        "all given": bool(filling.links) and not filling.missing and not filling.unexplained,
        "missing": min(len(filling.missing) - len(filling.unsaid), _FEW),
        "dictated": any(
            "text: dictated" in link.features or "text: in quotes" in link.features for link in filling.links
        ),
    }


def _share_of_title(filling: Filling) -> float:
    """How much of the title was said, less its records' noun, which every page about them shares."""
    candidate, vocabulary = filling.candidate, filling.candidate.vocabulary
    dictated = frozenset().union(*(link.said for link in filling.links if "text: dictated" in link.features))
    said = {root for at, root in candidate.roots.items() if at not in dictated}
    names = (name for slot in candidate.slots if slot.holds_keys for name in vocabulary.names(slot.parameter))
    titled = {text for title in variants(candidate.resolver.title) for text in words(title)}
    nouns = vocabulary.roots(*(text for name in names for text in words(name) if text in titled))
    titles = (title - nouns for title in candidate.topic.titles)
    return max((len(title & said) / len(title) for title in titles if title), default=0)


def _named(group: str, facts: Mapping[str, float]) -> Features:
    return {f"{group}: {name}": float(value) for name, value in facts.items() if value}
