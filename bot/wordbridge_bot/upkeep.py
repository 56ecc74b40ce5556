"""The work that time brings: daily posts, card edits, expiry, and erasing communities that have left."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import Select, select

from wordbridge_bot.community import ballots, cards
from wordbridge_bot.community.place import Place
from wordbridge_bot.daily import posting
from wordbridge_bot.store.tables import communities, schedules, suggestions

if TYPE_CHECKING:
    from wordbridge_bot.bot import Bot

log = logging.getLogger(__name__)

GRACE_DAYS = 30


def refresh_cards(bot: Bot) -> None:
    stale = select(suggestions.c.community).where(
        suggestions.c.version != suggestions.c.shown_version, suggestions.c.message != ""
    )

    def refresh(place: Place) -> None:
        while cards.refresh_one(place, with_learning=bot.is_ready("metaphor")):
            pass

    _for_each(bot, stale, refresh)


def keep_time(bot: Bot) -> None:
    def settle(place: Place) -> None:
        with place.writing() as scope:
            ballots.settle_open(scope, place.clock())

    _for_each(bot, select(suggestions.c.community).where(suggestions.c.status == "open"), settle)
    _for_each(
        bot, select(schedules.c.community).where(schedules.c.paused_because.is_(None)), posting.post_due
    )
    bot.store.database.erase_due(bot.clock())


def set_installed(bot: Bot, community: str, *, installed: bool) -> None:
    """An uninstalled community is erased after the grace period, unless it comes back."""
    with bot.store.database.writing(community) as scope:
        if installed or (scope.community and scope.community.erase_at is None):
            scope.change_community(erase_at=None if installed else bot.clock() + GRACE_DAYS * 24 * 3600)


def reconcile(bot: Bot, covers: Callable[[str], bool], present: set[str]) -> None:
    """Catches up with a platform's installs and removals while the bot was away."""
    for row in bot.store.database.survey(select(communities)):
        if covers(row.id) and (row.id in present) != (row.erase_at is None):
            set_installed(bot, row.id, installed=row.id in present)


def uninstall_the_only(bot: Bot, prefix: str) -> None:
    """A dead token does not say whose it was, so where it could be several, none is erased."""
    found = bot.store.database.survey(select(communities).where(communities.c.id.startswith(prefix)))
    if len(found) == 1:
        set_installed(bot, found[0].id, installed=False)


def _for_each(bot: Bot, query: Select[str], work: Callable[[Place], None]) -> None:
    installed = select(communities.c.id).where(communities.c.id.in_(query), communities.c.erase_at.is_(None))
    for (name,) in bot.store.database.survey(installed):
        if place := bot.place(name):
            try:
                work(place)
            except Exception:  # one community's trouble must not stop the others
                log.exception("Upkeep failed for a community")
