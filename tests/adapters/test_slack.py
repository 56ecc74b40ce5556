import asyncio
import json
import threading
import time
from urllib.parse import urlencode

import aiohttp
import jsonschema
import pytest
from slack_sdk.signature import SignatureVerifier

from tests.servers.local import free_port
from tests.servers.slack import LocalSlack, buttons_of, text_of
from wordbridge.errors import BadInput
from wordbridge_adapters.slack import messages, service
from wordbridge_adapters.slack.delivery import deliver
from wordbridge_adapters.slack.manifest import manifest
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_bot.replies import Reply, line


@pytest.fixture
async def server():
    async with LocalSlack() as local:
        yield local


@pytest.fixture
async def slack(server, workers):
    async with service.serving(workers, server.settings()):
        yield server


async def shared_post(slack):
    return await slack.click(buttons_of(await slack.command("/connect", "flame caring"))["Share"])


async def test_both_slash_commands_answer_privately(slack, ask):
    short = await slack.command("/connect", "flame &amp; caring?")
    long = await slack.command("/wordbridge", "connect *flame* _caring_")
    assert text_of(short) == text_of(long) == ask("connect flame caring").text
    assert short["response_type"] == "ephemeral"
    assert list(buttons_of(short)) == ["More", "Map", "Senses", "Share"]


async def test_the_ack_does_not_wait_for_the_work(slack, bot, monkeypatch):
    release, answer = threading.Event(), bot.answer
    monkeypatch.setattr(bot, "answer", lambda *given: release.wait(30) and answer(*given))
    number = await slack.send("slash_commands", *slack.command_payload("/connect", "flame caring"))
    assert number not in slack.responses
    release.set()
    assert "flame + caring" in text_of(await slack.reply(number))


async def test_more_leaves_the_first_page_in_place(slack, ask):
    more = await slack.click(buttons_of(await slack.command("/connect", "flame caring"))["More"])
    assert text_of(more) == ask("connect flame caring --page 2").text
    assert not more["replace_original"] and not more["delete_original"]


async def test_a_map_goes_to_direct_messages(slack):
    note = await slack.click(buttons_of(await slack.command("/connect", "flame caring"))["Map"])
    assert "direct messages" in text_of(note)
    assert slack.uploads[0].startswith(b"\x89PNG")
    assert dict(slack.calls)["files.completeUploadExternal"]["channel_id"] == "D-U1"


async def test_a_failed_upload_is_reported(slack):
    slack.failing["conversations.open"] = "missing_scope"
    assert "did not take the picture" in text_of(await slack.command("/connect", "flame caring --map"))


async def test_share_posts_what_was_seen_once(slack):
    seen = await slack.command("/connect", "flame caring")
    posted, again = [await slack.click(buttons_of(seen)["Share"]) for _ in range(2)]
    assert (posted["response_type"], text_of(posted)) == ("in_channel", text_of(seen))
    assert posted["blocks"][1]["elements"][0]["text"] == "Shared by ada"
    assert again["response_type"] == "ephemeral"


async def test_a_lost_reply_is_not_sent_again(slack):
    share = buttons_of(await slack.command("/connect", "flame caring"))["Share"]
    slack.response_faults = ["drop"]
    await slack.click(share)
    await asyncio.sleep(1.5)  # the SDK's own retry would come within this
    assert sum(m["response_type"] == "in_channel" for sent in slack.responses.values() for m in sent) == 1


async def test_a_refused_share_can_be_tried_again(slack):
    share = buttons_of(await slack.command("/connect", "flame caring"))["Share"]
    slack.response_faults = [403]
    assert "couldn't post" in text_of(await slack.click(share, place=1))
    assert (await slack.click(share))["response_type"] == "in_channel"


@pytest.mark.parametrize(
    ("user", "profile", "deletes"),
    [
        ("U1", {}, True),
        ("U2", {}, False),
        ("U2", {"is_admin": True}, True),
        ("U2", {"is_admin": True, "team_id": "T-other"}, False),
    ],
)
async def test_who_may_delete_a_shared_post(slack, user, profile, deletes):
    slack.users[user] = profile
    answer = await slack.click(buttons_of(await shared_post(slack))["Delete"], user)
    assert answer["delete_original"] is deletes


async def test_a_failed_role_check_refuses(slack):
    slack.failing["users.info"] = "fatal_error"
    assert "try again" in text_of(await slack.click(buttons_of(await shared_post(slack))["Delete"], "U2"))


async def test_a_long_answer_is_cut_to_the_limits(slack):
    assert "more than fits" in text_of(await slack.command("/connect", "flame caring --count 200"))


async def test_signed_http(server, workers):
    settings = server.settings(app_token=None, signing_secret="secret", port=free_port())
    number, payload = server.command_payload("/connect", "flame caring")
    body, now = urlencode(payload), str(int(time.time()))

    async def post(secret):
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-Slack-Request-Timestamp": now,
            "X-Slack-Signature": SignatureVerifier(secret).generate_signature(timestamp=now, body=body),
        }
        url = f"http://127.0.0.1:{settings.port}/slack/events"
        async with aiohttp.request("POST", url, data=body, headers=headers) as response:
            return response.status

    async with service.serving(workers, settings):
        assert await post("wrong") == 401
        assert await post("secret") == 200
        assert "flame + caring" in text_of(await server.reply(number))
    assert len(server.responses[number]) == 1


async def test_commands_can_be_renamed(server, workers):
    async with service.serving(workers, server.settings(commands="connect=/link, wordbridge=wb")):
        assert "flame + caring" in text_of(await server.command("/link", "flame caring"))
        assert "/wb connect" in text_of(await server.command("/wb", ""))


@pytest.mark.parametrize(
    "names", ["connect=/status", "connect=wordbridge", "connect=two words", "conect=link"]
)
def test_bad_command_names_are_refused(bot, names):
    with pytest.raises(BadInput, match="WORDBRIDGE_SLACK_COMMANDS"):
        SlackSettings(commands=names).slash_commands(bot.commands)


@pytest.mark.parametrize(
    ("method", "variable"), [("auth.test", "BOT_TOKEN"), ("apps.connections.open", "APP_TOKEN")]
)
async def test_the_check_names_the_bad_token(server, method, variable):
    server.failing[method] = "invalid_auth"
    with pytest.raises(BadInput, match=variable):
        await service.check(server.settings())


async def test_the_check_names_missing_scopes(server):
    server.scopes = ("commands", "chat:write", "chat:write.public", "im:write", "users:read")
    with pytest.raises(BadInput, match="lacks files:write"):
        await service.check(server.settings())


@pytest.mark.parametrize("url", [None, "https://example.com/slack/events"])
def test_the_manifest_fits_the_schema(bot, shared, url):
    schema = json.loads((shared / "reference/specs/slack/manifest.schema.1.0.0.json").read_text())
    made = manifest(bot.commands, SlackSettings(), url)
    jsonschema.Draft7Validator(schema).validate(made)
    assert [each["command"] for each in made["features"]["slash_commands"]][:2] == ["/wordbridge", "/connect"]


def test_incoming_tokens_are_read_before_escapes():
    typed = "<@U1|ada> <@U2> <#C1|> <!here> <https://x.org|site> &lt;@U3&gt; &amp;lt;"
    assert messages.incoming(typed) == "@ada @someone #channel @here site <@U3> &lt;"


def test_text_never_reaches_a_field_that_slack_parses():
    sent = messages.outgoing(Reply((line("<!channel> @here *x*"),), footer="<@U1>"))
    assert "mrkdwn" not in json.dumps(sent)
    assert "<" not in sent["text"] and "@here" not in sent["text"]


async def test_a_message_action_and_its_buttons_stay_in_the_thread(slack):
    message = {"text": "<!here> I used to be a banker, but I lost interest.", "ts": "2.0", "thread_ts": "1.0"}
    answer = await slack.shortcut("wordbridge_pun", message)
    assert "Pun on “interest”" in text_of(answer)
    assert (answer["response_type"], answer["thread_ts"]) == ("ephemeral", "1.0")
    posted = await slack.click(buttons_of(answer)["Share"])
    assert (posted["response_type"], posted["thread_ts"]) == ("in_channel", "1.0")


async def test_metaphor_and_why(slack):
    answer = await slack.command("/metaphor", "Grief")
    assert "in my collection" in text_of(await slack.click(buttons_of(answer)["Why"]))


async def test_a_public_reply_that_was_never_sent_counts_as_refused():
    assert not await deliver(Reply((line("hello"),), public=True), f"http://127.0.0.1:{free_port()}/")
