"""Connects to Slack, by Socket Mode or signed HTTP, and checks the tokens."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import ClientError, web
from pydantic import SecretStr
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from wordbridge.errors import BadInput, Unavailable
from wordbridge_adapters.slack.listeners import Listeners
from wordbridge_adapters.slack.manifest import SCOPES
from wordbridge_adapters.slack.platform import SlackPlatform
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_bot import upkeep
from wordbridge_bot.workers import Workers


class Uninstalled(BadInput):
    """The token's workspace has removed the app."""


@asynccontextmanager
async def serving(workers: Workers, settings: SlackSettings) -> AsyncIterator[None]:
    # The SDK would retry a bad app token for ever, and say little.
    try:
        community = f"slack:{(await _identity(settings, ('commands',)))['team_id']}"
    except Uninstalled:
        # It happened while we were away. One token serves one workspace, so no other is ours to keep.
        await workers.call(lambda bot: upkeep.reconcile(bot, "slack:", present=set()))
        raise
    # With this in the environment Bolt switches to OAuth, and ignores the bot token.
    os.environ.pop("SLACK_CLIENT_ID", None)
    app = AsyncApp(client=_client(settings), signing_secret=_secret(settings.signing_secret))
    platform = SlackPlatform(app.client, community)
    workers.bot.platforms.append(platform)
    await workers.call(lambda bot: upkeep.set_installed(bot, community, installed=True))
    Listeners(workers, settings, platform).register(app)
    if settings.app_token:
        socket = AsyncSocketModeHandler(app, _secret(settings.app_token))
        try:
            await socket.connect_async()
            yield
        finally:
            await socket.close_async()
    else:
        runner = web.AppRunner(app.web_app(), access_log=None)
        await runner.setup()
        try:
            await _listen(runner, settings)
            yield
        finally:
            await runner.cleanup()


async def check(settings: SlackSettings) -> str:
    """Says what works, or raises an error that says what to mend."""
    identity = await _identity(settings, SCOPES)
    way = "Socket Mode" if settings.app_token else "signed HTTP"
    return f"workspace {identity.get('team')} (slack:{identity['team_id']}), by {way}"


async def _identity(settings: SlackSettings, scopes: tuple[str, ...]) -> AsyncSlackResponse:
    if not settings.bot_token:
        raise BadInput("Set WORDBRIDGE_SLACK_BOT_TOKEN to the xoxb- token under OAuth & Permissions.")
    if not settings.app_token and not settings.signing_secret:
        raise BadInput(
            "Set WORDBRIDGE_SLACK_APP_TOKEN to an xapp- token with connections:write (under Basic Information), "
            "or WORDBRIDGE_SLACK_SIGNING_SECRET to serve signed HTTP."
        )
    client = _client(settings)
    remedy = "WORDBRIDGE_SLACK_BOT_TOKEN ({}). Copy the xoxb- token from OAuth & Permissions."
    try:
        identity = await client.auth_test()
        if settings.app_token:
            remedy = "WORDBRIDGE_SLACK_APP_TOKEN ({}). Make an xapp- token with connections:write."
            await client.apps_connections_open(app_token=_secret(settings.app_token))
    except SlackApiError as error:
        code = error.response.get("error")
        raise (Uninstalled if code == "account_inactive" else BadInput)(
            f"Slack refused {remedy.format(code)}"
        ) from error
    except (ClientError, TimeoutError) as error:
        raise Unavailable(f"Cannot reach Slack at {settings.api_url}. Check the network.") from error
    granted = {name.lower(): value for name, value in identity.headers.items()}.get("x-oauth-scopes")
    if granted and (missing := set(scopes) - set(granted.replace(" ", "").split(","))):
        raise BadInput(
            f"The Slack app lacks {', '.join(sorted(missing))}. Paste in `wordbridge manifest slack` and reinstall."
        )
    return identity


async def _listen(runner: web.AppRunner, settings: SlackSettings) -> None:
    try:
        await web.TCPSite(runner, settings.host, settings.port).start()
    except OSError as error:
        raise Unavailable(
            f"Cannot listen for Slack ({error.strerror}). Set WORDBRIDGE_SLACK_PORT."
        ) from error


def _client(settings: SlackSettings) -> AsyncWebClient:
    # The default handlers resend after a dropped connection, which can post twice.
    handlers = [AsyncRateLimitErrorRetryHandler()]
    return AsyncWebClient(_secret(settings.bot_token), base_url=settings.api_url, retry_handlers=[*handlers])


def _secret(value: SecretStr | None) -> str:
    return value.get_secret_value() if value else ""
