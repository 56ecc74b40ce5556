"""Every test in this folder runs on both databases."""

import re

import pytest

from wordbridge_bot.caller import Caller, Role


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, database_url):
    return database_url if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def say(bot):
    """`say(user, line)`. The user "admin" is one, and a button in place of a line is clicked."""

    def answer(user, what, community="test:one", channel="general", typed="", **more):
        text = what if isinstance(what, str) else ""
        mentions = {
            "users": tuple(re.findall(r"@(\w+)", text)),
            "channels": tuple(re.findall(r"#([a-z]+)", text)),
        }
        role = {"admin": Role.ADMIN, "guest": Role.GUEST}.get(user, Role.MEMBER)
        caller = Caller(user, user.title(), community, role, channel=channel, **mentions, **more)
        return bot.answer(what, caller) if text else bot.click(what.id, caller, typed)

    return answer


@pytest.fixture
def card(say):
    return say(
        "ada", "suggest A deadline is a trampoline because the harder you hit it the further you fly"
    ).data["id"]


@pytest.fixture
def cast(say):
    def votes(number, way, users=("bo", "cy", "di")):
        return [say(user, f"vote {number} {way}") for user in users][-1].data

    return votes
