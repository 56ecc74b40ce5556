"""The operator's settings, from WORDBRIDGE_* environment variables. docs/operating.md lists them."""

from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from wordbridge.engines import ENGINES
from wordbridge.errors import BadInput


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WORDBRIDGE_", env_ignore_empty=True)

    data: Path | None = None
    state: Path = Field(default_factory=lambda: platformdirs.user_state_path("wordbridge"))
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    vectors_file: Path | None = None
    isa_file: Path | None = None
    monitor_host: str = "127.0.0.1"
    monitor_port: int | None = None
    log_level: Literal["debug", "info", "warning"] = "info"
    engines: Annotated[tuple[str, ...], NoDecode] = ENGINES

    @field_validator("engines", mode="before")
    @classmethod
    def _known_engines(cls, value: str | tuple[str, ...]) -> tuple[str, ...]:
        names = tuple(value.lower().replace(",", " ").split() if isinstance(value, str) else value)
        if unknown := set(names) - set(ENGINES):
            raise ValueError(f"there is no engine “{min(unknown)}”; choose from {', '.join(ENGINES)}")
        return names

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, value: str) -> str:
        return value.lower()

    @field_validator("redis_url")
    @classmethod
    def _well_formed(cls, url: SecretStr) -> SecretStr:
        if url:
            from redis.connection import parse_url  # slow to import, and most runs have no Redis

            parse_url(url.get_secret_value())
        return url


def from_environment[T: BaseSettings](kind: type[T]) -> T:
    """A wrong setting is reported by its variable's name, and never with its value, which may be a secret."""
    try:
        return kind()
    except ValidationError as error:
        first = error.errors()[0]
        variable = f"{kind.model_config.get('env_prefix')}{first['loc'][0]}".upper()
        raise BadInput(f"{variable} is wrong: {first['msg'].removeprefix('Value error, ')}.") from None
