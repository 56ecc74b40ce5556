"""Who is asking, and where."""

from dataclasses import dataclass
from enum import IntEnum


class Role(IntEnum):
    GUEST = 0
    """Also an outsider in a shared channel."""
    MEMBER = 1
    MODERATOR = 2
    ADMIN = 3


@dataclass(frozen=True)
class Caller:
    user: str
    name: str
    community: str | None = None
    """None in a direct message."""
    role: Role | None = Role.MEMBER
    """None if the platform must be asked."""
    prefix: str = "/wordbridge "
    """What goes before a command's name on the caller's platform, for usage and examples."""
    channel: str | None = None
    users: tuple[str, ...] = ()
    """The ids of those whom the text mentions."""
    channels: tuple[str, ...] = ()
    sent_at: float | None = None
    """By the platform's clock, which shows a late duplicate for what it is."""
    is_rate_limited: bool = False
