"""Reads a file of cases: one JSON object a line, each a sentence and what it should resolve to."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from intents.enums import Operator
from realms.specs import Scalar, require_unique
from realms.text.tokens import clean
from realms.validation import explain
from security.errors import Code, UsherError
from security.specs import Name

VALUELESS = (Operator.EMPTY, Operator.NOT_EMPTY)

_MOST_PROBLEMS = 20
_LONGEST_PROBLEM = 300
_PLAINER = {
    "extra_forbidden": "there is no such field; check its spelling",
    "missing": "this field is required",
    "model_type": 'expected an object, such as {"text": "...", "resolver": "..."}',
    "string_too_short": "it is empty",
    "too_short": "it is empty",
}


def _listed(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list | tuple) else [value]


def _with_operator(value: Any) -> Any:
    return value if isinstance(value, dict) else {Operator.EQUALS: value}


def _with_values(conditions: dict[Operator, tuple[Scalar, ...]]) -> dict[Operator, tuple[Scalar, ...]]:
    """One with no value would never be met, and would pass for the interpreter's mistake."""
    for operator, values in conditions.items():
        if not values and operator not in VALUELESS:
            raise ValueError(f'{operator.value} needs a value; for a blank field, write {{"empty": true}}')
    return conditions


Conditions = Annotated[
    dict[Operator, Annotated[tuple[Scalar, ...], BeforeValidator(_listed)]],
    Field(min_length=1),
    BeforeValidator(_with_operator),
    AfterValidator(_with_values),
]
"""All that a sentence says of one parameter: the values of each operator."""
Accepted = Annotated[tuple[Conditions, ...], Field(min_length=1), BeforeValidator(_listed)]


class Case(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    resolver: Annotated[tuple[Name, ...], BeforeValidator(_listed)]
    """Any of these is right. With none, the sentence must not lead anywhere."""
    parameters: dict[Name, Accepted] | None = None
    """The accepted readings of each parameter that the sentence states, or None to check the resolver alone."""
    asks: bool = False
    """The right answer is a question."""
    user: Name | None = None
    language: Name | None = None
    now: datetime | None = None
    time_zone: Name | None = None
    url: str | None = None


class CasesError(UsherError):
    def __init__(self, problems: Iterable[str]) -> None:
        # A message may quote the file, whose control characters must not reach a terminal.
        listed = [clean(problem)[:_LONGEST_PROBLEM] for problem in problems]
        shown, more = listed[:_MOST_PROBLEMS], len(listed) - _MOST_PROBLEMS
        lines = ["The cases cannot be used:", *shown, *([f"and {more} more"] if more > 0 else [])]
        super().__init__(Code.BAD_INPUT, "\n  ".join(lines))


def read_cases(path: Path) -> dict[int, Case]:
    """The cases by line number. All of the file's problems are reported together."""
    try:
        content = path.read_text("utf-8-sig")
    except OSError as error:
        raise CasesError([f"{path}: {error.strerror}"]) from None
    except UnicodeDecodeError as error:
        line_number = error.object.count(b"\n", 0, error.start) + 1
        raise CasesError([f"line {line_number}: not UTF-8; save the file as UTF-8"]) from None
    cases, problems = {}, list[str]()
    for number, line in enumerate(content.split("\n"), 1):
        try:
            if line.strip():
                cases[number] = Case.model_validate(json.loads(line, object_pairs_hook=_unique_keys))
        except (ValueError, RecursionError) as error:
            problems += (f"line {number}: {problem}" for problem in _explain(error))
    if problems or not cases:
        raise CasesError(problems or [f"{path} holds no cases"])
    return cases


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require_unique("key", (key for key, _value in pairs))
    return dict(pairs)


def _explain(error: Exception) -> Iterator[str]:
    if isinstance(error, ValidationError):
        details = error.errors(include_url=False)
        # Pydantic also calls a list too short when its only item is invalid.
        yield from map(_explain_field, [d for d in details if d["type"] != "too_short"] or details)
    elif isinstance(error, json.JSONDecodeError):
        yield f"not JSON at column {error.colno} ({error.msg}); write each case as one object on one line"
    else:
        yield str(error)


def _explain_field(error: ErrorDetails) -> str:
    field = ".".join(step for step in error["loc"] if isinstance(step, str) and step != "[key]")
    problem = _PLAINER.get(error["type"]) or explain(error)
    return f"{field}: {problem}" if field else problem
