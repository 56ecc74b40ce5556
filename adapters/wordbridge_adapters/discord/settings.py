"""Discord's settings, and the invite link."""

from typing import Annotated

from pydantic import NonNegativeInt, PositiveInt, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

PERMISSIONS = 52224
"""View Channel, Send Messages, Embed Links and Attach Files."""


class DiscordSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WORDBRIDGE_DISCORD_", env_ignore_empty=True)

    token: SecretStr | None = None
    application_id: int | None = None
    shard_count: PositiveInt | None = None
    """Discord chooses it, if it is left out."""
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode] = None
    api_url: str = "https://discord.com/api/v10"
    gateway_url: str = "wss://gateway.discord.gg/"

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _below_the_count(cls, typed: str | None, info: ValidationInfo) -> list[int] | None:
        ids = [int(each) for each in typed.replace(",", " ").split()] if typed else None
        if ids and max(ids) >= (info.data.get("shard_count") or 0):
            raise ValueError("each must be below WORDBRIDGE_DISCORD_SHARD_COUNT")
        return ids


def invite_link(application_id: int | None) -> str:
    client_id = application_id or "YOUR_APPLICATION_ID"
    return f"https://discord.com/oauth2/authorize?client_id={client_id}&scope=bot+applications.commands&permissions={PERMISSIONS}"
