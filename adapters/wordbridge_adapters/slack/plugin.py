"""Adds Wordbridge to an existing Bolt app, synchronous or not. See docs/plugin.md."""

import asyncio
import contextlib
import threading
from collections.abc import Collection, Mapping
from typing import Any

from slack_bolt import App
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from wordbridge.errors import Unavailable
from wordbridge_adapters.slack.listeners import Body, Listener, Listeners
from wordbridge_adapters.slack.platform import SlackPlatform
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_adapters.slack.workspaces import PREFIX, web_client
from wordbridge_bot import upkeep
from wordbridge_bot.bot import Bot
from wordbridge_bot.platform import TryLater
from wordbridge_bot.settings import Settings, from_environment
from wordbridge_bot.workers import Workers


def register(
    app: App | AsyncApp, commands: Collection[str] | None = None, names: Mapping[str, str] | None = None
) -> Plugin:
    """`commands` picks those to add. `names` renames slash commands, and an empty name leaves one out."""
    settings = from_environment(SlackSettings)
    renamed = {name: new.strip("/") for name, new in (names or {}).items()}
    settings = settings.model_copy(update={"commands": settings.commands | renamed})
    return Plugin(
        app, Bot.from_settings(from_environment(Settings), commands and [*commands, "help"]), settings
    )


class Plugin:
    """It has an event loop of its own, so it needs none of the host's, and never holds it up."""

    def __init__(self, app: App | AsyncApp, bot: Bot, settings: SlackSettings) -> None:
        self._workers, self._workspaces = Workers(bot), _HostsWorkspaces(app)
        self._loop, self._is_async = asyncio.new_event_loop(), isinstance(app, AsyncApp)
        bot.platforms.append(platform := SlackPlatform(self._workspaces, self._loop))
        Listeners(self._workers, settings, platform).register(app, self._adapted)
        self._thread = threading.Thread(target=self._loop.run_forever, name="wordbridge", daemon=True)
        self._thread.start()
        self._workers.start_preparing()
        self._workers.start_upkeep()

    def uninstalled(self, team: str) -> None:
        """Starts the grace period, after which that workspace's data is erased. It blocks."""
        upkeep.set_installed(self._workers.bot, self._workspaces.community(team), installed=False)
        asyncio.run_coroutine_threadsafe(
            self._workspaces.forget(self._workspaces.community(team)), self._loop
        )

    def close(self) -> None:
        """Finishes the requests in hand, and stops. It blocks."""
        self._workers.is_open = False
        asyncio.run_coroutine_threadsafe(self._workers.finish(), self._loop).result()
        self._workers.close()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _adapted(self, listener: Listener) -> object:
        def take_over(body: Body, context: Any) -> None:
            if not self._workers.is_open:
                return
            is_first = not self._workspaces.knows(context)
            community = self._workspaces.note(context)

            async def answer() -> None:
                if is_first:  # it may have come back within the grace period
                    with contextlib.suppress(Unavailable):
                        await self._workers.call(
                            lambda bot: upkeep.set_installed(bot, community, installed=True)
                        )
                await listener(body, community)

            self._loop.call_soon_threadsafe(self._workers.handle, answer())

        def listen(ack: Any, body: Body, context: Any) -> None:
            take_over(body, context)
            ack()

        async def listen_async(ack: Any, body: Body, context: Any) -> None:
            take_over(body, context)
            await ack()

        return listen_async if self._is_async else listen


class _HostsWorkspaces:
    """The host's own tokens: from its requests, and after a restart from its client or its installation store."""

    def __init__(self, app: App | AsyncApp) -> None:
        self._app = app
        self._tokens: dict[str, str] = {}

    def knows(self, context: Any) -> bool:
        return bool(self._tokens.get(self._community_of(context)) == context.bot_token)

    def note(self, context: Any) -> str:
        community = self._community_of(context)
        self._tokens[community] = context.bot_token
        return community

    def community(self, team: str | None) -> str:
        return f"{PREFIX}{team}"

    def serves(self, community: str) -> bool:
        return community.startswith(PREFIX)

    async def client(self, community: str) -> AsyncWebClient:
        if not (
            token := await self._stored(community)
            or self._tokens.get(community)
            or await self._own(community)
        ):
            raise TryLater("I have no token for this workspace yet.")
        return web_client(token, self._app.client.base_url)

    async def forget(self, community: str) -> None:
        self._tokens.pop(community, None)

    def _community_of(self, context: Any) -> str:
        return self.community(context.authorize_result.team_id or context.team_id)

    async def _stored(self, community: str) -> str | None:
        store: Any = self._app.installation_store
        if store is None:
            return None
        which = {"enterprise_id": None, "team_id": community.removeprefix(PREFIX)}
        is_async = isinstance(self._app, AsyncApp)
        found = await (
            store.async_find_bot(**which) if is_async else asyncio.to_thread(store.find_bot, **which)
        )
        return found.bot_token if found else None

    async def _own(self, community: str) -> str | None:
        if token := self._app.client.token:
            identity = await web_client(token, self._app.client.base_url).auth_test()
            self._tokens[self.community(identity["team_id"])] = token
        return self._tokens.get(community)
