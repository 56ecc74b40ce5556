import time
from dataclasses import replace

import pytest

from wordbridge_bot.button_state import EXPIRY_HOURS, ButtonState
from wordbridge_bot.buttons import LONGEST_ID

LONG = "connect flame caring --avoid " + ",".join(["thunderstorm"] * 12)


def button(reply, label):
    return next(each.id for each in reply.buttons if each.label == label)


def test_a_long_command_is_kept_across_a_restart_until_it_expires(ask, new_bot, ada, tmp_path):
    more = button(ask(LONG), "More")
    assert len(more) <= LONGEST_ID
    assert new_bot().click(more, ada).data == ask(f"{LONG} --page 2").data
    ButtonState(tmp_path / "buttons", lambda: time.time() + EXPIRY_HOURS * 3601).sweep()
    assert "run it again" in new_bot().click(more, ada).text


@pytest.mark.parametrize("other", [{"community": "test:two"}, {"user": "U2"}])
def test_kept_commands_are_private(ask, bot, ada, other):
    assert bot.click(button(ask(LONG), "More"), replace(ada, **other)).data["error"]["code"] == "not_found"


def test_share_is_once_across_a_restart(ask, new_bot, ada):
    share = button(ask("connect flame caring"), "Share")
    assert [new_bot().click(share, ada).public for _ in range(2)] == [True, False]


def test_share_posts_nothing_but_what_was_seen(ask, bot, ada):
    forged = button(ask("connect flame caring"), "Share").replace("caring", "river")
    assert not bot.click(forged, ada).public


@pytest.mark.parametrize(
    ("name", "footer"), [("visit evil.com", "Shared by visit evil[.]com"), ("fuckface", "Shared by a member")]
)
def test_a_name_brings_no_link_or_obscenity(ask, bot, ada, name, footer):
    assert bot.click(button(ask("connect flame caring"), "Share"), replace(ada, name=name)).footer == footer


@pytest.mark.parametrize("forged", ["", "run:#../../etc/passwd", "share:x", "share:a:b:help", "nonsense"])
def test_forged_ids(bot, ada, forged):
    assert bot.click(forged, ada).data["error"]["code"] == "not_found"


def test_what_is_shared_passes_the_filter(ask, bot, ada):
    assert "Share" not in [each.label for each in ask("connect shit fan").buttons]
