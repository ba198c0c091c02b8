"""Takes the names of records out of a sentence, so that none is taken for a word to teach."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.language.cues import single_words
from intents.language.languages import Language
from intents.metadata.catalog import Catalog
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Verdict
from intents.programs.list_paths import sources_in
from intents.query.schema import Source
from intents.query.tree import Compare, Query, Search, SetFields, values_in
from realms.columns import field_at
from realms.lookup.candidates import LookupTimeoutError
from realms.lookup.search import find_rows
from realms.lookup.tables import Table
from realms.lookup.timeouts import TimeLimit
from realms.text.names import MISSPELT
from realms.text.tokens import Sentence, Span, clean, words
from realms.text.translations import variants
from security.caller import Caller
from security.permissions.rows import Rows

_QUOTED = re.compile(r"""["“«„][^"”»“]*["”»“]|(?<!\w)['‘][^'’]*['’](?!\w)""")


def mask_mentions(inquiry: Inquiry, interpretation: Interpretation) -> str:
    """The sentence, with a noun in place of the words that named a row, and without the chosen reading's free text."""
    nouns: dict[tuple[str, ...], str] = {}
    for reading in interpretation.readings:
        is_chosen = reading is interpretation.readings[0] and interpretation.verdict is not Verdict.NOTHING
        for mention in reading.mentions:
            slot = inquiry.program(reading.resolver).slots.get(mention.slot)
            if slot and (slot.table or slot.takes_text):
                for term in mention.terms:
                    if is_chosen or (slot.table and term.matches):
                        nouns.setdefault(Sentence(term.text).folded, _noun(slot.table) if slot.table else "")
        for text, noun in _named_in(inquiry.schema, reading.query, is_chosen=is_chosen) if reading.query else ():
            nouns.setdefault(Sentence(text).folded, noun)
    sentence = inquiry.sentence
    return _replace(sentence, [(span, noun) for key, noun in nouns.items() for span in _occurrences(sentence, key)])


def mask_names(caller: Caller, catalog: Catalog, text: str, language: Language) -> str:
    """The text, less the rows that the caller can find in it and whatever else is written like a name."""
    sentence = Sentence(_QUOTED.sub(" ", text))
    common = _common(catalog, sentence, language)
    found: list[tuple[Span, str]] = []
    with suppress(LookupTimeoutError):
        for table, hits in find_rows(list(_tables(caller, catalog)), sentence, weak=common, known=common).items():
            # Among all of a project's rows, most words are one letter away from a part of some name.
            sure = (hit for hit in hits if not hit.is_key and (hit.is_whole or hit.spelling > MISSPELT))
            found += [(hit.span, _noun(table)) for hit in sure]
    for position, token in enumerate(sentence.tokens):
        is_capitalized = position and len(token.text) > 1 and not token.text.islower() and position not in common
        if token.is_word and (is_capitalized or not token.folded.isalpha()):
            found.append((Span(position, position + 1), ""))
    return _replace(sentence, found)


def unknown_phrases(catalog: Catalog, text: str, language: Language) -> list[str]:
    """The runs of words that are neither the language's cue words nor in any page's description."""
    sentence = Sentence(text)
    unknown = set(sentence.word_positions) - _common(catalog, sentence, language)
    runs = (list(run) for is_unknown, run in groupby(range(len(sentence)), unknown.__contains__) if is_unknown)
    return [sentence.quote(Span(run[0], run[-1] + 1)) for run in runs]


def _common(catalog: Catalog, sentence: Sentence, language: Language) -> set[int]:
    vocabulary = catalog.remember("vocabulary of titles", lambda: _vocabulary(catalog))
    return {at for at, text in enumerate(sentence.folded) if text in vocabulary or text in single_words(language)}


def _named_in(schema: LiveSchema, query: Query, *, is_chosen: bool) -> Iterator[tuple[str, str]]:
    """The words for rows and for text, each with its noun. A runner-up counts only where it found rows."""
    for source, leaf in sources_in(schema, query.subject, query.where):
        if isinstance(leaf, Search):
            yield leaf.text if is_chosen else "", ""
        elif table := schema.table(source):
            is_text = isinstance(leaf, Compare) and leaf.operator is Operator.CONTAINS
            for value in values_in(leaf):
                if is_chosen or (not is_text and (value.value is not None or value.options)):
                    yield value.said, "" if is_text else _noun(table)
    for assignment in query.purpose.assignments if isinstance(query.purpose, SetFields) else ():
        table = schema.table(Source(query.subject, assignment.field))
        yield from (
            (value.said, _noun(table) if table.realm.holds_keys else "") for value in assignment.values if table
        )


def _vocabulary(catalog: Catalog) -> frozenset[str]:
    """The words that describe the pages. Examples are left out, since a developer's may hold names."""
    texts = (
        text
        for resolver in catalog.resolvers.values()
        for text in (resolver.title, resolver.description, *resolver.nouns, *(p.label for p in resolver.parameters))
    )
    return frozenset(word for text in variants(*texts) for word in words(text))


def _tables(caller: Caller, catalog: Catalog) -> Iterator[Table]:
    for realm in sorted(catalog.realms.values(), key=lambda realm: not realm.holds_keys):
        if model := realm.model_class:
            # A registered mapper expects a resolver to ask. The row's own columns serve here.
            unmapped = realm.model_copy(update={"description_mapper": ""})
            yield Table(unmapped, Rows(caller.rows(model)), "", "", TimeLimit.of(caller))


def _noun(table: Table) -> str:
    column = table.realm.value_field
    named = field_at(table.model, column) if column else table.model._meta
    return str(named.verbose_name) if named else ""


def _occurrences(sentence: Sentence, wanted: tuple[str, ...]) -> Iterator[Span]:
    spans = (Span(start, start + len(wanted)) for start in range(len(sentence)) if wanted)
    return (span for span in spans if sentence.folded[span.start : span.end] == wanted)


def _replace(sentence: Sentence, found: Iterable[tuple[Span, str]]) -> str:
    """Spans that overlap go together, and take the noun of the one that starts first and is longest."""
    text, end = "", 0
    for span, noun in sorted(found, key=lambda item: (item[0].start, -item[0].end)):
        start = sentence.tokens[span.start].start
        if start >= end:
            text += sentence.text[end:start] + noun
        end = max(end, sentence.tokens[span.end - 1].end)
    return clean(text + sentence.text[end:])
