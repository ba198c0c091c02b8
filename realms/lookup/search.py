"""Finds the rows that a sentence names, among those that the caller may use."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TypeVar

from realms.lookup import candidates
from realms.lookup.candidates import Wanted
from realms.lookup.checks import Keyed, shown_rows
from realms.lookup.tables import Table
from realms.mappers import Match
from realms.text.names import SHORTEST_TYPO, Hit, NameIndex
from realms.text.tokens import Sentence, Span, fold
from security.errors import contained

MOST_WORDS = 10
"""How many words of a sentence are looked for."""
MOST_MAPPER_CALLS = 10
MOST_LABELS = 1000
"""How many of a widget's own labels are searched. No query can find them, so each is worked out."""
_LONGEST_PHRASE = 6
_LONGEST_KEY = 18

T = TypeVar("T")
Found = dict[Table, list[Hit[Match]]]
Named = tuple[tuple[str, ...], Match]


def find_rows(
    tables: Sequence[Table],
    sentence: Sentence,
    *,
    weak: Collection[int] = (),
    known: Collection[int] = (),
    aliases: Sequence[tuple[Span, Sequence[str]]] = (),
) -> Found:
    """For each table, the spans that name its rows.

    A `weak` word is common in the language, so it counts only within a name or as a whole one. A `known` word has
    another meaning here, so it is no typo. `aliases` give other spellings of a span, which must match in full.
    """
    twins: dict[Hashable, list[Table]] = {}
    for table in tables:
        twins.setdefault(_identity(table), []).append(table)
    firsts = [group[0] for group in twins.values()]
    searched = [table for table in firsts if not (table.has_mapper or table.label)]
    found = search(partial(_fetch, searched), sentence, weak, known, aliases)
    if labelled := {table: labels(table) for table in firsts if table.label}:
        found |= search(lambda _wanted: labelled, sentence, weak, known, aliases, by_key=False)
    for table in firsts:
        if table.has_mapper:
            with contained(table.realm.description_mapper):
                found[table] = _ask_mapper(table, sentence, weak)
    return {table: found.get(group[0], []) for group in twins.values() for table in group}


def map_description(table: Table, description: str) -> tuple[Match, ...]:
    """The rows that fit all of these words."""
    sentence = Sentence(description)
    if not (positions := sentence.word_positions):
        return ()
    if table.has_mapper:
        (matches,) = table.ask_mapper([sentence.text])
        return tuple(filter(table.permitted(matches).__contains__, matches))
    hits = find_rows([table], sentence)[table]
    return next((hit.targets for hit in hits if hit.span == (positions[0], positions[-1] + 1)), ())


def _identity(table: Table) -> Hashable:
    if table.has_mapper or table.rows.allows or table.label:
        return table
    return id(table.rows.queryset), table.realm.holds_keys, table.columns, tuple(table.doubtful)


def search(
    fetch: Callable[[Wanted], dict[T, list[Named]]],
    sentence: Sentence,
    weak: Collection[int],
    known: Collection[int],
    aliases: Sequence[tuple[Span, Sequence[str]]],
    *,
    by_key: bool = True,
) -> dict[T, list[Hit[Match]]]:
    """The hits among the rows that `fetch` finds for the sentence's words, wherever those rows are kept."""
    strong = [position for position in sentence.word_positions if position not in weak][:MOST_WORDS]
    keys = {at: int(word) for at in sentence.word_positions if by_key and _is_key(word := sentence.folded[at])}
    phrases = {*_weak_phrases(sentence, weak), *(fold(name) for _span, names in aliases for name in names)}
    wanted = Wanted([sentence.folded[position] for position in strong], phrases, list(keys.values())[:MOST_WORDS])
    rows = fetch(wanted)

    def read(suspect: Collection[int]) -> dict[T, list[Hit[Match]]]:
        return {table: _hits(named, sentence, weak, suspect, keys, aliases) for table, named in rows.items() if named}

    # A word is searched as a typo only if no row has it, but beside a word that matches it may always be one.
    suspect = [at for at in strong if at not in known and sentence.folded[at].isalpha()]
    found = read(suspect)
    matched = {at for hits in found.values() for hit in hits for at in hit.span.positions}
    misspelt = {
        sentence.folded[at] for at in suspect if at not in matched and len(sentence.folded[at]) >= SHORTEST_TYPO
    }
    if misspelt:
        # In a crowded table, only the words beside a typo tell its rows from their namesakes.
        near = [sentence.folded[at] for at in strong if at not in known or at in matched]
        for table, more in fetch(Wanted(near, misspelt=misspelt)).items():
            rows[table] = list(dict.fromkeys([*rows.get(table, []), *more]))
        found = read(suspect)
    return found


def _fetch(tables: Sequence[Table], wanted: Wanted) -> dict[Table, list[Named]]:
    """Hidden rows are dropped here, before they can count as evidence and so read differently from missing ones."""
    found = {}
    for table, rows in candidates.fetch(tables, wanted).items():
        with contained(table.realm.name):
            to_value = table.model._meta.pk.to_python if table.realm.holds_keys else str
            found[table] = names_of(table, [(to_value(key), texts) for key, texts in rows], wanted)
    return found


def names_of(table: Table, keyed: list[Keyed], wanted: Wanted | None = None) -> list[Named]:
    """What she may find some rows by, given each one's key and searched columns."""
    if keyed and table.is_checked_by_row:
        keyed = list(shown_rows(table, keyed, wanted))
    # A row with a name in each of several languages is still one row.
    matches = {key: Match(key, " ".join(filter(None, texts))) for key, texts in reversed(keyed)}
    return [(texts, matches[key]) for key, texts in keyed]


def labels(table: Table) -> list[Named]:
    with contained(table.realm.name), table.time_limit.reading(table.rows.queryset.db):
        labels = {row.pk: table.name_of(row) for row in table.rows.first(MOST_LABELS)}
        return [((label,), Match(key, label)) for key, label in labels.items()]
    return []


def _is_key(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= _LONGEST_KEY


def _runs(positions: Sequence[int], keep: Collection[int]) -> Iterator[Span]:
    """Every span of neighbouring words that are all in `keep`, longest first within each run."""
    for is_kept, group in groupby(positions, keep.__contains__):
        run = list(group)
        for size in range(min(len(run), _LONGEST_PHRASE) if is_kept else 0, 0, -1):
            yield from (Span(run[at], run[at + size - 1] + 1) for at in range(len(run) - size + 1))


def _weak_phrases(sentence: Sentence, weak: Collection[int]) -> set[str]:
    """Names that are made of nothing but common words."""
    return {fold(sentence.quote(span)) for span in _runs(sentence.word_positions[:40], weak)}


def _hits(
    named: list[Named],
    sentence: Sentence,
    weak: Collection[int],
    suspect: Collection[int],
    keys: dict[int, int],
    aliases: Sequence[tuple[Span, Sequence[str]]],
) -> list[Hit[Match]]:
    hits = {hit.span: hit for hit in NameIndex(named).find(sentence, weak=weak, suspect=suspect)}
    for span, names in aliases:
        spellings = set(map(fold, names))
        if same := tuple(match for texts, match in named if spellings.intersection(map(fold, texts))):
            hits[span] = Hit(span, same, 1.0, 1.0)
    for position, key in keys.items():
        span = Span(position, position + 1)
        keyed = tuple(match for _texts, match in named if match.value == key)
        # A row that is called by a number comes before the row that has it as a key.
        if keyed and not (span in hits and hits[span].is_whole):
            hits[span] = Hit(span, keyed, 1.0, 1.0, is_key=True)
    return list(hits.values())


def _ask_mapper(table: Table, sentence: Sentence, weak: Collection[int]) -> list[Hit[Match]]:
    strong = {position for position in sentence.word_positions if position not in weak}
    spans = sorted(_runs(sentence.word_positions, strong), key=lambda span: span.start - span.end)[:MOST_MAPPER_CALLS]
    answers = dict(zip(spans, table.ask_mapper([sentence.quote(span) for span in spans]), strict=True))
    allowed = table.permitted([match for matches in answers.values() for match in matches])
    kept = {span: tuple(filter(allowed.__contains__, matches)) for span, matches in answers.items()}
    return [Hit(span, matches, 1.0, 1.0) for span, matches in kept.items() if matches]
