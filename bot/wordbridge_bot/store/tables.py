"""The stored format. Any change needs a migration in migrations/versions, and a new `REVISION`.

Times are seconds since 1970. Every key starts with the community, whose deletion takes all its rows with it.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

REVISION = "0002"
metadata = MetaData()


def _owner() -> Column[str]:
    return Column("community", Text, ForeignKey("communities.id", ondelete="CASCADE"), primary_key=True)


def _required(name: str, kind: Any, default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, default=default)


def _belongs_to(column: str, table: str) -> ForeignKeyConstraint:
    return ForeignKeyConstraint(
        ["community", column], [f"{table}.community", f"{table}.id"], ondelete="CASCADE"
    )


communities = Table(
    "communities",
    metadata,
    Column("id", Text, primary_key=True),
    _required("settings", JSON, {}),
    _required("welcomed", Boolean, False),
    _required("next_edit_at", Double, 0),
    Column("erase_at", Double),
)
members = Table(
    "members",
    metadata,
    _owner(),
    Column("id", Text, primary_key=True),
    Column("name", Text),
    _required("blocked", Boolean, False),
)
suggestions = Table(
    "suggestions",
    metadata,
    _owner(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("kind", Text),  # metaphor or pun
    _required("key", Text),  # the same for a duplicate in other words
    _required("text", Text),
    _required("details", JSON),
    Column("author", Text),
    _required("opened_at", Double),
    _required("status", Text),  # pending, open, accepted, rejected, expired or removed
    _required("is_ruled", Boolean, False),
    Column("channel", Text),
    Column("message", Text),  # empty while the card is being sent, or if nobody knows whether it arrived
    _required("version", Integer, 0),
    _required("shown_version", Integer, 0),
    UniqueConstraint("community", "key"),
)
votes = Table(
    "votes",
    metadata,
    _owner(),
    Column("suggestion", Integer, primary_key=True),
    Column("member", Text, primary_key=True),
    _required("value", Integer),  # 1, -1, or 0 once withdrawn
    _required("at", Double),
    _belongs_to("suggestion", "suggestions"),
)
rulings = Table(
    "rulings",
    metadata,
    _owner(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("at", Double),
    Column("moderator", Text),
    _required("action", Text),
    Column("suggestion", Integer),
    Column("member", Text),
)
schedules = Table(
    "schedules",
    metadata,
    _owner(),
    Column("channel", Text, primary_key=True),
    _required("time", Text),
    _required("zone", Text),
    _required("weekdays", Text),  # digits, with Monday as 0
    _required("starts_at", Double),
    Column("paused_because", Text),
)
posts = Table(
    "posts",
    metadata,
    _owner(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("channel", Text),
    _required("day", Text),
    Column("pun", JSON(none_as_null=True)),  # none on a skipped day, and empty once withdrawn
    UniqueConstraint("community", "channel", "day"),
)
plays = Table(
    "plays",
    metadata,
    _owner(),
    Column("post", Integer, primary_key=True),
    Column("member", Text, primary_key=True),
    _required("guesses", JSON, []),  # checksums of the wrong ones
    Column("outcome", Text),  # right, wrong or explained
    Column("reaction", Text),  # laugh or groan
    _belongs_to("post", "posts"),
)
credentials = Table("credentials", metadata, _owner(), _required("sealed", Text))

OWNED = (members, suggestions, votes, rulings, schedules, posts, plays)
"""The tables that a community may export, parents first."""
