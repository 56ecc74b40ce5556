"""`wordbridge run` and `wordbridge manifest`: whichever chat platforms have tokens."""

import argparse
import asyncio
import json
import os
import re

from wordbridge.errors import BadInput
from wordbridge_adapters.discord.settings import DiscordSettings, invite_link
from wordbridge_adapters.slack.manifest import manifest
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_adapters.terminal.shell import Shell
from wordbridge_bot.replies import Reply, line
from wordbridge_bot.settings import from_environment

NO_TOKENS = (
    "No chat platform has a token. Set WORDBRIDGE_SLACK_BOT_TOKEN and WORDBRIDGE_SLACK_APP_TOKEN, or "
    "WORDBRIDGE_DISCORD_TOKEN. `wordbridge chat` needs none."
)


def configured() -> tuple[SlackSettings | None, DiscordSettings | None]:
    slack, discord = from_environment(SlackSettings), from_environment(DiscordSettings)
    return (
        slack if slack.bot_token or slack.app_token or slack.client_id else None,
        discord if discord.token else None,
    )


def describe_apps(parser: argparse.ArgumentParser, shell: Shell) -> Reply:
    parser.add_argument("platform", nargs="?", choices=("slack", "discord"))
    parser.add_argument("--url", help="the public address of /slack/events, to use signed HTTP")
    options = parser.parse_args(shell.words)
    platform = options.platform
    if options.url and not re.fullmatch(r"https?://\S+/slack/events", options.url):
        raise BadInput("--url must be like https://HOST/slack/events.")
    slack = manifest(shell.bot.commands, from_environment(SlackSettings), options.url)
    link = invite_link(from_environment(DiscordSettings).application_id)
    texts = {"slack": json.dumps(slack, indent=2), "discord": link}
    both = f"Slack app manifest:\n{texts['slack']}\n\nDiscord invite link:\n{link}"
    return Reply((line(texts[platform] if platform else both),), {"slack": slack, "discord_invite": link})


def run(parser: argparse.ArgumentParser, shell: Shell) -> None:
    from wordbridge_adapters.logs import log_as_json
    from wordbridge_adapters.serving import serve  # the SDKs are slow to import

    parser.parse_args(shell.words)
    slack, discord = configured()
    if not slack and not discord:
        raise BadInput(NO_TOKENS)
    shell.bot.platforms.remove(shell.room)
    log_as_json(shell.settings.log_level)
    os.environ["TQDM_DISABLE"] = "1"  # set-up's progress bars would break the log's lines
    asyncio.run(serve(shell.bot, shell.settings, slack, discord))
