"""Loads all that is particular to a language from its file in `data/`."""

from functools import cache
from pathlib import Path

import yaml
from babel import Locale
from pydantic import BaseModel, ConfigDict

from intents.enums import Operator

DEFAULT = "en"
_DATA = Path(__file__).parent / "data"

Pattern = str
"""Phrases in the notation of `grammar.py`."""


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Numbers(Section):
    words: dict[str, int]
    scales: dict[str, int]
    suffixes: dict[str, int]
    articles: frozenset[str]
    after_tens: frozenset[str]
    after_scales: frozenset[str]


class Units(Section):
    names: dict[str, Pattern]
    currencies: tuple[str, ...]
    doubtful: Pattern
    declared: Pattern
    rates: Pattern


class Amounts(Section):
    comparisons: dict[Operator, Pattern]
    limits: dict[Operator, Pattern]
    comparatives: dict[str, dict[Operator, Pattern]]
    fractions: dict[float, Pattern]
    money_scales: dict[int, Pattern]
    repeats: dict[int, Pattern]
    negation: Pattern
    ignored: Pattern
    rules: dict[str, Pattern]


class Times(Section):
    named: dict[int, Pattern]
    meridiems: dict[str, Pattern]
    minutes: dict[int, Pattern]
    parts: dict[int, Pattern]
    nights: dict[int, Pattern]
    rules: dict[str, Pattern]


class Periods(Section):
    days: dict[int, Pattern]
    units: dict[str, Pattern]
    counts: dict[int, Pattern]
    shifts: dict[int, Pattern]
    ordinals: dict[int, Pattern]
    decades: dict[int, Pattern]
    more_months: dict[int, Pattern]
    more_weekdays: dict[int, Pattern]
    doubtful: frozenset[str]
    pauses: frozenset[str]
    ignored: Pattern
    bounds: dict[Operator, Pattern]
    loose_bounds: dict[Operator, Pattern]
    rules: dict[str, Pattern]


class Places(Section):
    aliases: dict[str, tuple[str, ...]]
    adjectives: dict[str, Pattern]
    conjunction: str
    doubtful: frozenset[str]
    articles: frozenset[str]
    ignored: Pattern


class Wording(Section):
    stemmer: str
    head_first: bool
    frame: str
    plurals: tuple[str, ...]
    participles: tuple[str, ...]
    gerunds: tuple[str, ...]
    pasts: frozenset[str]
    verbal_nouns: tuple[str, ...]
    derivations: tuple[str, ...]
    irregular: dict[str, str]
    negative_prefixes: tuple[str, ...]
    opposites: tuple[tuple[str, str], ...]
    contrasts: tuple[tuple[str, str], ...]
    cues: dict[str, Pattern]
    date_units: dict[str, Pattern]
    superlatives: dict[str, tuple[Pattern, Pattern]]
    roles: dict[str, Pattern]


class Language(Section):
    code: str
    numbers: Numbers
    units: Units
    amounts: Amounts
    times: Times
    periods: Periods
    places: Places
    wording: Wording

    def __hash__(self) -> int:
        # Lets what is compiled from a language be cached by it.
        return hash(self.code)

    @property
    def locale(self) -> Locale:
        return Locale.parse(self.code)


@cache
def available_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _DATA.glob("*.yaml")))


def get_language(code: str) -> Language:
    """The language of a code such as "es-AR", or English if there is no file for it."""
    base = code.lower().replace("_", "-").partition("-")[0]
    return _load(base if base in available_languages() else DEFAULT)


@cache
def _load(code: str) -> Language:
    return Language(code=code, **yaml.load((_DATA / f"{code}.yaml").read_bytes(), yaml.CSafeLoader))
