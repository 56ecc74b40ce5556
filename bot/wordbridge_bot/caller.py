"""Who is asking, and where."""

from dataclasses import dataclass
from enum import IntEnum


class Role(IntEnum):
    MEMBER = 0
    MODERATOR = 1
    ADMIN = 2


@dataclass(frozen=True)
class Caller:
    user: str
    name: str
    community: str | None = None
    """None in a direct message."""
    role: Role = Role.MEMBER
    prefix: str = "/wordbridge "
    """What goes before a command's name on the caller's platform, for usage and examples."""
