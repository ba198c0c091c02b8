"""Resolves cases as their users would, as previews: nothing is logged and no language model is asked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist

from intents.enums import DataType
from intents.evaluation.cases import VALUELESS, Case, CasesError, Conditions
from intents.metadata.catalog import current_catalog
from intents.metadata.specs import ParameterSpec
from intents.pipeline.context import Context
from intents.pipeline.inquiry import check_length
from intents.pipeline.record_pages import resolver_of
from intents.pipeline.slots import Argument, Value, to_json
from intents.resolution import Resolution, Status, resolve
from realms.specs import Scalar
from realms.text.tokens import clean, fold
from security.caller import Caller
from security.errors import UsherError

_NUMBER = (r"-?\d+(\.\d+)?", "a number such as 1200.5")
_DATE = (r"\d{4}-\d\d-\d\d(T.+)?", "a date such as 2026-01-31")
_FORMS = {DataType.INTEGER: _NUMBER, DataType.NUMERIC: _NUMBER, DataType.DATE: _DATE, DataType.DATETIME: _DATE}


class Outcome(StrEnum):
    RIGHT = "right"
    DECLINED = "declined"
    """A question, no match, or a page that says what it left out."""
    WRONG = "wrong"
    """The wrong page or values, with no warning."""


@dataclass(frozen=True)
class Trial:
    """A case, beside what it resolved to."""

    line: int
    case: Case
    resolution: Resolution

    @property
    def first(self) -> str | None:
        """The resolver that ranked first, whatever the status."""
        readings = self.resolution.interpretation.readings
        page = resolver_of(self.resolution.inquiry, readings[0]) if readings else None
        return page.name if page else None

    @property
    def has_right_resolver(self) -> bool:
        return self.resolution.intent is not None and self.resolution.intent.name in self.case.resolver

    @cached_property
    def given(self) -> dict[str, list[Argument]]:
        """The arguments, by parameter."""
        given: dict[str, list[Argument]] = {}
        for argument in self.resolution.arguments:
            given.setdefault(argument.slot.name, []).append(argument)
        return given

    @cached_property
    def right_parameters(self) -> int:
        expected = (self.case.parameters or {}) if self.has_right_resolver else {}
        return sum(
            any(_meets(self.given.get(name, []), conditions) for conditions in accepted)
            for name, accepted in expected.items()
        )

    @cached_property
    def outcome(self) -> Outcome:
        case, status = self.case, self.resolution.status
        if status is not Status.RESOLVED or self.resolution.unresolved:
            asked_well = case.asks and status in (Status.NEEDS_INPUT, Status.AMBIGUOUS) and self.has_right_resolver
            return Outcome.RIGHT if asked_well or not case.resolver else Outcome.DECLINED
        has_right_values = case.parameters is None or self.right_parameters == len(case.parameters) == len(self.given)
        return Outcome.RIGHT if self.has_right_resolver and has_right_values and not case.asks else Outcome.WRONG


def run_cases(cases: Mapping[int, Case], *, user: Any = None, language: str | None = None) -> list[Trial]:
    """Try every case, once all are known to fit the project. `user` and `language` serve cases that name none."""
    users = {None: user} | {name: _find_user(name) for name in {case.user for case in cases.values()} if name}
    problems = [
        f"line {line}: {problem}"
        for line, case in cases.items()
        for problem in (*_circumstance_problems(case, users[case.user], language), *_expectation_problems(case))
    ]
    if problems:
        raise CasesError(problems)
    trials = []
    for line, case in cases.items():
        request = Caller.for_user(users[case.user]).request
        trials.append(Trial(line, case, resolve(request, case.text, context=_context(case, language), preview=True)))
    return trials


def is_language(code: str) -> bool:
    known = [*LANG_INFO, *dict(settings.LANGUAGES)]
    return code.lower() in known or code.lower().partition("-")[0] in known


def _find_user(name: str) -> Any:
    try:
        return get_user_model()._default_manager.get_by_natural_key(name)
    except ObjectDoesNotExist:
        return None


def _context(case: Case, language: str | None) -> Context:
    return Context.parse(case.now, case.time_zone, case.language or language, case.url)


def _circumstance_problems(case: Case, user: Any, language: str | None) -> Iterator[str]:
    if user is None:
        yield f"user: there is no user named {case.user!r}" if case.user else "user: name one here, or pass --user"
    elif not Caller.for_user(user).is_signed_in:
        yield f"user: {user.get_username()!r} cannot sign in"
    if (code := case.language or language) and not is_language(code):
        yield f"language: {code!r} is unknown; use a code such as es"
    try:
        check_length(case.text)
        _context(case, language)
    except UsherError as error:
        yield str(error)


def _expectation_problems(case: Case) -> Iterator[str]:
    resolvers = current_catalog().resolvers
    if unknown := [name for name in case.resolver if name not in resolvers]:
        yield from (f"resolver: {_no_such(name, list(resolvers))}" for name in unknown)
    elif case.resolver:
        known = {parameter.name: parameter for name in case.resolver for parameter in resolvers[name].parameters}
        for name, accepted in (case.parameters or {}).items():
            if name not in known:
                yield f"parameters: {_no_such(name, list(known))}"
            elif not known[name].realm:
                yield from _value_problems(known[name], accepted)
    elif case.parameters or case.asks:
        yield "a case with no resolver can expect no parameters and no question"


def _value_problems(parameter: ParameterSpec, accepted: Sequence[Conditions]) -> Iterator[str]:
    """A date or a number in another form would never match, and would pass for the interpreter's mistake."""
    if parameter.data_type not in _FORMS:
        return
    form, advice = _FORMS[parameter.data_type]
    for conditions in accepted:
        for value in (v for operator, values in conditions.items() if operator not in VALUELESS for v in values):
            if not re.fullmatch(form, str(value)):
                yield f"parameters.{parameter.name}: cannot read {value!r}; write {advice}"


def _no_such(name: str, known: list[str]) -> str:
    return f"there is no {name!r}" + "".join(
        f"; did you mean {close!r}?" for close in get_close_matches(name, known, 1)
    )


def _meets(arguments: list[Argument], conditions: Conditions) -> bool:
    if {argument.operator for argument in arguments} != conditions.keys():
        return False
    for operator, expected in conditions.items():
        values = [value for argument in arguments if argument.operator is operator for value in argument.values]
        if operator not in VALUELESS and not (
            len(values) == len(expected) and all(any(_is(value, one) for value in values) for one in expected)
        ):
            return False
    return True


def _is(value: Value, expected: Scalar) -> bool:
    """A case may name a value by its key or by its description, in any case and with or without accents."""
    plain = to_json(value.value)
    return plain == expected or fold(clean(str(expected))) in (fold(str(plain)), fold(value.description))
