"""Slash commands, message shortcuts, clicks and events. Whoever registers them acknowledges each at once."""

import json
import re
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from wordbridge.errors import Unavailable
from wordbridge_adapters.slack import messages
from wordbridge_adapters.slack.delivery import deliver, send_file
from wordbridge_adapters.slack.manifest import shortcut_id
from wordbridge_adapters.slack.platform import SlackPlatform
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_bot import buttons, upkeep
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller
from wordbridge_bot.replies import Reply, failure
from wordbridge_bot.workers import Workers

Body = dict[str, Any]
Listener = Callable[[Body, str], Coroutine[Any, Any, None]]
"""Takes a request's body and its community."""


class Listeners:
    def __init__(self, workers: Workers, settings: SlackSettings, platform: SlackPlatform) -> None:
        self._workers, self._platform = workers, platform
        commands = workers.bot.commands
        self._slashes = settings.slash_commands(commands)
        self._shortcuts = {shortcut_id(c): c for c in commands.values() if c.message_action}

    def register(self, app: Any, adapted: Callable[[Listener], object]) -> None:
        """`adapted` makes a listener for that kind of Bolt app."""
        for slash in self._slashes:
            app.command(slash)(adapted(self._on_command))
        for callback_id in self._shortcuts:
            app.message_shortcut(callback_id)(adapted(self._on_shortcut))
        app.action(re.compile(f"^{messages.ACTION_PREFIX}"))(adapted(self._on_click))
        app.view_submission(messages.QUESTION_ID)(adapted(self._on_answer))

    def register_removals(self, app: Any, adapted: Callable[[Listener], object]) -> None:
        """Not for a host's app, where Bolt would run ours in place of the host's own."""
        for event in ("app_uninstalled", "tokens_revoked"):
            app.event(event)(adapted(self._on_removal))

    async def _on_command(self, body: Body, community: str) -> None:
        command, text = self._slashes[body["command"]], body.get("text", "")
        typed = f"{command.name if command else ''} {messages.incoming(text)}"
        user = {"id": body["user_id"], "name": body.get("user_name")}
        caller = await self._caller(user, community, body.get("channel_id"), typed)
        caller = replace(caller, users=messages.mentioned(text, "@"), channels=messages.mentioned(text, "#"))
        await deliver(
            await self._answer(typed, caller, lambda bot: bot.answer(typed, caller)), body["response_url"]
        )

    async def _on_shortcut(self, body: Body, community: str) -> None:
        command, message = self._shortcuts[body["callback_id"]], body["message"]
        text = messages.incoming(message.get("text", ""))
        caller = await self._caller(body["user"], community, body["channel"]["id"], command.name)
        reply = await self._answer(
            command.name, caller, lambda bot: bot.answer_message(command, text, caller)
        )
        await deliver(reply, body["response_url"], message.get("thread_ts"))

    async def _on_click(self, body: Body, community: str) -> None:
        action, url, channel = body["actions"][0], body["response_url"], body.get("channel", {}).get("id")
        button_id = action.get("value", "")
        if question := buttons.question_of(button_id):
            # A modal's submission has no response URL of its own.
            view = messages.question(question, json.dumps([button_id, url, channel, community]))
            client = await self._platform.workspaces.client(community)
            await client.views_open(trigger_id=body["trigger_id"], view=view)
            return
        caller = await self._caller(body["user"], community, channel, button_id)
        caller = replace(caller, sent_at=float(action.get("action_ts", 0)) or None)
        reply = await self._answer(button_id, caller, lambda bot: bot.click(button_id, caller))
        # A shared reply takes the place of the private one, and so of its Share button.
        is_shared = reply.public and buttons.is_share(button_id)
        if not await deliver(reply, url, messages.thread_of(action), replaces=is_shared) and is_shared:
            await deliver(await self._workers.call(lambda bot: bot.unshare(button_id, caller)), url)

    async def _on_answer(self, body: Body, _: str) -> None:
        button_id, url, channel, community = json.loads(body["view"]["private_metadata"])
        answer = body["view"]["state"]["values"]["answer"]["answer"]["value"] or ""
        caller = await self._caller(body["user"], community, channel, button_id)
        await deliver(
            await self._answer(button_id, caller, lambda bot: bot.click(button_id, caller, answer)), url
        )

    async def _on_removal(self, body: Body, community: str) -> None:
        if body["event"]["type"] == "app_uninstalled" or body["event"].get("tokens", {}).get("bot"):
            await self._workers.call(lambda bot: upkeep.set_installed(bot, community, installed=False))
            await self._platform.workspaces.forget(community)

    async def _answer(self, about: str, caller: Caller, work: Callable[[Bot], Reply]) -> Reply:
        reply = await self._workers.run(about, caller, work)
        if not reply.attachment:
            return reply
        try:
            client = await self._platform.workspaces.client(str(caller.community))
        except Unavailable as error:
            return failure(error.code, str(error))
        return await send_file(reply.attachment, client, caller.user)

    async def _caller(self, user: Body, community: str, channel: str | None, about: str) -> Caller:
        # A rush of votes would exceed Slack's limit on look-ups, and a voter's name is shown nowhere.
        name = await self._platform.display_name(
            community, user["id"], look_up=self._workers.bot.is_slow(about)
        )
        name = name or user.get("name") or user.get("username") or "a member"
        channel = None if channel and channel.startswith("D") else channel  # a direct message
        return Caller(
            user["id"], name, community, None, f"{next(iter(self._slashes))} ", channel, is_rate_limited=True
        )
