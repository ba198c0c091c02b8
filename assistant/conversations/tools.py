"""Her pages and functions as a language model's tools, and what a model's call of one amounts to."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.functions.arguments import parse
from assistant.functions.catalog import FunctionProgram
from intents.enums import DataType
from intents.interpreters.llm import descriptions, mentions, opinions, prompts, proposals
from intents.interpreters.llm.client import ModelError
from intents.interpreters.llm.links import has_link
from intents.interpreters.llm.messages import Json, tool
from intents.pipeline.clarifications import Answers
from intents.pipeline.slots import Argument, Slot, to_json
from intents.resolution import Resolution, conclude
from realms.text.tokens import clean
from security.errors import Code, UsherError

MOST_PAGES = 8
MOST_FUNCTIONS = 10

_TYPES: dict[DataType, Json] = {
    DataType.INTEGER: {"type": "integer"},
    DataType.NUMERIC: {"type": "number"},
    DataType.BOOLEAN: {"type": "boolean"},
    DataType.DATE: {"type": "string", "format": "date"},
    DataType.DATETIME: {"type": "string", "format": "date-time"},
}


class Tools:
    def __init__(self, local: Resolution, used: Collection[str]) -> None:
        """The likeliest for her message, after the functions that the conversation has `used`."""
        self.inquiry, self._local = local.inquiry, local.interpretation
        programs = [self.inquiry.program(resolver) for resolver in prompts.ranked(self.inquiry, self._local)]
        pages = [program.resolver for program in programs if program.opens_page][:MOST_PAGES]
        self.pages = prompts.pages_among(self.inquiry, pages)
        functions = {p.resolver.object_name: p for p in programs if isinstance(p, FunctionProgram)}
        names = sorted(functions, key=lambda name: name not in used)[:MOST_FUNCTIONS]
        self.functions = {name: functions[name] for name in names}
        self.page_tool = "open_page"
        while self.page_tool in self.functions:
            self.page_tool += "_"

    def describe(self) -> list[Json]:
        """All pages share one tool, as a schema for each would take several times the tokens."""
        described = [self._describe(name, function) for name, function in self.functions.items()]
        if not self.pages:
            return described
        schema = proposals.schema(self.pages)
        return [
            *described,
            tool(self.page_tool, "Open one of the listed pages, or show the user an answer about its records.", schema),
        ]

    def open_page(self, given: object, typed: str) -> Resolution:
        try:
            proposal = proposals.validate(given, self.pages, typed)
        except ModelError:
            raise UsherError(Code.INVALID_ARGUMENT, _("That is no valid request for one of the pages.")) from None
        return conclude(self.inquiry, opinions.adopt(self.inquiry, self._local, proposal), Answers(self.inquiry))

    def find_function(self, name: str) -> FunctionProgram:
        """One that she may not use gets the same answer as one that the model made up."""
        if name not in self.functions:
            raise UsherError(Code.NOT_FOUND, _("No function of that name is available to you."))
        return self.functions[name]

    def read_arguments(self, function: FunctionProgram, given: object, typed: str) -> list[Argument]:
        if not isinstance(given, Mapping):
            return parse(function, given)
        if any(has_link(clean(value), typed) for value in given.values() if isinstance(value, str)):
            raise UsherError(Code.INVALID_ARGUMENT, _("An argument holds a link that you did not write."))
        keys = {
            name: to_json(row.pk)
            for name, slot in function.slots.items()
            if given.get(name) == proposals.THIS and (row := mentions.recalled(self.inquiry, slot))
        }
        return [
            replace(argument, values=(replace(argument.values[0], extracted=_("this one")),))
            if argument.slot.name in keys
            else argument
            for argument in parse(function, {**given, **keys})
        ]

    def _describe(self, name: str, function: FunctionProgram) -> Json:
        properties = {key: self._property(slot) for key, slot in function.slots.items()}
        required = [key for key, slot in function.slots.items() if slot.parameter.required]
        parameters = {"type": "object", "properties": properties, "required": required}
        return tool(name, descriptions.summary(function.resolver), parameters)

    def _property(self, slot: Slot) -> Json:
        schema: Json = {"type": "string"} | ({} if slot.holds_keys else _TYPES.get(slot.parameter.data_type, {}))
        notes = list(descriptions.notes(self.inquiry, slot))
        if slot.holds_keys:
            notes.append("their names" if slot.parameter.is_collection else "its name")
            schema = {"type": "array", "items": schema} if slot.parameter.is_collection else schema
        elif slot.domain:
            known = descriptions.known_values(self.inquiry, slot.domain)
            described = list(map(descriptions.describe_value, known))
            if known and len(known) == len(slot.domain.values):
                schema["enum"] = [item.value for item in known]
            elif not known and slot.parameter.data_type is not DataType.BOOLEAN:
                schema = {"type": "string"}
            if "enum" not in schema or described != [str(item.value) for item in known]:
                notes += [f"such as {', '.join(described)}"] if described else []
        return {**schema, "description": "; ".join(note.rstrip(".") for note in notes)} if notes else schema
