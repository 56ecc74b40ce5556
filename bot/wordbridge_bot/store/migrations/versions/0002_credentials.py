"""Encrypted tokens, for Slack's OAuth install."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "credentials",
        sa.Column(
            "community", sa.Text(), sa.ForeignKey("communities.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("sealed", sa.Text(), nullable=False),
    )
