"""The bot itself: it takes a command or a click, and always returns a reply."""

import contextlib
import logging
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from wordbridge import Wordbridge
from wordbridge.cache import Cache
from wordbridge.errors import BadInput, Forbidden, Unavailable, UnknownWord, WordbridgeError
from wordbridge_bot import buttons, gates, parsing
from wordbridge_bot.button_state import ButtonState
from wordbridge_bot.caller import Caller
from wordbridge_bot.command import Command, Request
from wordbridge_bot.commands import command_table
from wordbridge_bot.community.place import Place
from wordbridge_bot.context import Context
from wordbridge_bot.platform import Platform
from wordbridge_bot.rate_limit import RateLimit
from wordbridge_bot.replies import Reply, failure
from wordbridge_bot.settings import Settings
from wordbridge_bot.store.store import Store
from wordbridge_bot.thesauri import Thesauri

log = logging.getLogger(__name__)

_QUICK_ALLOWANCE = 3
"""Votes and guesses cost little, so a member may make this many times more of them."""


class Bot:
    """Its methods block, and may be called from several threads at once."""

    def __init__(
        self,
        engines: Wordbridge,
        commands: Mapping[str, Command],
        folder: Path,
        store: Store,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`folder` holds the state that is not in the store."""
        self.engines, self.commands, self.store, self.clock = engines, commands, store, clock
        self.state, self.thesauri = ButtonState(folder / "buttons"), Thesauri(folder / "thesauri.json")
        self.platforms: list[Platform] = []
        self.setting_up: set[str] = set()
        """Engines that are being prepared in the background, and must not be waited for."""
        self._buttons = buttons.Buttons(self.state)
        self._rate_limit = RateLimit(clock)

    @classmethod
    def from_settings(cls, settings: Settings, only: Collection[str] | None = None) -> Self:
        """`only` names the commands to serve."""
        commands = command_table(settings.engines)
        if unknown := set(only or ()) - set(commands):
            raise BadInput(f"There is no command “{min(unknown)}”. Choose from {', '.join(commands)}.")
        commands = {name: command for name, command in commands.items() if only is None or name in only}
        engines = Wordbridge(
            settings.data,
            cache=_cache(settings),
            vectors_file=settings.vectors_file,
            isa_file=settings.isa_file,
        )
        url = (
            settings.database_url.get_secret_value()
            if settings.database_url
            else f"sqlite:///{settings.state / 'wordbridge.db'}"
        )
        return cls(engines, commands, settings.state, Store(url))

    def answer(self, typed: str, caller: Caller) -> Reply:
        return self._respond(lambda: parsing.parse_line(typed, self.commands), caller)

    def answer_arguments(self, arguments: Sequence[str], caller: Caller) -> Reply:
        """For a one-shot program, which can be sent no click, so the reply has offers but no buttons."""
        return _guarded(
            lambda: self._run(parsing.parse_arguments(arguments, self.commands), self._context(caller))
        )

    def answer_fields(self, command: Command, text: str, fields: Mapping[str, Any], caller: Caller) -> Reply:
        return self._respond(lambda: parsing.parse_fields(command, text, fields), caller)

    def answer_message(self, command: Command, text: str, caller: Caller) -> Reply:
        """For a message action. Nothing in someone else's message is an option."""
        return self._respond(lambda: Request(command, text), caller)

    def click(self, button_id: str, caller: Caller, answer: str = "") -> Reply:
        """`answer` is what the member typed, for a button that asks."""

        def request() -> Request:
            return parsing.parse_line(self._buttons.command_of(button_id, caller, answer), self.commands)

        context = self._context(caller)
        if buttons.is_delete(button_id):
            return _guarded(lambda: buttons.delete(button_id, context))
        if buttons.is_share(button_id):
            return _guarded(lambda: self._buttons.share(button_id, self._run(request(), context), context))
        return self._respond(request, caller)

    def unshare(self, button_id: str, caller: Caller) -> Reply:
        """The platform refused the post, so that Share button may be tried again."""
        self._buttons.unshare(button_id, caller)
        return failure(
            "unavailable",
            "I couldn't post that here. Check that you may post in this channel, and try again.",
        )

    def command_named(self, typed: str) -> str | None:
        """By a line, or by a button's id."""
        name = parsing.command_name(buttons.command_in(typed) or typed)
        return name if name in self.commands else None

    def is_slow(self, typed: str) -> bool:
        """Whether it may need a model, as a button's stored command may."""
        name = self.command_named(typed)
        return (
            self.commands[name].engine is not None
            if name
            else (buttons.command_in(typed) or "").startswith("#")
        )

    def is_ready(self, engine: str) -> bool:
        return engine not in self.setting_up and any(
            command.engine == engine for command in self.commands.values()
        )

    def place(self, community: str | None) -> Place | None:
        """None if no platform of this process serves it."""
        platform = next((each for each in self.platforms if community and each.serves(community)), None)
        return (
            Place(community, self.store, platform, self.engines, self.clock)
            if community and platform
            else None
        )

    def _context(self, caller: Caller) -> Context:
        return Context(
            caller,
            self.engines,
            self.commands,
            self.place(caller.community),
            self._require_engine,
            self.thesauri,
        )

    def _require_engine(self, engine: str) -> None:
        if engine in self.setting_up:
            raise Unavailable(f"I'm still setting up {engine}. Please try again in a few minutes.")
        if not self.is_ready(engine):
            raise Unavailable(f"The bot's operator has left {engine} off.")

    def _respond(self, request: Callable[[], Request], caller: Caller) -> Reply:
        def work() -> Reply:
            context = self._context(caller)
            reply = self._run(request(), context)
            if reply.replay and not buttons.may_share(reply, context):
                reply = replace(reply, replay=None)
            if reply.replay and context.rules.public:
                with contextlib.suppress(Forbidden):  # a blocked member is still answered, in private
                    reply = buttons.as_public(reply, context, "For")
            return self._buttons.attach(reply, caller)

        return _guarded(work)

    def _run(self, request: Request, context: Context) -> Reply:
        command, caller = request.command, context.caller
        if caller.is_rate_limited:
            per_minute = context.rules.rate * (1 if command.engine else _QUICK_ALLOWANCE)
            self._rate_limit.spend((caller.community, caller.user, bool(command.engine)), per_minute)
        gates.check_allowed(command, context)
        if command.engine:
            self._require_engine(command.engine)
        try:
            reply = command.handler(request, context)
        except UnknownWord as error:
            reply = failure(error.code, str(error), request.respelt(error) if command.engine else ())
        reply = replace(
            reply, offers=tuple(offer for offer in reply.offers if self.command_named(offer.command))
        )
        return gates.masked(reply, context) if command.engine else reply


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
