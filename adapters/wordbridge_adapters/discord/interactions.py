"""Slash commands, message actions and clicks. Each is acknowledged at once, and answered privately."""

import inspect
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

import discord
from discord import Interaction, app_commands

from wordbridge_adapters.discord import messages
from wordbridge_bot import buttons
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.command import Command, Option
from wordbridge_bot.replies import Reply, failure
from wordbridge_bot.workers import Workers

log = logging.getLogger(__name__)


class Interactions:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    def register(self, tree: app_commands.CommandTree[Any]) -> None:
        for command in self._workers.bot.commands.values():
            tree.add_command(self._group(command) if command.subcommands else self._slash_command(command))
            if command.message_action:
                tree.add_command(self._message_action(command, command.message_action))

    async def on_interaction(self, interaction: Interaction) -> None:
        """Handles our buttons and modals, which need no view in memory and so outlive a restart."""
        data: dict[str, Any] = dict(interaction.data or {})
        if not (custom_id := str(data.get("custom_id", ""))).startswith(messages.ID_PREFIX):
            return
        button_id, caller = custom_id.removeprefix(messages.ID_PREFIX), _caller(interaction)
        if interaction.type == discord.InteractionType.modal_submit:
            answer = messages.incoming(data["components"][0]["components"][0]["value"])
            await self._answer(interaction, button_id, lambda bot: bot.click(button_id, caller, answer))
        elif question := buttons.question_of(button_id):
            await interaction.response.send_modal(messages.question(question, button_id))
        elif buttons.is_share(button_id) or buttons.is_delete(button_id):
            await self._act_on_message(interaction, button_id)
        else:
            await self._answer(interaction, button_id, lambda bot: bot.click(button_id, caller))

    async def _answer(self, interaction: Interaction, about: str, work: Callable[[Bot], Reply]) -> None:
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
        except discord.HTTPException as error:
            # A duplicate delivery, or one that came too late: it can get no answer, so it must have no effect.
            log.warning("Discord refused an acknowledgement (code %s)", error.code)
            return
        reply = await self._workers.run(about, work)
        if reply.attachment and len(reply.attachment.content) > interaction.filesize_limit:
            reply = failure(
                "too_long",
                "That file is too large for Discord. The bot's operator can run `wordbridge export`.",
            )
        arguments = messages.outgoing(reply)
        if reply.public:
            # The deferred reply is private for good, and only a follow-up after it can be public.
            await interaction.edit_original_response(content="Answered in the channel.")
            await interaction.followup.send(**arguments)
        else:
            attachments = [arguments.pop("file")] if "file" in arguments else []
            await interaction.edit_original_response(attachments=attachments, **arguments)

    async def _act_on_message(self, interaction: Interaction, button_id: str) -> None:
        """Deferred as an update, so that the clicked message is the original and a follow-up may be public."""
        await interaction.response.defer()
        caller = _caller(interaction)
        reply = await self._workers.run(button_id, lambda bot: bot.click(button_id, caller))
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
        group = app_commands.Group(name=command.name, description=command.summary)
        for subcommand in command.subcommands:
            group.add_command(self._slash_command(command, subcommand))
        return group

    def _slash_command(self, command: Command, subcommand: str = "") -> app_commands.Command[Any, ..., None]:
        shown = [option for option in command.options if option.only_for in (None, subcommand)]

        async def callback(interaction: Interaction, **given: Any) -> None:
            typed = given[command.argument] or ""
            text, caller = f"{subcommand} {messages.incoming(typed)}", _caller(interaction, typed)
            fields = {option.name: given[_identifier(option)] for option in shown}
            await self._answer(
                interaction, command.name, lambda bot: bot.answer_fields(command, text, fields, caller)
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
        return app_commands.Command(name=subcommand or command.name, description=summary, callback=callback)

    def _message_action(self, command: Command, label: str) -> app_commands.ContextMenu:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            text = messages.incoming(message.content)
            await self._answer(
                interaction, command.name, lambda bot: bot.answer_message(command, text, _caller(interaction))
            )

        return app_commands.ContextMenu(name=label, callback=callback)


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
