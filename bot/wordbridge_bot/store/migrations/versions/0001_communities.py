"""The first stored format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "communities",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("welcomed", sa.Boolean(), nullable=False),
        sa.Column("next_edit_at", sa.Double(), nullable=False),
        sa.Column("erase_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "members",
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("blocked", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["community"], ["communities.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("community", "id"),
    )
    op.create_table(
        "posts",
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("pun", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["community"], ["communities.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("community", "id"),
        sa.UniqueConstraint("community", "channel", "day"),
    )
    op.create_table(
        "rulings",
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("moderator", sa.Text(), nullable=True),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("suggestion", sa.Integer(), nullable=True),
        sa.Column("member", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["community"], ["communities.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("community", "id"),
    )
    op.create_table(
        "schedules",
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("time", sa.Text(), nullable=False),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.Column("weekdays", sa.Text(), nullable=False),
        sa.Column("starts_at", sa.Double(), nullable=False),
        sa.Column("paused_because", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["community"], ["communities.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("community", "channel"),
    )
    op.create_table(
        "suggestions",
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("opened_at", sa.Double(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("is_ruled", sa.Boolean(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=True),
        sa.Column("message", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("shown_version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["community"], ["communities.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("community", "id"),
        sa.UniqueConstraint("community", "key"),
    )
    op.create_table(
        "plays",
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("post", sa.Integer(), nullable=False),
        sa.Column("member", sa.Text(), nullable=False),
        sa.Column("guesses", sa.JSON(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("reaction", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["community", "post"], ["posts.community", "posts.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["community"], ["communities.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("community", "post", "member"),
    )
    op.create_table(
        "votes",
        sa.Column("community", sa.Text(), nullable=False),
        sa.Column("suggestion", sa.Integer(), nullable=False),
        sa.Column("member", sa.Text(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["community", "suggestion"], ["suggestions.community", "suggestions.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["community"], ["communities.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("community", "suggestion", "member"),
    )
