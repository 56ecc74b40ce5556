"""Slash commands, message actions and clicks. Each is acknowledged at once, and answered privately."""

import inspect
import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import Interaction, app_commands

from wordbridge_adapters.discord import messages
from wordbridge_bot import buttons
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.command import Command, Option
from wordbridge_bot.replies import Reply
from wordbridge_bot.workers import Workers

log = logging.getLogger(__name__)


class Interactions:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    def register(self, tree: app_commands.CommandTree[Any]) -> None:
        for command in self._workers.bot.commands.values():
            tree.add_command(self._slash_command(command))
            if command.message_action:
                tree.add_command(self._message_action(command, command.message_action))

    async def on_interaction(self, interaction: Interaction) -> None:
        """Handles clicks on our buttons, which need no view in memory and so outlive a restart."""
        custom_id = str(dict(interaction.data or {}).get("custom_id", ""))
        if interaction.type != discord.InteractionType.component or not custom_id.startswith(
            messages.ID_PREFIX
        ):
            return
        button_id = custom_id.removeprefix(messages.ID_PREFIX)
        if buttons.is_share(button_id) or buttons.is_delete(button_id):
            await self._act_on_message(interaction, button_id)
        else:
            await self._answer(interaction, lambda bot: bot.click(button_id, _caller(interaction)))

    async def _answer(self, interaction: Interaction, work: Callable[[Bot], Reply]) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        arguments = messages.outgoing(await self._workers.run(work))
        attachments = [arguments.pop("file")] if "file" in arguments else []
        await interaction.edit_original_response(attachments=attachments, **arguments)

    async def _act_on_message(self, interaction: Interaction, button_id: str) -> None:
        """Deferred as an update, so that the clicked message is the original and a follow-up may be public."""
        await interaction.response.defer()
        caller = _caller(interaction)
        reply = await self._workers.run(lambda bot: bot.click(button_id, caller))
        if reply.deletes_clicked:
            await interaction.delete_original_response()
            return
        try:
            await interaction.followup.send(ephemeral=not reply.public, **messages.outgoing(reply))
        except discord.HTTPException as error:
            if not reply.public or error.status >= 500:
                raise
            log.warning("Discord refused a shared post (code %s)", error.code)
            reply = await self._workers.run(lambda bot: bot.unshare(button_id, caller))
            await interaction.followup.send(ephemeral=True, **messages.outgoing(reply))
        if reply.public:
            await interaction.edit_original_response(
                view=messages.view(_other_buttons(interaction, button_id))
            )

    def _slash_command(self, command: Command) -> app_commands.Command[Any, ..., None]:
        async def callback(interaction: Interaction, **fields: Any) -> None:
            text = messages.incoming(fields.pop(command.argument) or "")
            await self._answer(
                interaction, lambda bot: bot.answer_fields(command, text, fields, _caller(interaction))
            )

        # discord.py reads a command's options from its callback's signature.
        options = (Option(command.argument, command.argument_help), *command.options)
        first = inspect.Parameter(
            "interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Interaction
        )
        callback.__signature__ = inspect.Signature([first, *map(_parameter, options)])  # type: ignore[attr-defined]
        app_commands.describe(**{option.name: option.help for option in options})(callback)
        choices = {
            o.name: [app_commands.Choice(name=c, value=c) for c in o.choices] for o in options if o.choices
        }
        app_commands.choices(**choices)(callback)
        return app_commands.Command(name=command.name, description=command.summary, callback=callback)

    def _message_action(self, command: Command, label: str) -> app_commands.ContextMenu:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            text = messages.incoming(message.content)
            await self._answer(
                interaction, lambda bot: bot.answer_message(command, text, _caller(interaction))
            )

        return app_commands.ContextMenu(name=label, callback=callback)


def _parameter(option: Option) -> inspect.Parameter:
    number: Any = app_commands.Range.__class_getitem__((int, option.least, option.most))  # type: ignore[attr-defined]
    annotation = {"text": str, "flag": bool, "number": number}[option.kind]
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _caller(interaction: Interaction) -> Caller:
    allowed = interaction.permissions
    role = Role.MODERATOR if allowed.manage_messages else Role.MEMBER
    if allowed.manage_guild or allowed.administrator:
        role = Role.ADMIN
    community = f"discord:{interaction.guild_id}" if interaction.guild_id else None
    return Caller(str(interaction.user.id), interaction.user.display_name, community, role, prefix="/")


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
