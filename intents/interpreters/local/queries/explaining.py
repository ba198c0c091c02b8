"""Says what a phrase was read as, for the playground and `resolve_intent`. It names fields, and never a value."""

from intents.enums import Operator
from intents.interpreters.local.annotations import Annotations
from intents.interpreters.local.queries.phrases import Phrase
from intents.query import tree
from realms.text.tokens import Span


def explain(notes: Annotations, phrase: Phrase) -> tuple[str, str]:
    """Its words, and their use: ("over 300", "where app.file size greater")."""
    words = " ".join(notes.sentence.quote(run) for run in _runs(phrase))
    detail = _detail(phrase.meaning) or (phrase.field.name if phrase.field else "")
    return words, " ".join(filter(None, [phrase.part, phrase.entity.removesuffix(".list"), detail]))


def _runs(phrase: Phrase) -> list[Span]:
    tokens = sorted(phrase.tokens)
    starts = (at for at in tokens if at - 1 not in phrase.tokens)
    return list(map(Span, starts, (at + 1 for at in tokens if at + 1 not in phrase.tokens)))


def _detail(meaning: object) -> str:
    match meaning:
        case tuple():
            return ", ".join(filter(None, map(_detail, meaning)))
        case tree.And(parts) | tree.Or(parts):
            return f" {meaning.kind} ".join(map(_detail, parts))
        case tree.Not(part):
            return f"not {_detail(part)}"
        case tree.Compare(path, operator) | tree.CompareQuery(path, operator):
            words = [path or "record", "" if operator is Operator.EQUALS else operator.value]
        case tree.CompareFields(path, operator, other):
            words = [path, operator.value, other]
        case tree.Column(path, unit):
            words = [path, unit or ""]
        case tree.Measure(function, path, times):
            words = [function, path, times and f"times {times}"]
        case tree.Bound(measure, operator):
            words = [_detail(measure), operator.value]
        case tree.Sort(key, is_descending):
            words = [_detail(key), "descending" if is_descending else ""]
        case tree.Assignment(field, _values, mode):
            words = [field, "" if mode == "set" else mode]
        case tree.Open(page):
            words = [page]
        case tree.RunAction(name):
            words = [name]
        case _:
            words = [getattr(meaning, "kind", "")]
    return " ".join(filter(None, words))
