"""The terminal as a platform: one community, whose posts are printed after the reply."""

import logging
import re
from dataclasses import replace

from wordbridge.errors import WordbridgeError
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.platform import TryLater
from wordbridge_bot.replies import Reply

log = logging.getLogger(__name__)


class Room:
    seconds_between_edits = 0.0

    def __init__(self, community: str) -> None:
        self.community = community
        self._posts: list[tuple[str, Reply]] = []

    def serves(self, community: str) -> bool:
        return community == self.community

    def post(self, community: str, channel: str, reply: Reply, key: str) -> str:
        self.edit(community, channel, key, reply)
        return key

    def edit(self, community: str, channel: str, message: str, reply: Reply) -> None:
        if not community.startswith("terminal:"):
            raise TryLater("Only `wordbridge run` can post there.")
        self._posts.append((channel, reply))

    def role(self, community: str, user: str) -> Role:
        return Role.MEMBER

    def with_mentions(self, caller: Caller, typed: str) -> Caller:
        """Here a member's or a channel's name is its id."""
        users, channels = (tuple(re.findall(rf"(?<!\w){sigil}([^\W\d][\w-]*)", typed)) for sigil in "@#")
        return replace(caller, users=users, channels=channels)

    def catch_up(self, bot: Bot) -> list[tuple[str, Reply]]:
        """No process stays running here, so upkeep follows each command. Gives what has been posted since last time."""
        if not bot.store.is_empty and self.community.startswith("terminal:"):
            from wordbridge_bot import upkeep  # SQLAlchemy is slow to import

            try:
                upkeep.keep_time(bot)
                upkeep.refresh_cards(bot)
            except WordbridgeError as error:
                log.warning("%s", error)
        posts, self._posts = self._posts, []
        return posts
