"""The app manifest, from the command table."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urljoin

from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_bot.command import Command

SCOPES = ("commands", "chat:write", "chat:write.public", "files:write", "im:write", "users:read")


def manifest(
    commands: Mapping[str, Command], settings: SlackSettings, url: str | None = None
) -> dict[str, Any]:
    """For Socket Mode, or for signed HTTP if `url` is the public address of /slack/events."""
    slash_commands = [
        {
            "command": slash,
            "description": command.summary if command else "Plays with words. Start with: help",
            "usage_hint": command.examples[0] or command.argument if command else " | ".join(commands),
            "should_escape": True,
            **({"url": url} if url else {}),
        }
        for slash, command in settings.slash_commands(commands).items()
    ]
    shortcuts = [
        {"name": c.message_action, "type": "message", "callback_id": shortcut_id(c), "description": c.summary}
        for c in commands.values()
        if c.message_action
    ]
    return {
        "display_information": {
            "name": "Wordbridge",
            "description": "Wordplay for writers and their friends.",
        },
        "features": {
            "bot_user": {"display_name": "wordbridge", "always_online": True},
            # Pictures go to the member's direct messages, which this tab shows.
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "slash_commands": slash_commands,
            **({"shortcuts": shortcuts} if shortcuts else {}),
        },
        "oauth_config": {
            "scopes": {"bot": list(SCOPES)},
            **({"redirect_urls": [urljoin(url, "oauth_redirect")]} if url else {}),
        },
        "settings": {
            "interactivity": {"is_enabled": True, **({"request_url": url} if url else {})},
            "event_subscriptions": {
                "bot_events": ["app_uninstalled", "tokens_revoked"],
                **({"request_url": url} if url else {}),
            },
            "socket_mode_enabled": url is None,
        },
    }


def shortcut_id(command: Command) -> str:
    return f"wordbridge_{command.name}"
