"""Tries each thing that Usher asks of the configured server. Nothing of the project's is sent."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.utils.text import Truncator

from intents.interpreters.llm import embeddings, prompts, proposals
from intents.interpreters.llm.chat import Chat
from intents.interpreters.llm.client import ModelError, server_at
from intents.interpreters.llm.messages import calling, message, tool, with_results
from intents.metadata.catalog import current_catalog
from intents.pipeline.inquiry import Usage
from realms.text.tokens import clean
from security.conf import options
from security.errors import Code, UsherError
from security.language_model import LanguageModelOptions

_PAGES = "Pages, each with its parameters:\n# lamps: List the lamps.\ncolour (text)\n# help: Read the manual."
_TOOL = tool(
    "count_lamps",
    "Count the lamps of a colour.",
    {"type": "object", "properties": {"colour": {"type": "string"}}, "required": ["colour"]},
)
_QUESTION = message("user", "Count the lamps whose colour is green.")
_REPAIRS = {
    "HTTP 400": "Check MODEL and EXTRA_BODY.",
    "HTTP 401": "Check API_KEY.",
    "HTTP 403": "Check API_KEY.",
    "HTTP 404": "Check MODEL, and BASE_URL, which usually ends in /v1.",
    "HTTP 3": "Redirects are not followed: give the final address as BASE_URL.",
    "connection": "Check BASE_URL, and that the server runs.",
    "in time": "Raise TIMEOUT, or use a faster model.",
    "no tool": "Choose a model that takes tools, and turn them on in the server.",
}


@dataclass(frozen=True)
class Finding:
    subject: str
    works: bool
    note: str


def diagnose() -> Iterator[Finding]:
    if not (settings := options().language_model):
        raise UsherError(Code.NOT_READY, "No language model is configured. Set USHER['LANGUAGE_MODEL'].")
    trials = {"Interpreting": _interpret, "Tool calls": _call_tool, "Tool results": _read_result}
    for subject, trial in trials.items() if settings.ask != "never" else ():
        yield _find(settings, subject, partial(_measure, settings, trial))
    profile = current_catalog().wanted_profile
    if profile.provider == embeddings.PROVIDER:
        yield _find(settings, "Embeddings", partial(_embed, profile.model))
    else:
        yield Finding("Embeddings", True, f"locally: the search profile's provider is {profile.provider}.")


def _find(settings: LanguageModelOptions, subject: str, trial: Callable[[], str]) -> Finding:
    server_at.cache_clear()  # One failure must not keep the next trial from the server.
    try:
        return Finding(subject, True, trial())
    except (ModelError, UsherError) as error:
        cause = error.__cause__ if isinstance(error.__cause__, ModelError) else error
        detail = cause.detail if isinstance(cause, ModelError) else ""
        for key in filter(None, (settings.api_key, settings.embeddings_api_key)):
            detail = detail.replace(key.get_secret_value(), "***")
        repair = next((repair for sign, repair in _REPAIRS.items() if sign in str(cause)), "")
        said = f"[{Truncator(clean(detail)).chars(300)}]" if detail else ""
        return Finding(subject, False, " ".join(filter(None, [f"{cause}.", repair, said])))


def _measure(settings: LanguageModelOptions, trial: Callable[[Chat], str]) -> str:
    note = trial(Chat(settings, usage := Usage(), caller=None))
    tokens = f"{usage.prompt_tokens} prompt and {usage.completion_tokens} completion tokens"
    return f"{note}: {tokens}, {usage.milliseconds:.0f} ms."


def _interpret(chat: Chat) -> str:
    sentence, pages = "show the green lamps", ["lamps", "help", proposals.NONE]
    messages = [message("system", f"{prompts.TASK}\n\n{_PAGES}"), message("user", sentence)]
    reply = chat.ask(messages, schema=proposals.schema(pages))
    if proposals.validate(reply.document, pages, sentence).page != "lamps":
        raise ModelError("the model chose the wrong one of two pages", reply.content)
    return f"with response_format {chat.dialect.format}"


def _call_tool(chat: Chat) -> str:
    reply = chat.ask([_QUESTION], tools=[_TOOL])
    if not reply.tool_calls:
        raise ModelError("the model called no tool", reply.content)
    if not isinstance(reply.tool_calls[0].given, dict) or reply.tool_calls[0].name != "count_lamps":
        raise ModelError("the call is malformed", repr(reply.tool_calls[0]))
    return "with valid arguments" + ("" if chat.dialect.reasons_with_tools else ", and reasoning_effort none")


def _read_result(chat: Chat) -> str:
    messages = with_results([_QUESTION], calling([("count_lamps", {"colour": "green"})]), ["There are 73."])
    reply = chat.ask(messages, tools=[_TOOL])
    if "73" not in reply.content:
        raise ModelError("the answer does not use the function's result", reply.content)
    return "and are used in the answer"


def _embed(model: str) -> str:
    return f"with {embeddings.Remote(model).encode(['one lamp', 'two lamps']).shape[1]} dimensions."
