"""Slack's OAuth install, for many workspaces."""

import logging
from collections.abc import Awaitable, Callable

from aiohttp import web
from cryptography.fernet import InvalidToken, MultiFernet
from slack_bolt import BoltResponse
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.error import BoltError
from slack_bolt.oauth.async_oauth_flow import AsyncOAuthFlow
from slack_bolt.oauth.async_oauth_settings import AsyncOAuthSettings
from slack_bolt.request.async_request import AsyncBoltRequest
from slack_sdk.oauth.installation_store import Installation
from slack_sdk.oauth.installation_store.async_installation_store import AsyncInstallationStore
from slack_sdk.oauth.state_store.async_state_store import AsyncOAuthStateStore
from slack_sdk.web.async_client import AsyncWebClient

from wordbridge.errors import Unavailable
from wordbridge_adapters.slack.manifest import SCOPES
from wordbridge_adapters.slack.settings import SlackSettings, revealed
from wordbridge_adapters.slack.workspaces import PREFIX, web_client
from wordbridge_bot import upkeep
from wordbridge_bot.platform import CannotPost, TryLater
from wordbridge_bot.store.credentials import Credentials
from wordbridge_bot.workers import Workers

_STATE, _STATE_SECONDS = b"install", 600


class Installations(AsyncInstallationStore):
    """The installed workspaces. Tokens are read for each call, so that all processes see an install at once."""

    def __init__(self, workers: Workers, settings: SlackSettings) -> None:
        self._workers, self._settings = workers, settings
        self._credentials = Credentials(workers.bot.store, settings.keys)

    def community(self, team: str | None) -> str:
        return f"{PREFIX}{team}"

    def serves(self, community: str) -> bool:
        return community.startswith(PREFIX)

    async def client(self, community: str) -> AsyncWebClient:
        try:
            token = await self._workers.call(lambda _: self._credentials.load(community))
        except Unavailable as error:
            raise TryLater(str(error)) from error
        if token is None:
            raise CannotPost("Wordbridge is not installed in this workspace. An admin can install it again.")
        return web_client(token, self._settings.api_url)

    async def forget(self, community: str) -> None:
        await self._workers.call(lambda _: self._credentials.delete(community))

    async def reseal(self) -> None:
        await self._workers.call(lambda _: self._credentials.reseal())

    async def async_save(self, installation: Installation) -> None:
        if not installation.team_id or not (token := installation.bot_token):
            raise BoltError("Install it in one workspace at a time, not across an organisation.")
        community = self.community(installation.team_id)
        try:
            await self._workers.call(lambda _: self._credentials.save(community, token))
            await self._workers.call(lambda bot: upkeep.set_installed(bot, community, installed=True))
        except Unavailable as error:
            raise BoltError(str(error)) from error

    def routes(self) -> list[web.RouteDef]:
        settings = self._settings
        flow = AsyncOAuthFlow(
            client=web_client(None, settings.api_url),
            logger=logging.getLogger("slack_bolt.oauth"),
            settings=AsyncOAuthSettings(
                client_id=settings.client_id,
                client_secret=revealed(settings.client_secret),
                scopes=SCOPES,
                installation_store=self,
                state_store=_SealedStates(settings.keys),
                install_page_rendering_enabled=False,
            ),
        )

        def route(path: str, step: Callable[[AsyncBoltRequest], Awaitable[BoltResponse]]) -> web.RouteDef:
            async def handle(request: web.Request) -> web.Response:
                return await to_aiohttp_response(await step(await to_bolt_request(request)))

            return web.get(path, handle)

        return [
            route(flow.install_path, flow.handle_installation),
            route(flow.redirect_uri_path, flow.handle_callback),
        ]


class _SealedStates(AsyncOAuthStateStore):
    """Any process can check a state that another issued. Bolt ties it to the browser with a cookie."""

    def __init__(self, keys: MultiFernet) -> None:
        self._keys = keys

    async def async_issue(self, *args: object, **kwargs: object) -> str:
        return self._keys.encrypt(_STATE).hex()

    async def async_consume(self, state: str) -> bool:
        try:
            return self._keys.decrypt(bytes.fromhex(state), _STATE_SECONDS) == _STATE
        except InvalidToken, ValueError:
            return False
