"""Connects to Slack, by Socket Mode or signed HTTP, and checks the tokens."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import ClientError, web
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltContext
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from wordbridge.errors import BadInput, Unavailable
from wordbridge_adapters.listening import listening
from wordbridge_adapters.monitor import Check
from wordbridge_adapters.slack.listeners import Body, Listener, Listeners
from wordbridge_adapters.slack.manifest import SCOPES
from wordbridge_adapters.slack.oauth import Installations
from wordbridge_adapters.slack.platform import SlackPlatform
from wordbridge_adapters.slack.settings import SlackSettings, revealed
from wordbridge_adapters.slack.workspaces import OneWorkspace, Workspaces, web_client
from wordbridge_bot import upkeep
from wordbridge_bot.workers import Workers


class Uninstalled(BadInput):
    """The token's workspace has removed the app."""


@asynccontextmanager
async def serving(workers: Workers, settings: SlackSettings) -> AsyncIterator[Check]:
    """Gives a check of the connection. On leaving, it takes no more requests, and finishes those in hand."""
    workspaces = await _workspaces(workers, settings)
    app = _app(workers, settings, workspaces)
    socket = AsyncSocketModeHandler(app, revealed(settings.app_token)) if settings.app_token else None

    async def is_connected() -> bool:
        return not socket or await socket.client.is_connected()

    async with AsyncExitStack() as stack:
        stack.push_async_callback(workers.finish)
        site = web.Application() if socket else app.web_app()
        if isinstance(workspaces, Installations):
            site.add_routes(workspaces.routes())
        if site.router.routes():
            await stack.enter_async_context(
                listening(site, settings.host, settings.port, "Set WORDBRIDGE_SLACK_PORT.")
            )
        if socket:
            stack.push_async_callback(socket.close_async)
            await socket.connect_async()
        yield is_connected


async def check(settings: SlackSettings) -> str:
    """Says what works, or raises an error that says what to mend."""
    identity = await _identity(settings, SCOPES)
    whom = (
        f"workspace {identity.get('team')} (slack:{identity['team_id']})"
        if identity
        else "any that installs it"
    )
    return f"{whom}, by {'Socket Mode' if settings.app_token else 'signed HTTP'}"


async def _workspaces(workers: Workers, settings: SlackSettings) -> Workspaces:
    # The SDK would retry a bad app token for ever, and say little.
    if (identity := await _identity(settings, ("commands",))) is None:
        await (installations := Installations(workers, settings)).reseal()
        return installations
    only = OneWorkspace(web_client(revealed(settings.bot_token), settings.api_url), identity["team_id"])
    await workers.call(lambda bot: upkeep.set_installed(bot, only.community(None), installed=True))
    return only


def _app(workers: Workers, settings: SlackSettings, workspaces: Workspaces) -> AsyncApp:
    async def authorize(enterprise_id: str | None, team_id: str | None) -> AuthorizeResult:
        """Tokens are looked up later, so that no acknowledgement waits for the database."""
        return AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id)

    def adapted(listener: Listener) -> object:
        async def listen(ack: AsyncAck, body: Body, context: AsyncBoltContext) -> None:
            workers.handle(listener(body, workspaces.community(context.team_id)))
            await ack()

        return listen

    for name in ("SLACK_CLIENT_ID", "SLACK_BOT_TOKEN"):  # Bolt would take these up by itself
        os.environ.pop(name, None)
    app = AsyncApp(
        client=web_client(None, settings.api_url),
        signing_secret=revealed(settings.signing_secret),
        authorize=authorize,
    )
    workers.bot.platforms.append(platform := SlackPlatform(workspaces, asyncio.get_running_loop()))
    listeners = Listeners(workers, settings, platform)
    listeners.register(app, adapted)
    listeners.register_removals(app, adapted)
    return app


async def _identity(settings: SlackSettings, scopes: tuple[str, ...]) -> AsyncSlackResponse | None:
    """Of the bot token. With OAuth there is none."""
    settings.check_complete()
    client, identity = web_client(revealed(settings.bot_token), settings.api_url), None
    remedy = "WORDBRIDGE_SLACK_BOT_TOKEN ({}). Copy the xoxb- token from OAuth & Permissions."
    try:
        if not settings.client_id:
            identity = await client.auth_test()
        if settings.app_token:
            remedy = "WORDBRIDGE_SLACK_APP_TOKEN ({}). Make an xapp- token with connections:write."
            await client.apps_connections_open(app_token=revealed(settings.app_token))
    except SlackApiError as error:
        if getattr(error.response, "status_code", 500) != 200:
            raise Unavailable("Slack has trouble of its own just now. Try again soon.") from error
        code = error.response.get("error")
        raise (Uninstalled if code == "account_inactive" else BadInput)(
            f"Slack refused {remedy.format(code)}"
        ) from error
    except (ClientError, TimeoutError) as error:
        raise Unavailable(f"Cannot reach Slack at {settings.api_url}. Check the network.") from error
    headers = {name.lower(): value for name, value in identity.headers.items()} if identity else {}
    if (granted := headers.get("x-oauth-scopes")) and (
        missing := set(scopes) - set(granted.replace(" ", "").split(","))
    ):
        raise BadInput(
            f"The Slack app lacks {', '.join(sorted(missing))}. Paste in `wordbridge manifest slack` and reinstall."
        )
    return identity
