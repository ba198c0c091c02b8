"""Finds cues: the words that shape a request in any domain, such as its verbs, negations and prepositions."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from intents.language.grammar import expand
from intents.language.languages import Language, available_languages, get_language
from realms.text.tokens import Sentence, Span, fold


class Cue(StrEnum):
    """The keys of a language file's `cues`."""

    FILLER = auto()
    DETERMINER = auto()
    LINK = auto()
    """A verb that only ties a value to the subject."""
    FROM = auto()
    TO = auto()
    IN = auto()
    ON = auto()
    FOR = auto()
    OF = auto()
    BY = auto()
    WITH = auto()
    AND = auto()
    OR = auto()
    INSERT = auto()
    UPDATE = auto()
    DELETE = auto()
    DISPLAY = auto()
    LIST = auto()
    SEARCH = auto()
    NAMING = auto()
    PENDING = auto()
    """Before a verb, it says that the deed is still to be done."""
    MADE = auto()
    """A link that tells of the making of a record."""
    HONORIFIC = auto()
    HEDGE = auto()
    """It makes what follows hold only in part."""
    PORTION = auto()
    """Some of the records, without saying which."""
    EXCLUSIVE = auto()
    """After a relative, it denies all else: "who only eat fish"."""
    PARTICLE = auto()
    """A preposition that names a state when nothing follows it."""
    RELATIVE = auto()
    """Opens a clause about what stands before it."""
    INTERROGATIVE = auto()
    """As the first word, it makes a question that is no polite request."""
    BECAUSE = auto()
    SAYING = auto()
    """Announces a text itself, and not a reason."""
    RENAMING = auto()
    CONTAINING = auto()
    AFFIX = auto()
    """Asks how a text starts or ends, which no operator can say."""
    NEGATION = auto()
    PROHIBITION = auto()
    EMPTY = auto()
    FILLED = auto()
    SORT = auto()
    ASCENDING = auto()
    DESCENDING = auto()
    LEADING = auto()
    TRAILING = auto()
    TOP = auto()
    PER_PAGE = auto()
    THIS = auto()
    PERSONAL = auto()
    THOSE = auto()
    REFINE = auto()
    MINE = auto()
    ME = auto()
    SELF = auto()
    WE = auto()
    SINCE = auto()
    YES = auto()
    NO = auto()
    BUT = auto()
    """A negation only straight after the noun."""
    COPULA = auto()
    WHOLE = auto()
    AGE = auto()
    STATE = auto()
    """A word that is idle as a verb, but not as an adjective."""
    LEAD = auto()
    """A word that a verb can follow."""
    UPCOMING = auto()
    PAST = auto()
    SHOW = auto()
    BE = auto()
    AUXILIARY = auto()
    WHAT = auto()
    WHICH = auto()
    WHO = auto()
    WHEN = auto()
    WHERE = auto()
    HOW_MUCH = auto()
    HOW = auto()
    COUNT = auto()
    SUM = auto()
    AVERAGE = auto()
    DISTINCT = auto()
    EACH = auto()
    FREQUENT = auto()
    MORE = auto()
    LESS = auto()
    SAME = auto()
    THAN = auto()
    BOTH = auto()
    VERSUS = auto()
    ALSO = auto()
    INSTEAD = auto()
    AS = auto()
    CLEAR = auto()
    FILTER = auto()
    MONEY = auto()
    """Speaks of a sum of money without naming its field."""
    OWING = auto()
    TRADE = auto()
    """A verb of buying or selling."""
    HISTORY = auto()
    PASSWORD = auto()
    RECENT = auto()
    BECOMES = auto()
    ANY = auto()
    CONCORD = auto()
    """A negative word that may only repeat an earlier one."""
    SUFFIX = auto()
    SELECTED = auto()
    SUPPOSE = auto()
    """Talks about a change without asking for it."""


PREPOSITIONS = frozenset({Cue.FROM, Cue.TO, Cue.IN, Cue.ON, Cue.FOR, Cue.OF, Cue.BY, Cue.WITH})
WRITES = frozenset({Cue.INSERT, Cue.UPDATE, Cue.DELETE})


class Superlative(NamedTuple):
    compares: str
    is_descending: bool


@dataclass(frozen=True, slots=True)
class Cued:
    """A phrase with all that it can mean."""

    span: Span
    cues: frozenset[Cue]
    superlative: Superlative | None = None


def find_cues(sentence: Sentence, language: Language) -> list[Cued]:
    """The longest phrases, from left to right."""
    phrases, longest = _phrases(language)
    found, at = [], 0
    while at < len(sentence):
        end = min(at + longest.get(sentence.folded[at], 0), len(sentence))
        while end > at and sentence.folded[at:end] not in phrases:
            end -= 1
        if end > at:
            found.append(Cued(Span(at, end), *phrases[sentence.folded[at:end]]))
        at = max(end, at + 1)
    return found


@cache
def single_words(language: Language) -> dict[str, frozenset[Cue]]:
    return {phrase[0]: cues for phrase, (cues, _superlative) in _phrases(language)[0].items() if len(phrase) == 1}


def respell(word: str, language: Language, is_word: Callable[[str], bool]) -> str:
    """The cue word that a word is a slip for. Among short words, only swapped letters count: "Edith" is no "edit"."""
    if len(word) < 4 or not word.isalpha() or word in _vocabulary(language) or is_word(word):
        return word
    close = process.extract(word, _vocabulary(language), scorer=OSA.distance, score_cutoff=1, limit=None)
    slips = (
        cue for cue, _distance, _at in close if cue[0] == word[0] and (len(cue) > 5 or sorted(cue) == sorted(word))
    )
    return min(slips, default=word)


@cache
def _vocabulary(language: Language) -> frozenset[str]:
    return frozenset(word for phrase in _phrases(language)[0] for word in phrase)


@cache
def date_units(language: Language) -> dict[str, str]:
    """The unit of the calendar that each word groups by."""
    return {fold(word): unit for unit, pattern in language.wording.date_units.items() for word in expand(pattern)}


@cache
def ordinals(language: Language) -> dict[str, int]:
    return {fold(word): n for n, pattern in language.periods.ordinals.items() for word in expand(pattern) if n > 0}


def polarity(sentence: Sentence, language: Language) -> bool | None:
    """What an answer such as "yes, please" says."""
    said = {cue for cued in find_cues(sentence, language) for cue in cued.cues} & {Cue.YES, Cue.NO}
    return Cue.YES in said if len(said) == 1 else None


def language_of(sentence: Sentence, expected: Language) -> Language:
    """The expected language, unless the sentence has far more of another's cues."""

    def evidence(language: Language) -> int:
        count = sum(sentence.tokens[cued.span.start].is_word for cued in find_cues(sentence, language))
        return 2 * count if language is expected else count

    return max([expected, *map(get_language, available_languages())], key=evidence)


@cache
def _phrases(
    language: Language,
) -> tuple[dict[tuple[str, ...], tuple[frozenset[Cue], Superlative | None]], dict[str, int]]:
    """What each phrase means, and the length of the longest one that each word begins."""
    cues: dict[tuple[str, ...], set[Cue]] = defaultdict(set)
    for name, pattern in language.wording.cues.items():
        for phrase in expand(pattern):
            cues[Sentence(phrase).folded].add(Cue(name))
    superlatives = {
        Sentence(phrase).folded: Superlative(compares, bool(is_descending))
        for compares, patterns in language.wording.superlatives.items()
        for is_descending, pattern in enumerate(patterns)
        for phrase in expand(pattern)
    }
    phrases = {words: (frozenset(cues.get(words, ())), superlatives.get(words)) for words in (*cues, *superlatives)}
    return phrases, {words[0]: len(words) for words in sorted(phrases, key=len)}
