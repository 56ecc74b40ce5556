"""Slash commands, message actions and clicks. Each is acknowledged at once, and answered privately."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import discord
from aiohttp import ClientError
from discord import Interaction, app_commands

from wordbridge_adapters.discord import messages
from wordbridge_bot import buttons
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.command import Command, Option
from wordbridge_bot.replies import Reply, failure
from wordbridge_bot.workers import Workers

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060


type AppCommand = app_commands.Command[Any, ..., None] | app_commands.Group | app_commands.ContextMenu


class Interactions:
    def __init__(self, workers: Workers, names: Mapping[str, str] | None = None) -> None:
        """`names` renames commands."""
        self._workers, self._names = workers, names or {}

    def commands(self) -> list[AppCommand]:
        ours = self._workers.bot.commands.values()
        return [
            *(
                self._group(command) if command.subcommands else self._slash_command(command)
                for command in ours
            ),
            *(
                self._message_action(command, command.message_action)
                for command in ours
                if command.message_action
            ),
        ]

    async def on_interaction(self, interaction: Interaction) -> None:
        """Handles our buttons and modals, which need no view in memory and so outlive a restart."""
        data: dict[str, Any] = dict(interaction.data or {})
        if not (custom_id := str(data.get("custom_id", ""))).startswith(messages.ID_PREFIX):
            return
        button_id, caller = custom_id.removeprefix(messages.ID_PREFIX), _caller(interaction)
        if interaction.type == discord.InteractionType.modal_submit:
            answer = messages.incoming(data["components"][0]["components"][0]["value"])
            self._take(self._answer(interaction, button_id, lambda bot: bot.click(button_id, caller, answer)))
        elif question := buttons.question_of(button_id):
            if self._workers.is_open:
                await _acknowledged(interaction.response.send_modal(messages.question(question, button_id)))
        elif buttons.is_share(button_id) or buttons.is_delete(button_id):
            self._take(self._act_on_message(interaction, button_id))
        else:
            self._take(self._answer(interaction, button_id, lambda bot: bot.click(button_id, caller)))

    def _take(self, request: Coroutine[Any, Any, Any]) -> None:
        if self._workers.is_open:
            self._workers.handle(request)
        else:
            request.close()

    async def _answer(self, interaction: Interaction, about: str, work: Callable[[Bot], Reply]) -> None:
        if not await _acknowledged(interaction.response.defer(ephemeral=True, thinking=True)):
            return
        reply = await self._workers.run(about, _caller(interaction), work)
        if reply.attachment and len(reply.attachment.content) > interaction.filesize_limit:
            reply = failure(
                "too_long",
                "That file is too large for Discord. The bot's operator can run `wordbridge export`.",
            )
        if reply.public:
            # The deferred reply is private for good, and only a follow-up after it can be public.
            await interaction.edit_original_response(content="Answered in the channel.")
            try:
                await interaction.followup.send(**messages.outgoing(reply))
            except discord.HTTPException as error:
                log.warning("Discord refused a public answer (code %s)", error.code)
                await _show(interaction, replace(reply, buttons=()), "I couldn't post this in the channel.")
        else:
            await _show(interaction, reply)

    async def _act_on_message(self, interaction: Interaction, button_id: str) -> None:
        """Deferred as an update, so that the clicked message is the original and a follow-up may be public."""
        if not await _acknowledged(interaction.response.defer()):
            return
        caller = _caller(interaction)
        reply = await self._workers.run(button_id, caller, lambda bot: bot.click(button_id, caller))
        if reply.deletes_clicked:
            await interaction.delete_original_response()
            return
        try:
            await interaction.followup.send(ephemeral=not reply.public, **messages.outgoing(reply))
        except discord.HTTPException as error:
            if not reply.public or error.status >= 500:
                raise
            log.warning("Discord refused a shared post (code %s)", error.code)
            reply = await self._workers.call(lambda bot: bot.unshare(button_id, caller))
            await interaction.followup.send(ephemeral=True, **messages.outgoing(reply))
        if reply.public:
            await interaction.edit_original_response(
                view=messages.view(_other_buttons(interaction, button_id))
            )

    def _group(self, command: Command) -> app_commands.Group:
        group = app_commands.Group(
            name=self._names.get(command.name, command.name), description=command.summary
        )
        for subcommand in command.subcommands:
            group.add_command(self._slash_command(command, subcommand))
        return group

    def _slash_command(self, command: Command, subcommand: str = "") -> app_commands.Command[Any, ..., None]:
        shown = [option for option in command.options if option.only_for in (None, subcommand)]

        async def callback(interaction: Interaction, **given: Any) -> None:
            typed = given[command.argument] or ""
            text, caller = f"{subcommand} {messages.incoming(typed)}", _caller(interaction, typed)
            fields = {option.name: given[_identifier(option)] for option in shown}
            self._take(
                self._answer(
                    interaction, command.name, lambda bot: bot.answer_fields(command, text, fields, caller)
                )
            )

        # discord.py reads a command's options from its callback's signature.
        options = (Option(command.argument, command.argument_help), *shown)
        first = inspect.Parameter(
            "interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Interaction
        )
        callback.__signature__ = inspect.Signature([first, *map(_parameter, options)])  # type: ignore[attr-defined]
        app_commands.describe(**{_identifier(o): o.help for o in options})(callback)
        app_commands.rename(**{_identifier(o): o.name for o in options})(callback)
        choices = {
            _identifier(o): [app_commands.Choice(name=c, value=c) for c in o.choices]
            for o in options
            if o.choices
        }
        app_commands.choices(**choices)(callback)
        summary = command.subcommands.get(subcommand, command.summary)
        name = subcommand or self._names.get(command.name, command.name)
        return app_commands.Command(name=name, description=summary, callback=callback)

    def _message_action(self, command: Command, label: str) -> app_commands.ContextMenu:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            text = messages.incoming(message.content)
            self._take(
                self._answer(
                    interaction,
                    command.name,
                    lambda bot: bot.answer_message(command, text, _caller(interaction)),
                )
            )

        return app_commands.ContextMenu(name=label, callback=callback)


async def _show(interaction: Interaction, reply: Reply, note: str | None = None) -> None:
    """The SDK does not try again after a dropped connection. An edit is safe to repeat."""
    for tries_left in (2, 1, 0):
        arguments = messages.outgoing(reply)
        attachments = [arguments.pop("file")] if "file" in arguments else []
        try:
            await interaction.edit_original_response(content=note, attachments=attachments, **arguments)
            return
        except ClientError, OSError:
            if not tries_left:
                raise
            await asyncio.sleep(1)


async def _acknowledged(response: Awaitable[object]) -> bool:
    """A duplicate, a late one, or one that another process took can get no answer, so it must have no effect."""
    try:
        await response
    except discord.HTTPException as error:
        level = logging.DEBUG if error.code == _ALREADY_ACKNOWLEDGED else logging.WARNING
        log.log(level, "Discord refused an acknowledgement (status %s, code %s)", error.status, error.code)
        return False
    return True


def _identifier(option: Option) -> str:
    return option.name.replace("-", "_")


def _parameter(option: Option) -> inspect.Parameter:
    number: Any = app_commands.Range.__class_getitem__((int, option.least, option.most))  # type: ignore[attr-defined]
    annotation = {"text": str, "flag": bool, "number": number}[option.kind]
    return inspect.Parameter(
        _identifier(option), inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _caller(interaction: Interaction, typed: str = "") -> Caller:
    allowed = interaction.permissions
    is_new = isinstance(interaction.user, discord.Member) and _is_newcomer(
        interaction.user, interaction.created_at
    )
    role = Role.MODERATOR if allowed.manage_messages else Role.GUEST if is_new else Role.MEMBER
    return Caller(
        str(interaction.user.id),
        interaction.user.display_name,
        f"discord:{interaction.guild_id}" if interaction.guild_id else None,
        Role.ADMIN if allowed.manage_guild or allowed.administrator else role,
        prefix="/",
        channel=str(interaction.channel_id),
        users=messages.mentioned(typed, "@"),
        channels=messages.mentioned(typed, "#"),
        sent_at=interaction.created_at.timestamp(),
        is_rate_limited=True,
    )


def _is_newcomer(member: discord.Member, now: datetime) -> bool:
    return member.pending or (member.joined_at is not None and now - member.joined_at < timedelta(days=1))


def _other_buttons(interaction: Interaction, button_id: str) -> list[tuple[str, str]]:
    rows = interaction.message.components if interaction.message else []
    return [
        (button.label or "", button.custom_id)
        for row in rows
        if isinstance(row, discord.ActionRow)
        for button in row.children
        if isinstance(button, discord.Button) and button.custom_id
        if button.custom_id != messages.ID_PREFIX + button_id
    ]
