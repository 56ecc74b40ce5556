"""Posts, edits and roles in Slack's workspaces."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any

from aiohttp import ClientConnectorError, ClientError
from cachetools import TTLCache
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from wordbridge.errors import Unavailable
from wordbridge_adapters.bridge import wait_for
from wordbridge_adapters.slack import messages
from wordbridge_adapters.slack.workspaces import Workspaces
from wordbridge_bot.caller import Role
from wordbridge_bot.platform import CannotPost, Gone, OutcomeUnknown, TryLater
from wordbridge_bot.replies import Reply

log = logging.getLogger(__name__)

CALL_FAILED = (SlackClientError, ClientError, TimeoutError)
_INVITE = "I'm not in that channel, or it is gone. Type /invite @wordbridge there, or choose another."
_REMEDIES = {
    "channel_not_found": _INVITE,
    "not_in_channel": _INVITE,
    "is_archived": "That channel is archived. Choose another.",
    "restricted_action": "Posting in that channel is restricted. Allow apps to post there, or choose another.",
    "missing_scope": "The app lacks a permission. The bot's operator can run `wordbridge doctor`.",
}
# Slack says that with these some of the operation may have succeeded.
_UNCERTAIN = ("fatal_error", "internal_error", "request_timeout", "service_unavailable")


class SlackPlatform:
    seconds_between_edits = 1.3  # chat.update allows 50 a minute

    def __init__(self, workspaces: Workspaces, loop: asyncio.AbstractEventLoop) -> None:
        self.workspaces, self._loop = workspaces, loop
        self._names: TTLCache[tuple[str, str], str] = TTLCache(10_000, 3600)

    def serves(self, community: str) -> bool:
        return self.workspaces.serves(community)

    def post(self, community: str, channel: str, reply: Reply, key: str) -> str:
        call = self._client(community).chat_postMessage(
            channel=channel, unfurl_links=False, unfurl_media=False, **_message(reply)
        )
        return str(wait_for(_sorted_out(call), self._loop)["ts"])

    def edit(self, community: str, channel: str, message: str, reply: Reply) -> None:
        call = self._client(community).chat_update(channel=channel, ts=message, **_message(reply))
        wait_for(_sorted_out(call), self._loop)

    def role(self, community: str, user: str) -> Role:
        if not (found := wait_for(self._user(community, user), self._loop)):
            raise TryLater("Slack would not tell me your role just now. Please try again in a minute.")
        # Someone in a shared channel may be an admin, but of another workspace.
        is_ours = f"slack:{found.get('team_id')}" == community and not found.get("is_stranger")
        if not is_ours or found.get("is_restricted") or found.get("is_ultra_restricted"):
            return Role.GUEST
        return Role.ADMIN if found.get("is_admin") or found.get("is_owner") else Role.MEMBER

    async def display_name(self, community: str, user: str, *, look_up: bool) -> str | None:
        """Payloads hold only the username. This costs a call, so it is remembered, and no answer waits long for it."""
        if look_up and (community, user) not in self._names:
            self._names[community, user] = ""
            profile = (await self._user(community, user, seconds=1)).get("profile", {})
            self._names[community, user] = profile.get("display_name") or profile.get("real_name") or ""
        return self._names.get((community, user))

    def _client(self, community: str) -> AsyncWebClient:
        try:
            return wait_for(self.workspaces.client(community), self._loop)
        except CannotPost, TryLater:
            raise
        except Exception as error:  # a host's own store may raise anything, and nothing has been sent yet
            raise TryLater("I can't get at this workspace's token just now.") from error

    async def _user(self, community: str, user: str, seconds: float = 3) -> dict[str, Any]:
        try:
            async with asyncio.timeout(seconds):
                client = await self.workspaces.client(community)
                return dict((await client.users_info(user=user))["user"])
        except (*CALL_FAILED, Unavailable) as error:
            log.warning("Could not look up a member (%s)", type(error).__name__)
            return {}


def _message(reply: Reply) -> dict[str, Any]:
    return {**messages.outgoing(reply), "parse": "none"}


async def _sorted_out(call: Awaitable[AsyncSlackResponse]) -> AsyncSlackResponse:
    try:
        return await call
    except SlackApiError as error:
        status = getattr(error.response, "status_code", 500)
        if status == 429:
            raise TryLater("Slack asked me to slow down. Please try again in a minute.") from error
        if status != 200 or (code := str(error.response.get("error"))) in _UNCERTAIN:
            raise OutcomeUnknown("Slack had trouble of its own.") from error
        if code == "token_expired":
            raise TryLater("My token for Slack is being renewed. Please try again.") from error
        remedy = next((text for start, text in _REMEDIES.items() if code.startswith(start)), None)
        raise (Gone if code == "message_not_found" else CannotPost)(
            remedy or f"Slack refused it ({code}). The bot's operator can run `wordbridge doctor`."
        ) from error
    except ClientConnectorError as error:
        raise TryLater("I can't reach Slack just now.") from error
    except CALL_FAILED as error:
        raise OutcomeUnknown("The connection to Slack was lost.") from error
