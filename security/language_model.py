"""The `LANGUAGE_MODEL` section of the `USHER` setting."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    JsonValue,
    PositiveInt,
    SecretStr,
    field_validator,
    model_validator,
)

_OWN_KEYS = {"model", "messages", "tools", "response_format", "stream"}


class LanguageModelOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", alias_generator=str.upper)

    base_url: HttpUrl
    """It has no default, so that nothing is sent to a server that the project did not name."""
    model: str = ""
    api_key: SecretStr | None = None
    timeout: Annotated[float, Field(gt=0, le=3600)] = 10
    """Seconds that one sentence or turn may wait in all."""
    ask: Literal["when_unsure", "always", "never"] = "when_unsure"
    extra_body: dict[str, JsonValue] = {}
    """Added to the body of every chat request."""
    daily_tokens: PositiveInt | None = None
    """For the whole site. Once a day's are spent, the local answer stands."""
    daily_tokens_per_user: PositiveInt | None = None
    embeddings_base_url: HttpUrl | None = None
    embeddings_api_key: SecretStr | None = None

    @field_validator("extra_body")
    @classmethod
    def _leaves_own_keys(cls, body: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := sorted(_OWN_KEYS & body.keys()):
            raise ValueError(f"leave out {', '.join(taken)}, which Usher decides")
        return body

    @model_validator(mode="after")
    def _names_a_model(self) -> Self:
        if self.ask != "never" and not self.model.strip():
            raise ValueError("give the MODEL, or set ASK to 'never' to use the server for embeddings only")
        return self
