"""Declares custom functions. Each installed app's `assistant_functions.py` is imported at start-up."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit
from uuid import UUID

from django.http import HttpRequest

from assistant.enums import ResponseType

__all__ = ["Call", "ConfirmOption", "Parameter", "Response", "function"]


@dataclass(frozen=True)
class Call:
    """A handler's first argument."""

    id: UUID
    user: Any
    request: HttpRequest
    option: str | None = None
    """The code of the button that was pressed, or None if she was not asked."""


@dataclass(frozen=True)
class Response:
    """What a handler returns."""

    type: ResponseType
    message: str
    url: str = ""
    """A page that the user is offered beside the message. A language model never sees it."""
    link_text: str = ""

    def __post_init__(self) -> None:
        if not self.url.isprintable() or urlsplit(self.url.strip()).scheme not in ("", "http", "https"):
            raise ValueError(f"A response's url must be a path or an http(s) address, not {self.url!r}.")

    @classmethod
    def to_user(cls, message: object, *, url: object = "", link_text: object = "") -> Self:
        """Shown as it is."""
        return cls(ResponseType.RESPONSE_TO_END_USER, str(message), str(url or ""), str(link_text))

    @classmethod
    def to_ai(cls, message: object, *, url: object = "", link_text: object = "") -> Self:
        """For the assistant, which decides what comes next. With no language model it is relayed."""
        return cls(ResponseType.RESPONSE_TO_AI, str(message), str(url or ""), str(link_text))

    @classmethod
    def error(cls, message: object) -> Self:
        """Like `to_ai`, and the handler's writes are undone."""
        return cls(ResponseType.ERROR, str(message))


@dataclass(frozen=True)
class ConfirmOption:
    code: str
    caption: object
    style_is_primary: bool = False


@dataclass(frozen=True)
class Parameter:
    """Says more of a parameter, as in `Annotated[int, Parameter("How many to order")]`."""

    description: object = ""
    _: KW_ONLY
    label: object = ""
    permission: str = ""
    """What she needs on the row of a model argument."""


@dataclass(frozen=True, eq=False)
class Declaration:
    handler: Callable[..., Response | Awaitable[Response]]
    name: str
    permission: str
    title: object
    description: object
    examples: Sequence[object]
    ask_for_confirmation: bool
    confirm_options: Sequence[ConfirmOption]

    @property
    def path(self) -> str:
        return f"{self.handler.__module__}.{self.handler.__qualname__}"


H = TypeVar("H", bound=Callable[..., Response | Awaitable[Response]])

declarations: dict[tuple[str, str], Declaration] = {}
"""By path and name, so that two handlers with one name are both seen by the checks."""


def function(
    bare: None = None,
    /,
    *,
    permission: str = "",
    name: str = "",
    title: object = "",
    description: object = "",
    examples: Sequence[object] = (),
    ask_for_confirmation: bool = True,
    confirm_options: Sequence[ConfirmOption] = (),
) -> Callable[[H], H]:
    """Offer a handler to the users who have `permission`. Mistakes are reported by `manage.py check`.

    By default the name is the handler's, the title is that name in words, and the description is the docstring's
    summary. With `confirm_options` the handler runs after any of them, and reads its code from `call.option`.
    """

    def register(handler: H) -> H:
        declaration = Declaration(
            handler,
            name or handler.__name__,
            permission,
            title,
            description,
            examples,
            ask_for_confirmation,
            confirm_options,
        )
        declarations[declaration.path, declaration.name] = declaration
        return handler

    # `@function` with no parentheses has no permission, which the checks then say.
    return register if bare is None else register(bare)


def find_declaration(name: str) -> Declaration | None:
    return next((declaration for declaration in declarations.values() if declaration.name == name), None)
