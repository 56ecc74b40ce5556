"""Discord's settings, and the invite link."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

PERMISSIONS = 52224
"""View Channel, Send Messages, Embed Links and Attach Files."""


class DiscordSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WORDBRIDGE_DISCORD_", env_ignore_empty=True)

    token: SecretStr | None = None
    application_id: int | None = None
    api_url: str = "https://discord.com/api/v10"
    gateway_url: str = "wss://gateway.discord.gg/"


def invite_link(application_id: int | None) -> str:
    client_id = application_id or "YOUR_APPLICATION_ID"
    return f"https://discord.com/oauth2/authorize?client_id={client_id}&scope=bot+applications.commands&permissions={PERMISSIONS}"
