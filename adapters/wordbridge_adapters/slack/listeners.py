"""Slash commands, message shortcuts, clicks and events. Each is acknowledged at once, and answered after."""

import json
import logging
import re
from dataclasses import replace
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient

from wordbridge_adapters.slack import messages
from wordbridge_adapters.slack.manifest import shortcut_id
from wordbridge_adapters.slack.platform import CALL_FAILED, SlackPlatform
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_bot import buttons, upkeep
from wordbridge_bot.caller import Caller
from wordbridge_bot.replies import Attachment, Reply, failure, line
from wordbridge_bot.workers import Workers

log = logging.getLogger(__name__)

Body = dict[str, Any]


class Listeners:
    def __init__(self, workers: Workers, settings: SlackSettings, platform: SlackPlatform) -> None:
        self._workers, self._platform = workers, platform
        commands = workers.bot.commands
        self._slashes = settings.slash_commands(commands)
        self._shortcuts = {shortcut_id(c): c for c in commands.values() if c.message_action}

    def register(self, app: AsyncApp) -> None:
        for slash in self._slashes:
            app.command(slash)(self._on_command)
        for callback_id in self._shortcuts:
            app.message_shortcut(callback_id)(self._on_shortcut)
        app.action(re.compile(f"^{messages.ACTION_PREFIX}"))(self._on_click)
        app.view_submission(messages.QUESTION_ID)(self._on_answer)
        for event in ("app_uninstalled", "tokens_revoked"):
            app.event(event)(self._on_removal)

    async def _on_command(self, ack: AsyncAck, body: Body, client: AsyncWebClient) -> None:
        await ack()
        command, text = self._slashes[body["command"]], body.get("text", "")
        typed = f"{command.name if command else ''} {messages.incoming(text)}"
        caller = await self._caller(
            {"id": body["user_id"], "name": body.get("user_name")}, body.get("channel_id"), typed
        )
        caller = replace(caller, users=messages.mentioned(text, "@"), channels=messages.mentioned(text, "#"))
        reply = await self._workers.run(typed, lambda bot: bot.answer(typed, caller))
        await _deliver(reply, body["response_url"], client, caller)

    async def _on_shortcut(self, ack: AsyncAck, body: Body, client: AsyncWebClient) -> None:
        await ack()
        command, message = self._shortcuts[body["callback_id"]], body["message"]
        text = messages.incoming(message.get("text", ""))
        caller = await self._caller(body["user"], body["channel"]["id"], command.name)
        reply = await self._workers.run(command.name, lambda bot: bot.answer_message(command, text, caller))
        await _deliver(reply, body["response_url"], client, caller, message.get("thread_ts"))

    async def _on_click(self, ack: AsyncAck, body: Body, client: AsyncWebClient) -> None:
        await ack()
        action, url, channel = body["actions"][0], body["response_url"], body.get("channel", {}).get("id")
        button_id = action.get("value", "")
        if question := buttons.question_of(button_id):
            # A modal's submission has no response URL of its own.
            metadata = json.dumps([button_id, url, channel])
            await client.views_open(trigger_id=body["trigger_id"], view=messages.question(question, metadata))
            return
        caller = replace(
            await self._caller(body["user"], channel, button_id),
            sent_at=float(action.get("action_ts", 0)) or None,
        )
        reply = await self._workers.run(button_id, lambda bot: bot.click(button_id, caller))
        # A shared reply takes the place of the private one, and so of its Share button.
        is_shared = reply.public and buttons.is_share(button_id)
        if (
            not await _deliver(reply, url, client, caller, messages.thread_of(action), replaces=is_shared)
            and is_shared
        ):
            await _deliver(
                await self._workers.call(lambda bot: bot.unshare(button_id, caller)), url, client, caller
            )

    async def _on_answer(self, ack: AsyncAck, body: Body, client: AsyncWebClient) -> None:
        await ack()
        button_id, url, channel = json.loads(body["view"]["private_metadata"])
        answer = body["view"]["state"]["values"]["answer"]["answer"]["value"] or ""
        caller = await self._caller(body["user"], channel, button_id)
        await _deliver(
            await self._workers.run(button_id, lambda bot: bot.click(button_id, caller, answer)),
            url,
            client,
            caller,
        )

    async def _on_removal(self, event: Body) -> None:
        if event["type"] == "app_uninstalled" or event.get("tokens", {}).get("bot"):
            await self._workers.call(
                lambda bot: upkeep.set_installed(bot, self._platform.community, installed=False)
            )

    async def _caller(self, user: Body, channel: str | None, about: str) -> Caller:
        """The community is the token's workspace, also for a visitor from another one."""
        username = user.get("name") or user.get("username") or "a member"
        # A rush of votes would exceed Slack's limit on look-ups, and a voter's name is shown nowhere.
        is_worth_a_call = self._workers.bot.is_slow(about)
        name = (
            await self._platform.display_name(user["id"], username)
            if is_worth_a_call
            else self._platform.known_name(user["id"], username)
        )
        channel = None if channel and channel.startswith("D") else channel  # a direct message
        prefix = f"{next(iter(self._slashes))} "
        return Caller(user["id"], name, self._platform.community, None, prefix, channel, is_rate_limited=True)


async def _deliver(
    reply: Reply,
    url: str,
    client: AsyncWebClient,
    caller: Caller,
    thread_ts: str | None = None,
    *,
    replaces: bool = False,
) -> bool:
    """False if Slack refused the reply. After a lost connection nobody knows, and it is not sent again."""
    if reply.attachment:
        reply = await _send_file(reply.attachment, client, caller.user)
    payload: Body = {"delete_original": True}
    if not reply.deletes_clicked:
        payload = {
            **messages.outgoing(reply, thread_ts),
            "response_type": "in_channel" if reply.public else "ephemeral",
            "replace_original": False,
            "delete_original": replaces,
            "unfurl_links": False,
            "unfurl_media": False,
            **({"thread_ts": thread_ts} if thread_ts else {}),
        }
    try:
        # Bolt's own `respond` would resend after a dropped connection, and so post twice.
        response = await AsyncWebhookClient(url, retry_handlers=[]).send_dict(payload)
    except CALL_FAILED as error:
        log.warning("A reply may not have reached Slack (%s)", type(error).__name__)
        return True
    if response.status_code != 200:
        log.warning("Slack refused a reply with status %s: %s", response.status_code, response.body)
    return not 400 <= response.status_code < 500


async def _send_file(file: Attachment, client: AsyncWebClient, user: str) -> Reply:
    """A private reply cannot hold a file, so it goes to the member's direct messages."""
    noun = "picture" if file.is_picture else "file"
    try:
        channel = (await client.conversations_open(users=user))["channel"]["id"]
        alt_text = file.description[:1000] if file.is_picture else None
        await client.files_upload_v2(
            channel=channel, file=file.content, filename=file.filename, alt_txt=alt_text
        )
    except CALL_FAILED as error:
        log.warning("Could not upload a %s: %s", noun, error)
        return failure(
            "unavailable", f"Slack did not take the {noun}. The bot's operator can run `wordbridge doctor`."
        )
    return Reply((line(f"I've sent the {noun} to your direct messages. ", file.description),))
