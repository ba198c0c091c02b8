"""Asks a language model for other names. It is sent the names of models, fields and choices, and nothing of a row."""

import json
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ConfigDict, ValidationError

from intents.enums import TermKind
from intents.interpreters.llm.chat import Chat
from intents.interpreters.llm.client import ModelError
from intents.interpreters.llm.messages import message
from intents.metadata.specs import MOST_TERM_WORDS, TermSpec
from intents.pipeline.inquiry import Usage
from intents.vocabulary.targets import Named
from realms.text.tokens import clean, words
from security.language_model import LanguageModelOptions

MOST_EACH = 3
_MOST_ASKED = 25
"""In one request, so that a small model answers in time."""
_LONGEST = 60

_TASK = """You are given parts of a company's database: a kind of record, its fields and their values.
For each part, list up to {most} other words or short phrases in {language} that staff would use for exactly that part.
Give nouns in the singular. Leave out a part that has no good other name, and names that it has already.
Answer with JSON alone, as {{"parts": [{{"id": "the part's id", "names": ["another name"]}}]}}."""


class _Part(BaseModel):
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})

    id: str
    names: list[str]


class _Answer(BaseModel):
    model_config = _Part.model_config

    parts: list[_Part]


def propose(
    settings: LanguageModelOptions, parts: Sequence[Named], language: str, taken: set[tuple[str, ...]]
) -> Iterator[TermSpec]:
    """Terms for the parts of one model, not yet in use. None has the words of `taken`, to which theirs are added."""
    for start in range(0, len(parts), _MOST_ASKED):
        asked = {str(named.target): named for named in parts[start : start + _MOST_ASKED]}
        for part in _ask(settings, asked, language):
            for name in map(clean, part.names[:MOST_EACH] if part.id in asked else ()):
                if 0 < len(words(name)) <= MOST_TERM_WORDS and len(name) <= _LONGEST and words(name) not in taken:
                    taken.add(words(name))
                    yield TermSpec(words=name, is_active=False, **asked[part.id].target._asdict())


def _ask(settings: LanguageModelOptions, asked: dict[str, Named], language: str) -> list[_Part]:
    kinds = {TermKind.MODEL: "kind of record", TermKind.FIELD: "field", TermKind.VALUE: "value"}
    described = [
        {"id": key, "is": kinds[named.target.kind], "of": named.group, "names": named.names}
        for key, named in asked.items()
    ]
    messages = [
        message("system", _TASK.format(most=MOST_EACH, language=language)),
        message("user", json.dumps(described, ensure_ascii=False)),
    ]
    reply = Chat(settings, Usage(), caller=None).ask(messages, schema=_Answer.model_json_schema())
    try:
        return _Answer.model_validate(reply.document).parts
    except ValidationError:
        raise ModelError("the answer is no list of names", reply.content) from None
