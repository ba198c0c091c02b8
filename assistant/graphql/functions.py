"""The GraphQL types and root field that describe functions."""

from enum import Enum
from typing import Self

import strawberry
from strawberry.scalars import JSON

from assistant.functions.calls import default_buttons
from assistant.functions.catalog import FunctionProgram, available_functions
from assistant.functions.specs import OptionSpec
from intents.enums import DataType
from intents.pipeline.slots import Slot
from realms.text.translations import localize
from security.gate import Rule, caller_of


@strawberry.type
class ConfirmOption:
    code: str
    caption: str
    style_is_primary: bool

    @classmethod
    def of(cls, option: OptionSpec) -> Self:
        return cls(code=option.code, caption=localize(option.caption), style_is_primary=option.style_is_primary)


@strawberry.enum
class FunctionParameterType(Enum):
    STRING = DataType.CHARACTER.value
    INTEGER = DataType.INTEGER.value
    NUMBER = DataType.NUMERIC.value
    BOOLEAN = DataType.BOOLEAN.value
    DATE = DataType.DATE.value
    DATETIME = DataType.DATETIME.value
    ENUMERATION = "enumeration"
    RECORD = "record"


@strawberry.type
class FunctionChoice:
    value: JSON
    description: str


@strawberry.type
class FunctionParameter:
    name: str
    label: str
    description: str
    type: FunctionParameterType
    required: bool
    is_list: bool = strawberry.field(description="It takes several records, as a JSON list.")
    choices: list[FunctionChoice] = strawberry.field(description="An enumeration's values, unless they are protected.")

    @classmethod
    def of(cls, slot: Slot) -> Self:
        parameter, domain = slot.parameter, slot.domain
        kind = "record" if slot.holds_keys else "enumeration" if domain else parameter.data_type.value
        known = domain.values if domain and not domain.realm.is_protected else ()
        return cls(
            name=parameter.name,
            label=parameter.caption,
            description=localize(parameter.description),
            type=FunctionParameterType(kind),
            required=parameter.required,
            is_list=parameter.is_collection,
            choices=[FunctionChoice(value=JSON(item.value), description=localize(item.description)) for item in known],
        )


@strawberry.type
class Function:
    name: str
    title: str
    description: str
    examples: list[str]
    parameters: list[FunctionParameter]
    confirm_options: list[ConfirmOption] = strawberry.field(description="Empty if it runs at once.")

    @classmethod
    def of(cls, function: FunctionProgram) -> Self:
        spec = function.resolver
        buttons = (spec.confirm_options or default_buttons()) if function.asks else ()
        return cls(
            name=spec.object_name,
            title=localize(spec.title),
            description=localize(spec.description),
            examples=[localize(example) for example in spec.examples],
            parameters=[FunctionParameter.of(slot) for slot in function.slots.values()],
            confirm_options=[ConfirmOption.of(button) for button in buttons],
        )


@strawberry.type
class FunctionsQuery:
    @strawberry.field(extensions=[Rule()], description="The custom functions that the caller may use.")
    def functions(self, info: strawberry.Info) -> list[Function]:
        return [Function.of(function) for function in available_functions(caller_of(info))]
