"""The bot itself: it takes a command or a click, and always returns a reply."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from wordbridge import Wordbridge
from wordbridge.cache import Cache
from wordbridge.errors import Forbidden, Unavailable, WordbridgeError
from wordbridge_bot import buttons, parsing
from wordbridge_bot.button_state import ButtonState
from wordbridge_bot.caller import Caller
from wordbridge_bot.command import Command, Context, Request
from wordbridge_bot.commands import command_table
from wordbridge_bot.replies import Reply, failure
from wordbridge_bot.settings import Settings

log = logging.getLogger(__name__)


class Bot:
    """Its methods block, and may be called from several threads at once."""

    def __init__(self, engines: Wordbridge, commands: Mapping[str, Command], state: ButtonState) -> None:
        self.engines = engines
        self.commands = commands
        self.state = state
        self.setting_up: set[str] = set()
        """Engines that are being prepared in the background, and must not be waited for."""
        self._buttons = buttons.Buttons(state)

    @classmethod
    def from_settings(cls, settings: Settings) -> "Bot":
        engines = Wordbridge(settings.data, cache=_cache(settings), vectors_file=settings.vectors_file)
        return cls(engines, command_table(settings.engines), ButtonState(settings.state / "buttons"))

    def answer(self, typed: str, caller: Caller) -> Reply:
        return self._respond(lambda: parsing.parse_line(typed, self.commands), caller)

    def answer_arguments(self, arguments: Sequence[str], caller: Caller) -> Reply:
        """For a one-shot program, which can be sent no click, so the reply has offers but no buttons."""
        return _guarded(lambda: self._run(parsing.parse_arguments(arguments, self.commands), caller))

    def answer_fields(self, command: Command, text: str, fields: Mapping[str, Any], caller: Caller) -> Reply:
        return self._respond(lambda: parsing.parse_fields(command, text, fields), caller)

    def answer_message(self, command: Command, text: str, caller: Caller) -> Reply:
        """For a message action. Nothing in someone else's message is an option."""
        return self._respond(lambda: Request(command, text), caller)

    def click(self, button_id: str, caller: Caller) -> Reply:
        def request() -> Request:
            return parsing.parse_line(self._buttons.command_of(button_id, caller), self.commands)

        if buttons.is_delete(button_id):
            return _guarded(lambda: buttons.delete(button_id, caller))
        if buttons.is_share(button_id):
            return _guarded(lambda: self._share(button_id, request(), caller))
        return self._respond(request, caller)

    def unshare(self, button_id: str, caller: Caller) -> Reply:
        """The platform refused the post, so that Share button may be tried again."""
        self._buttons.unshare(button_id, caller)
        return failure(
            "unavailable",
            "I couldn't post that here. Check that you may post in this channel, and try again.",
        )

    def _share(self, button_id: str, request: Request, caller: Caller) -> Reply:
        reply = self._run(request, caller)
        return self._buttons.share(button_id, reply, caller, self.engines.lexicon.offensive)

    def _respond(self, request: Callable[[], Request], caller: Caller) -> Reply:
        return _guarded(lambda: self._buttons.attach(self._run(request(), caller), caller))

    def _run(self, request: Request, caller: Caller) -> Reply:
        command = request.command
        if caller.role < command.role:
            raise Forbidden(f"Only a {command.role.name.lower()} can use {command.name}.")
        if command.engine in self.setting_up:
            raise Unavailable(f"I'm still setting up {command.name}. Please try again in a few minutes.")
        return command.handler(request, Context(caller, self.engines, self.commands))


def _guarded(work: Callable[[], Reply]) -> Reply:
    """The one error boundary."""
    try:
        return work()
    except WordbridgeError as error:
        return failure(error.code, str(error))
    except Exception:
        log.exception("A command failed")
        return failure("internal", "Something went wrong on my side. The bot's log has the details.")


def _cache(settings: Settings) -> Cache | None:
    if settings.redis_url is None:
        return None
    from wordbridge_bot.redis_cache import RedisCache  # slow to import

    return RedisCache(settings.redis_url.get_secret_value())
