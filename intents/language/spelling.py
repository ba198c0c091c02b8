"""The words of the calendar, and their likely typos."""

from collections.abc import Callable, Set
from functools import lru_cache

from rapidfuzz.distance import OSA

from intents.language.grammar import expand
from intents.language.languages import Language
from realms.text.tokens import fold

_SHORTEST_RESPELLED = 6
_SHORTEST_SWAPPED = 4


def calendar_names(language: Language) -> dict[str, list[tuple[str, int, bool]]]:
    """The months and the weekdays: each word, its number, and whether it is an abbreviation."""
    locale, periods = language.locale, language.periods
    sources = {"month": (locale.months, periods.more_months), "weekday": (locale.days, periods.more_weekdays)}
    names = {}
    for slot, (known, more) in sources.items():
        full = {
            fold(name): number for form in ("format", "stand-alone") for number, name in known[form]["wide"].items()
        }
        short = {fold(name).rstrip("."): number for number, name in known["format"]["abbreviated"].items()}
        short |= {fold(name): number for number, pattern in more.items() for name in expand(pattern)}
        names[slot] = [(name, number, name not in full) for name, number in (full | short).items()]
    return names


def speller(language: Language, vocabulary: Set[str]) -> Callable[[str], str]:
    """Mends a one-letter slip in a long word for a month, a day or a unit."""
    periods = language.periods
    known = [name for names in calendar_names(language).values() for name, *_ in names]
    known += [word for pattern in (*periods.days.values(), *periods.units.values()) for word in expand(fold(pattern))]
    targets = sorted({word for word in known if word.isalpha() and len(word) >= _SHORTEST_RESPELLED})

    # Two swapped letters seldom make another word, so a short one is mended too.
    short = [*known, *(word for pattern in periods.shifts.values() for word in expand(fold(pattern)))]
    swapped = {
        word[:at] + word[at + 1] + word[at] + word[at + 2 :]: word
        for word in short
        if word.isalpha() and len(word) >= _SHORTEST_SWAPPED
        for at in range(1, len(word) - 1)
    }

    @lru_cache(maxsize=4096)
    def respell(word: str) -> str:
        if word in swapped and word not in vocabulary:
            return swapped[word]
        if word in vocabulary or len(word) < _SHORTEST_RESPELLED - 1:
            return word
        # One more letter at the end makes another word ("Mondays", "Augusta"), unless the key was held down.
        stem = word[:-1] if word[-1] != word[-2] else ""
        near = (target for target in targets if target[0] == word[0] and target != stem)
        return next((target for target in near if OSA.distance(word, target, score_cutoff=1) == 1), word)

    return respell
