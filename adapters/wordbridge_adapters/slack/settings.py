"""Slack's settings, and the names of our slash commands."""

import re
from collections.abc import Mapping
from typing import Annotated

from cryptography.fernet import Fernet, MultiFernet
from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from wordbridge.errors import BadInput
from wordbridge_bot.command import Command

MAIN = "wordbridge"
# Slack rejects a whole manifest that uses one of its own commands' names.
_RESERVED = re.compile(
    "/(active|apps|archive|away|collapse|dm|dnd|expand|feed|feedback|help|huddle|invite|join|leave|me|msg|mute"
    "|open|people|pro|remind|remove|rename|search|shortcuts|shrug|status|topic|who)"
)


class SlackSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WORDBRIDGE_SLACK_", env_ignore_empty=True)

    bot_token: SecretStr | None = None
    app_token: SecretStr | None = None
    signing_secret: SecretStr | None = None
    client_id: str | None = None
    client_secret: SecretStr | None = None
    token_key: SecretStr | None = None
    """Keys with commas between. The first seals tokens, and any may open them."""
    host: str = "127.0.0.1"
    port: int = 3000
    api_url: str = "https://slack.com/api/"
    commands: Annotated[dict[str, str], NoDecode] = {}
    """New names for slash commands, as `connect=/link,pun=`. An empty one leaves the command out."""

    @field_validator("commands", mode="before")
    @classmethod
    def _renamings(cls, value: str | dict[str, str]) -> dict[str, str]:
        if isinstance(value, dict):
            return value
        pairs = [item.partition("=") for item in value.lower().split(",") if item.strip()]
        if not all(equals for _, equals, _ in pairs):
            raise ValueError("write it as connect=/link,pun=")
        return {old.strip(" /"): new.strip(" /") for old, _, new in pairs}

    @property
    def keys(self) -> MultiFernet:
        try:
            keys = revealed(self.token_key).replace("+", "-").replace("/", "_")  # Fernet's kind of base64
            return MultiFernet([Fernet(key.strip()) for key in keys.split(",")])
        except ValueError:
            raise BadInput(
                "Set WORDBRIDGE_SLACK_TOKEN_KEY to the output of: openssl rand -base64 32"
            ) from None

    def check_complete(self) -> None:
        if revealed(self.bot_token).startswith("xapp-"):
            raise BadInput(
                "WORDBRIDGE_SLACK_BOT_TOKEN holds the xapp- token, which belongs in WORDBRIDGE_SLACK_APP_TOKEN."
            )
        if self.client_id and (self.bot_token or not self.client_secret):
            raise BadInput(
                "With WORDBRIDGE_SLACK_CLIENT_ID, set WORDBRIDGE_SLACK_CLIENT_SECRET (under Basic Information), "
                "and no WORDBRIDGE_SLACK_BOT_TOKEN."
            )
        if not (self.keys if self.client_id else self.bot_token):
            raise BadInput("Set WORDBRIDGE_SLACK_BOT_TOKEN to the xoxb- token under OAuth & Permissions.")
        if not self.app_token and not self.signing_secret:
            raise BadInput(
                "Set WORDBRIDGE_SLACK_APP_TOKEN to an xapp- token with connections:write (under Basic Information), "
                "or WORDBRIDGE_SLACK_SIGNING_SECRET to serve signed HTTP."
            )

    def slash_commands(self, commands: Mapping[str, Command]) -> dict[str, Command | None]:
        """What each slash command runs. The main one, which takes any command, is first and maps to None."""
        if unknown := set(self.commands) - {MAIN, *commands}:
            raise BadInput(
                f"WORDBRIDGE_SLACK_COMMANDS renames “{min(unknown)}”, which is not an enabled command."
            )
        slashes: dict[str, Command | None] = {f"/{self.commands.get(MAIN) or MAIN}": None}
        for command in commands.values():
            if name := self.commands.get(command.name, command.name if command.short_on_slack else ""):
                if f"/{name}" in slashes:
                    raise BadInput(f"WORDBRIDGE_SLACK_COMMANDS gives two commands the name /{name}.")
                slashes[f"/{name}"] = command
        for slash in slashes:
            if _RESERVED.fullmatch(slash) or not re.fullmatch(r"/[a-z0-9_-]{1,31}", slash):
                raise BadInput(
                    f"Slack does not allow a command named {slash}. Mend WORDBRIDGE_SLACK_COMMANDS."
                )
        return slashes


def revealed(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""
