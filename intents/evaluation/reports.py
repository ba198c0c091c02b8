"""What `evaluate_intents` tells an operator."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from intents.evaluation.audit import Audit
from intents.evaluation.cases import Case
from intents.evaluation.scores import FEWEST_CASES, Scores, Thresholds, choices_of, compare_thresholds, score
from intents.evaluation.trials import Outcome, Trial
from intents.metadata.specs import ProfileSpec
from realms.text.tokens import clean


@dataclass(frozen=True)
class Miss:
    line: int
    outcome: Outcome
    text: str
    expected: str
    got: str


@dataclass(frozen=True)
class Report:
    scores: Scores
    misses: list[Miss]
    present: Thresholds | None
    suggested: Thresholds | None

    @classmethod
    def of(cls, trials: Sequence[Trial], profile: ProfileSpec) -> Self:
        missed = [trial for trial in trials if trial.outcome is not Outcome.RIGHT]
        misses = [Miss(t.line, t.outcome, clean(t.case.text), clean(_expected(t.case)), clean(_got(t))) for t in missed]
        choices = choices_of(trials)
        present, suggested = compare_thresholds(choices, profile) if len(choices) >= FEWEST_CASES else (None, None)
        return cls(score(trials), misses, present, suggested)


def report_lines(report: Report) -> Iterator[str]:
    for miss in report.misses:
        yield f"line {miss.line}, {miss.outcome}: {miss.text}\n  expected {miss.expected}\n  got      {miss.got}"
    scores = report.scores
    counts = {Outcome.RIGHT: scores.right, Outcome.DECLINED: scores.declined, Outcome.WRONG: scores.wrong}
    yield f"{scores.cases} cases: " + ", ".join(f"{n} {name} ({n / scores.cases:.1%})" for name, n in counts.items())
    if scores.top1 is not None:
        yield f"Resolver ranked first: {scores.top1}%"
    if scores.parameter_f1 is not None:
        yield f"Parameter F1: {scores.parameter_f1}"
    if report.present is None or report.suggested is None:
        yield f"Thresholds are suggested once {FEWEST_CASES} cases have a reading."
    elif report.suggested == report.present:
        yield f"No thresholds do better on these cases than the present ones: {_thresholds(report.present)}"
    else:
        yield f"Present:   {_thresholds(report.present)}\nSuggested: {_thresholds(report.suggested)}"
        yield "Set them on the active search profile, then check them on other sentences."


def audit_lines(audit: Audit) -> Iterator[str]:
    for item in audit.unreachable:
        yield f"Cannot be reached: {item.resolver}: {item.reason}."
    for pair in audit.confusions:
        yield f"Cannot be told apart: {pair.resolver} and {pair.rival}, by {pair.text!r}."
    yield (
        f"{audit.resolvers} resolvers, {audit.sentences} sentences: {len(audit.unreachable)} cannot be reached, "
        f"{len(audit.confusions)} pairs cannot be told apart."
    )


def _thresholds(it: Thresholds) -> str:
    return (
        f"match_threshold {it.match_threshold:g}, sure_threshold {it.sure_threshold:g}, margin {it.margin:g} "
        f"({it.sure_right} sure and right, {it.sure_wrong} sure and wrong, {it.asked} asked, {it.no_match} no match)"
    )


def _expected(case: Case) -> str:
    parts = [" or ".join(case.resolver) or "no page", *(["a question"] if case.asks else [])]
    for name, accepted in (case.parameters or {}).items():
        readings = (" and ".join(_condition(name, *each) for each in conditions.items()) for conditions in accepted)
        parts.append(" or ".join(readings))
    return "; ".join(parts)


def _got(trial: Trial) -> str:
    answer = trial.resolution
    parts = [f"{answer.status.name} {answer.intent.name}" if answer.intent else answer.status.name]
    for name, arguments in trial.given.items():
        # As the user would see them: a protected description stays hidden here too.
        parts += (_condition(name, a.operator, [a.feedback] if a.values else []) for a in arguments)
    parts += (f"left out {item.text!r}" for item in answer.unresolved)
    if answer.clarification:
        parts.append(f"asks {answer.clarification.question!r}")
    if trial.case.resolver and not answer.inquiry.permitted.keys() & set(trial.case.resolver):
        parts.append("this user may not open the expected resolver")
    return "; ".join(parts)


def _condition(name: str, operator: str, values: Sequence[object]) -> str:
    return f"{name} {operator} {', '.join(json.dumps(value, ensure_ascii=False) for value in values)}".strip()
