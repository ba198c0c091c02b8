"""Sums trials up, and looks for the thresholds that would have served them best."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from intents.evaluation.trials import Outcome, Trial
from intents.metadata.specs import ProfileSpec
from intents.pipeline.readings import Verdict

FEWEST_CASES = 30
"""With fewer, a suggestion would only fit the noise."""
_COST_OF_WRONG = 4
"""One confident wrong page undoes this many right ones. A fair question is worth half of one."""
_STEPS = np.linspace(0, 1, 21)
_MARGINS = (0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.15, 0.2, 0.3)


@dataclass(frozen=True)
class Scores:
    cases: int
    right: int
    declined: int
    wrong: int
    top1: float | None
    """The percentage of cases with a resolver in which it ranked first, whatever the status."""
    parameter_f1: float | None
    """Over the cases that list their parameters. A wrong resolver loses all of them."""


def score(trials: Sequence[Trial]) -> Scores:
    outcomes = Counter(trial.outcome for trial in trials)
    firsts = [trial.first in trial.case.resolver for trial in trials if trial.case.resolver]
    checked = [trial for trial in trials if trial.case.parameters is not None]
    stated = sum(len(trial.case.parameters or ()) + len(trial.given) for trial in checked)
    return Scores(
        cases=len(trials),
        right=outcomes[Outcome.RIGHT],
        declined=outcomes[Outcome.DECLINED],
        wrong=outcomes[Outcome.WRONG],
        top1=_percent(sum(firsts), len(firsts)),
        parameter_f1=_percent(2 * sum(trial.right_parameters for trial in checked), stated),
    )


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


@dataclass(frozen=True)
class Choice:
    """What the thresholds see of one trial, and what was at stake."""

    score: float
    lead: float
    is_right: bool
    is_in_scope: bool
    warns: bool = False
    """The page says what it left out, so it counts as a question."""


@dataclass(frozen=True)
class Thresholds:
    """Three thresholds, and how the choices fare under them."""

    match_threshold: float
    sure_threshold: float
    margin: float
    sure_right: int
    sure_wrong: int
    asked: int
    no_match: int
    worth: float


def choices_of(trials: Sequence[Trial]) -> list[Choice]:
    """The trials that a threshold could decide otherwise: not the refusals, nor those with no reading."""
    choices = []
    for trial in trials:
        interpretation, wanted = trial.resolution.interpretation, trial.case.resolver
        if interpretation.readings and not (interpretation.verdict is Verdict.NOTHING and interpretation.refusals):
            best, *others = interpretation.readings
            lead = best.score - others[0].score if others else np.inf
            choices.append(Choice(best.score, lead, trial.first in wanted, bool(wanted), bool(best.unresolved)))
    return choices


def compare_thresholds(choices: Sequence[Choice], profile: ProfileSpec) -> tuple[Thresholds, Thresholds]:
    """The profile's thresholds, and the best ones. Of equally good ones, the nearest to the profile's win."""
    columns = _Columns(choices)
    present = (profile.match_threshold, profile.sure_threshold, profile.margin)
    levels = {*np.quantile(columns.scores, _STEPS).round(2).tolist(), *present[:2]}
    # Only a sentence that should match nothing can show that the lowest threshold is too low.
    lowest = [profile.match_threshold] if columns.is_in_scope.all() else levels
    grid = [each for each in product(lowest, levels, {*_MARGINS, profile.margin}) if each[0] <= each[1]]
    nearest_first = sorted([present, *grid], key=lambda each: (np.abs(np.subtract(each, present)).sum(), each))
    tried = [columns.under(*each) for each in nearest_first]
    return tried[0], max(tried, key=lambda thresholds: thresholds.worth)


class _Columns:
    def __init__(self, choices: Sequence[Choice]) -> None:
        self.scores = np.array([choice.score for choice in choices])
        self.leads = np.array([choice.lead for choice in choices])
        self.is_right = np.array([choice.is_right for choice in choices])
        self.is_in_scope = np.array([choice.is_in_scope for choice in choices])
        self.warns = np.array([choice.warns for choice in choices])

    def under(self, match_threshold: float, sure_threshold: float, margin: float) -> Thresholds:
        matches = self.scores >= match_threshold
        is_sure = matches & (self.scores >= sure_threshold) & (self.leads >= margin) & ~self.warns
        asks = matches & ~is_sure
        right, wrong = _count(is_sure & self.is_right), _count(is_sure & ~self.is_right)
        fair_questions = _count(asks & (self.is_right | ~self.is_in_scope))
        worth = right + _count(~matches & ~self.is_in_scope) + fair_questions / 2 - _COST_OF_WRONG * wrong
        return Thresholds(match_threshold, sure_threshold, margin, right, wrong, _count(asks), _count(~matches), worth)


def _count(flags: NDArray[np.bool_]) -> int:
    return int(np.count_nonzero(flags))
