import re

import pytest


@pytest.mark.parametrize(
    "typed", ["accept 0", "acept 3", "voters cats", "off help", "moderators bo", "hours 400", "preset huge"]
)
def test_bad_values_change_nothing(say, typed):
    before = say("bo", "settings").data
    assert say("admin", f"settings {typed}").data["error"]["code"] == "bad_input"
    assert say("bo", "settings").data == before


def test_only_admins_change_or_export(say):
    assert {say("bo", f"settings {typed}").data["error"]["code"] for typed in ("accept 1", "export")} == {
        "forbidden"
    }


def test_a_new_admin_gets_one_checklist(say):
    assert ["To set me up" in say(user, "help").text for user in ("bo", "admin", "admin")] == [
        False,
        True,
        False,
    ]


def test_channels_commands_and_public_replies(say):
    for typed in ("channels #poems", "off pun", "Public On"):
        say("admin", f"settings {typed}")
    assert say("bo", "connect sun moon").failed and say("bo", "pun hello", channel="poems").failed
    reply = say("bo", "connect sun moon", channel="poems")
    assert reply.public and [button.label for button in reply.buttons] == ["More", "Map", "Senses", "Delete"]
    assert not say("bo", "connect shit moon", channel="poems").public


def test_filter_level_and_blocked_words(say):
    assert say("bo", "suggest a meeting is a shit sandwich").failed
    source = say("bo", "metaphor grief").data["metaphors"][0]["source"]
    say("admin", "settings filter literary")
    say("admin", f"settings blocked Keys, {source}")
    assert not say("bo", "suggest a meeting is a shit sandwich").failed
    assert say("bo", "suggest patience is a key").data["error"]["code"] == "refused"
    assert not re.search(r"\bkeys?\b", say("bo", "connect piano lock").text)
    assert source not in [entry["source"] for entry in say("bo", "metaphor grief").data["metaphors"]]
    assert source not in say("bo", "settings").text


def test_rate_limits_are_for_each_member(say, clock):
    say("admin", "settings rate 2")
    replies = [say(user, "connect sun moon", is_rate_limited=True) for user in ("bo", "bo", "bo", "cy")]
    assert [reply.failed for reply in replies] == [False, False, True, False] and "30 s" in replies[2].text
    clock.advance(1 / 120)
    assert not say("bo", "connect sun moon", is_rate_limited=True).failed


def test_community_commands_need_a_community(say):
    assert "direct message" in say("bo", "top", community=None).text
