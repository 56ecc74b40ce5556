"""Slash commands, message shortcuts and clicks. Each is acknowledged at once, and answered privately."""

import logging
import re
from typing import Any

from aiohttp import ClientError
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_sdk.errors import SlackClientError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient

from wordbridge_adapters.slack import messages
from wordbridge_adapters.slack.manifest import shortcut_id
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_bot import buttons
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.replies import Picture, Reply, failure, line
from wordbridge_bot.workers import Workers

log = logging.getLogger(__name__)

Body = dict[str, Any]
_CALL_FAILED = (SlackClientError, ClientError, TimeoutError)


class Listeners:
    def __init__(self, workers: Workers, settings: SlackSettings) -> None:
        self._workers = workers
        commands = workers.bot.commands
        self._slashes = settings.slash_commands(commands)
        self._shortcuts = {shortcut_id(c): c for c in commands.values() if c.message_action}
        self._any_needs_role = any(command.role > Role.MEMBER for command in commands.values())

    def register(self, app: AsyncApp) -> None:
        for slash in self._slashes:
            app.command(slash)(self._on_command)
        for callback_id in self._shortcuts:
            app.message_shortcut(callback_id)(self._on_shortcut)
        app.action(re.compile(f"^{messages.ACTION_PREFIX}"))(self._on_click)

    async def _on_command(self, ack: AsyncAck, body: Body, client: AsyncWebClient) -> None:
        await ack()
        command = self._slashes[body["command"]]
        typed = f"{command.name if command else ''} {messages.incoming(body.get('text', ''))}"
        user = {"id": body["user_id"], "name": body.get("user_name")}
        caller = await self._caller(client, user, body["team_id"], with_role=self._any_needs_role)
        await _deliver(await self._workers.run(lambda bot: bot.answer(typed, caller)), body, client, caller)

    async def _on_shortcut(self, ack: AsyncAck, body: Body, client: AsyncWebClient) -> None:
        await ack()
        command, message = self._shortcuts[body["callback_id"]], body["message"]
        text = messages.incoming(message.get("text", ""))
        caller = await self._caller(client, body["user"], body["team"]["id"], with_role=self._any_needs_role)
        reply = await self._workers.run(lambda bot: bot.answer_message(command, text, caller))
        await _deliver(reply, body, client, caller, message.get("thread_ts"))

    async def _on_click(self, ack: AsyncAck, body: Body, client: AsyncWebClient) -> None:
        await ack()
        action = body["actions"][0]
        button_id = action.get("value", "")
        with_role = self._any_needs_role or buttons.needs_role(button_id, body["user"]["id"])
        caller = await self._caller(client, body["user"], body["team"]["id"], with_role=with_role)
        reply = await self._workers.run(lambda bot: bot.click(button_id, caller))
        if not await _deliver(reply, body, client, caller, messages.thread_of(action)) and reply.public:
            await _deliver(
                await self._workers.run(lambda bot: bot.unshare(button_id, caller)), body, client, caller
            )

    async def _caller(self, client: AsyncWebClient, user: Body, team: str, *, with_role: bool) -> Caller:
        role = await _role(client, user["id"], team) if with_role else Role.MEMBER
        name = user.get("name") or user.get("username") or "a member"
        return Caller(user["id"], name, f"slack:{team}", role, prefix=f"{next(iter(self._slashes))} ")


async def _role(client: AsyncWebClient, user: str, team: str) -> Role:
    try:
        found = (await client.users_info(user=user))["user"]
    except _CALL_FAILED as error:
        log.warning("Could not look up a member's role (%s)", type(error).__name__)
        return Role.MEMBER
    # Someone in a shared channel may be an admin, but of another workspace.
    is_ours = found.get("team_id") == team and not found.get("is_stranger")
    return Role.ADMIN if is_ours and (found.get("is_admin") or found.get("is_owner")) else Role.MEMBER


async def _deliver(
    reply: Reply, body: Body, client: AsyncWebClient, caller: Caller, thread_ts: str | None = None
) -> bool:
    """False if Slack refused the reply. After a lost connection nobody knows, and it is not sent again."""
    if reply.picture:
        reply = await _send_picture(reply.picture, client, caller.user)
    payload: Body = {"delete_original": True}
    if not reply.deletes_clicked:
        payload = {
            **messages.outgoing(reply, thread_ts),
            "response_type": "in_channel" if reply.public else "ephemeral",
            "replace_original": False,
            # A shared reply takes the place of the private one, and so of its Share button.
            "delete_original": reply.public,
            "unfurl_links": False,
            "unfurl_media": False,
            **({"thread_ts": thread_ts} if thread_ts else {}),
        }
    try:
        # Bolt's own `respond` would resend after a dropped connection, and so post twice.
        response = await AsyncWebhookClient(body["response_url"], retry_handlers=[]).send_dict(payload)
    except _CALL_FAILED as error:
        log.warning("A reply may not have reached Slack (%s)", type(error).__name__)
        return True
    if response.status_code != 200:
        log.warning("Slack refused a reply with status %s: %s", response.status_code, response.body)
    return not 400 <= response.status_code < 500


async def _send_picture(picture: Picture, client: AsyncWebClient, user: str) -> Reply:
    """A private reply cannot hold a file, so the picture goes to the member's direct messages."""
    try:
        channel = (await client.conversations_open(users=user))["channel"]["id"]
        await client.files_upload_v2(
            channel=channel, file=picture.png, filename=picture.filename, alt_txt=picture.description[:1000]
        )
    except _CALL_FAILED as error:
        log.warning("Could not upload a picture: %s", error)
        return failure(
            "unavailable",
            "Slack did not take the picture. An admin can find out why with `wordbridge doctor`.",
        )
    return Reply((line("I've sent the picture to your direct messages. ", picture.description),))
