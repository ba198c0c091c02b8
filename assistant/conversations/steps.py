"""A language model's own messages, kept with their turn so that they can go back to it as they came."""

from uuid import UUID

from pydantic import BaseModel

from assistant.models import Turn
from intents.interpreters.llm.chat import chat_settings
from intents.interpreters.llm.messages import Json

LONGEST_STEP = 100_000
"""Characters. A longer one is not kept, and its calls are told like those that Usher made itself."""


class Outcome(BaseModel):
    """What came of one tool call."""

    call: UUID | None = None
    """The `FunctionCall`, whose result may come later."""
    error: str = ""
    shown: str = ""
    """What the user was told about the page."""


class Step(BaseModel):
    model: str
    message: Json
    outcomes: list[Outcome] = []
    """One for each of the message's tool calls."""


def keep(turn: Turn, step: Step) -> None:
    """Add it to the turn, unsaved, as a line of JSON."""
    if len(line := step.model_dump_json(exclude_defaults=True)) <= LONGEST_STEP:
        turn.model_steps += f"{line}\n"


def steps_of(turn: Turn) -> list[Step]:
    """Those of the present model. Another would refuse their signatures."""
    settings = chat_settings()
    steps = (Step.model_validate_json(line) for line in turn.model_steps.split("\n") if line)
    return [step for step in steps if settings and step.model == settings.model]
