"""What the bot asks of a platform, beyond answering. Adapters provide it; its methods block."""

from typing import Protocol

from wordbridge.errors import Unavailable
from wordbridge_bot.caller import Role
from wordbridge_bot.replies import Reply


class CannotPost(Unavailable):
    """Nothing was posted, and nothing will be until someone acts. The message says how to mend it."""


class Gone(CannotPost):
    """The channel or the message no longer exists."""


class TryLater(Unavailable):
    """Nothing was posted, but it may work in a while."""


class OutcomeUnknown(Unavailable):
    """It may have been posted, so it must not be sent again."""


class Platform(Protocol):
    seconds_between_edits: float
    """Within one community."""

    def serves(self, community: str) -> bool: ...

    def post(self, community: str, channel: str, reply: Reply, key: str) -> str:
        """The new message's id. `key` names the post, for platforms that drop repeats."""

    def edit(self, community: str, channel: str, message: str, reply: Reply) -> None: ...

    def role(self, community: str, user: str) -> Role:
        """Asked only for a caller whose role did not come with the request."""
