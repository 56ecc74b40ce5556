"""Communities through the real SDKs."""

import random

import pytest

from tests.servers.discord import MANAGE_SERVER, LocalDiscord
from tests.servers.local import eventually
from tests.servers.process import Process
from tests.servers.slack import LocalSlack, buttons_of, text_of
from wordbridge_adapters.discord import service as discord_service
from wordbridge_adapters.serving import serve
from wordbridge_adapters.slack import service as slack_service
from wordbridge_bot.daily import stock
from wordbridge_bot.settings import Settings
from wordbridge_bot.store.tables import votes

MEMBERS = 250  # on each platform


@pytest.fixture
async def slack(workers):
    async with LocalSlack() as server, slack_service.serving(workers, server.settings()):
        server.users = {"U1": {"is_admin": True, "profile": {"display_name": "Ada L."}}}
        yield server


@pytest.fixture
async def discord(workers):
    async with LocalDiscord() as server, discord_service.serving(workers, server.settings()):
        yield server


def word_of(text):
    return next(pun.word for pun in stock.bundled() if pun.text in text.replace("\\", ""))


def erase_at(bot, community):
    with bot.store.database.reading(community) as scope:
        return scope.community and scope.community.erase_at


async def test_slack_cards_moderators_and_export(slack):
    await slack.command("/wordbridge", "settings suggestions <#C9|ideas>")
    await slack.command("/wordbridge", "settings moderators <@U2|bo>")
    await slack.command("/suggest", "a deadline is a kazoo")
    [card] = slack.messages.values()
    assert card["channel"] == "C9" and card["blocks"][1]["elements"][0]["text"] == "Suggested by Ada L."
    accept, *_ = buttons_of(await slack.command("/wordbridge", "review", "U2")).values()
    slack.users["U3"] = {"is_admin": True, "team_id": "T-other"}
    assert "Only a moderator" in text_of(await slack.click(accept, "U3"))
    assert "Accepted by a moderator" in text_of(await slack.click(accept, "U2"))
    assert "direct messages" in text_of(await slack.command("/wordbridge", "settings export"))
    assert b"kazoo" in slack.uploads[0]


async def test_slack_daily(slack):
    slack.failing["chat.postMessage"] = "not_in_channel"
    assert "/invite" in text_of(await slack.command("/wordbridge", "daily set 9am"))
    slack.failing["chat.postMessage"] = "drop"
    assert "can't tell" in text_of(await slack.command("/wordbridge", "daily now"))
    assert "had today's" in text_of(await slack.command("/wordbridge", "daily now"))
    [post] = slack.messages.values()
    answer = await slack.answer_question(buttons_of(post)["Guess the word"], word_of(text_of(post)))
    assert text_of(answer).startswith("Right!") and answer["response_type"] == "ephemeral"


@pytest.mark.parametrize(
    "event", [{"type": "app_uninstalled"}, {"type": "tokens_revoked", "tokens": {"bot": ["UB"]}}]
)
async def test_slack_uninstall(slack, bot, event):
    await slack.event(event)
    assert await eventually(lambda: erase_at(bot, "slack:T1")) > bot.clock()


async def test_discord_daily(discord):
    assert "Only an admin" in (await discord.command("daily now"))[1].text
    assert (
        "of this server"
        in (await discord.command("daily now", permissions=MANAGE_SERVER, details="<#99>"))[1].text
    )
    discord.post_error = 50013
    assert (
        "Send Messages"
        in (await discord.command("daily set", permissions=MANAGE_SERVER, details="9am"))[1].text
    )
    discord.post_error = None
    await discord.command("daily now", permissions=MANAGE_SERVER)
    [post] = discord.messages.values()
    assert post.body["enforce_nonce"] and len(post.body["nonce"]) <= 25
    assert "Right" in (await discord.answer_question(post, "Guess the word", word_of(post.text)))[1].text


async def test_discord_public_replies_and_export(discord):
    await discord.command("settings", permissions=MANAGE_SERVER, change="public on")
    *_, answer = await discord.command("connect", calls=3, words="sun moon")
    assert answer.method == "POST" and not answer.body.get("flags")
    _, export = await discord.command("settings", permissions=MANAGE_SERVER, change="export")
    assert b'"public": true' in export.files[0]


async def test_discord_removal_but_not_an_outage(discord, bot):
    await discord.command("settings", permissions=MANAGE_SERVER, change="accept 2")
    await discord.dispatch("GUILD_CREATE", {"id": "10", "name": "Poets"})
    await discord.dispatch("GUILD_DELETE", {"id": "10", "unavailable": True})
    await discord.command("top")
    await eventually(lambda: not erase_at(bot, "discord:10"))
    await discord.dispatch("GUILD_DELETE", {"id": "10"})
    assert await eventually(lambda: erase_at(bot, "discord:10")) > bot.clock()


async def test_500_voters_with_duplicates_and_kills(database_url, bot, tmp_path):
    async with LocalSlack() as slack, LocalDiscord() as discord:
        process = Process(slack, discord, tmp_path, database_url=database_url, engines="metaphor")
        await process.start()
        try:
            await slack.command("/suggest", "a deadline is a kazoo")
            await discord.command("suggest metaphor", text="a deadline is a kazoo")
            [slack_card], [discord_card] = slack.messages.values(), discord.messages.values()
            rng, sent = random.Random(0), {}
            wishes = {
                (where, 100 + n): rng.choice((1, 1, -1))
                for where in ("slack:T1", "discord:10")
                for n in range(MEMBERS)
            }

            async def click(where, member):
                label = "👍 0" if wishes[where, member] == 1 else "👎 0"
                if where == "slack:T1":
                    number, payload = slack.click_payload(buttons_of(slack_card)[label], str(member))
                    for envelope in (number, f"{number} again"):
                        await slack.push("interactive", envelope, payload)
                    return lambda: any("counted" in text_of(each) for each in slack.responses.get(number, ()))
                token = await discord.interact(event := discord.click_event(discord_card, label), member)
                await discord.interact(event, member, again=token)
                return lambda: any("counted" in call.text for call in discord.made(token)[1:])

            def confirmed():
                return {voter for voter, is_confirmed in sent.items() if is_confirmed()}

            def stored():
                return {
                    (row.community, int(row.member)): row.value
                    for row in bot.store.database.survey(votes.select())
                }

            # Those who got no confirmation click again, as people would.
            for enough in (60, 250, len(wishes)):
                for voter in rng.sample(sorted(set(wishes) - confirmed()), len(wishes) - len(confirmed())):
                    sent[voter] = await click(*voter)
                await eventually(lambda n=enough: len(confirmed()) >= n, seconds=120, pause=0.05)
                await process.kill()
                assert (
                    {voter: wishes[voter] for voter in confirmed()}.items()
                    <= stored().items()
                    <= wishes.items()
                )
                await process.start()
            assert stored() == wishes

            def counts(where):
                values = [value for (community, _), value in wishes.items() if community == where]
                return f"{values.count(1)} up and {values.count(-1)} down"

            await eventually(lambda: counts("slack:T1") in text_of(*slack.messages.values()))
            await eventually(lambda: counts("discord:10") in next(iter(discord.messages.values())).text)
            for times in (slack.edit_times, discord.edit_times):
                assert len(times) <= 2 + (times[-1] - times[0]) * 50 / 60
        finally:
            await process.kill()


async def test_slack_direct_messages_are_no_channel(slack):
    await slack.command("/wordbridge", "settings channels <#C9|poems>")
    replies = []
    for command, text in (("/connect", "sun moon"), ("/suggest", "a deadline is a kazoo")):
        number, payload = slack.command_payload(command, text)
        replies.append(
            text_of(
                await slack.reply(await slack.send("slash_commands", number, payload | {"channel_id": "D1"}))
            )
        )
    assert "sun + moon" in replies[0] and "no channel for cards" in replies[1] and not slack.messages


async def test_slack_uninstalled_while_away(slack, workers, bot):
    slack.failing["auth.test"] = "account_inactive"
    with pytest.raises(slack_service.Uninstalled):
        await serve(bot, Settings(), slack.settings(), None)
    assert erase_at(bot, "slack:T1") > bot.clock()
