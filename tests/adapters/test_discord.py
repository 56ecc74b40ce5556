import gzip
import json
import re
import threading

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.servers.discord import EPHEMERAL, MANAGE_MESSAGES, LocalDiscord
from wordbridge.errors import BadInput
from wordbridge_adapters.discord import messages, service
from wordbridge_bot.replies import Reply, line


@pytest.fixture
async def server():
    async with LocalDiscord() as local:
        yield local


@pytest.fixture
async def discord(server, workers):
    async with service.serving(workers, server.settings()):
        yield server


def unmarked(text):
    return re.sub(r"\\(.)|\*", lambda found: found[1] or "", text)


async def test_a_command_is_deferred_and_answered_privately(discord, ask):
    deferral, answer = await discord.command("connect", words="Flame, Caring")
    assert deferral.body == {"type": 5, "data": {"flags": EPHEMERAL}}
    assert unmarked(answer.text) == ask("connect flame caring").text
    assert list(answer.buttons) == ["More", "Map", "Senses", "Share"]
    assert discord.identify["intents"] == 1  # guilds alone


async def test_the_deferral_does_not_wait_for_the_work(discord, bot, monkeypatch):
    release, answer = threading.Event(), bot.answer_fields
    monkeypatch.setattr(bot, "answer_fields", lambda *given: release.wait(30) and answer(*given))
    token = await discord.interact({"type": 2, "data": {"id": "5", "name": "help", "type": 1}})
    assert len(await discord.answers(token, 1)) == 1
    release.set()
    assert "Wordbridge" in (await discord.answers(token))[1].text


async def test_named_and_typed_options_agree(discord):
    _, named = await discord.command("connect", words="winter grief", count=3, pos="verb", verbose=False)
    _, typed = await discord.command("connect", words="winter grief —count 3 --pos verb")
    assert named.text == typed.text


async def test_a_direct_message_works_and_has_no_share(discord):
    _, answer = await discord.command("connect", in_guild=False, words="flame caring")
    assert list(answer.buttons) == ["More", "Map", "Senses"]


async def test_buttons_outlive_a_restart(server, workers, ask):
    async with service.serving(workers, server.settings()):
        _, answer = await server.command("connect", words="flame caring")
    server.identify = None
    async with service.serving(workers, server.settings()):
        _, more = await server.click(answer, "More")
    assert unmarked(more.text) == ask("connect flame caring --page 2").text


async def test_a_map_is_attached(discord):
    _, answer = await discord.command("connect", words="flame caring")
    deferral, picture = await discord.click(answer, "Map")
    assert deferral.body["data"]["flags"] == EPHEMERAL
    assert picture.files[0].startswith(b"\x89PNG")
    assert picture.body["embeds"][0]["image"]["url"] == "attachment://map.png"


async def test_share_then_delete(discord):
    _, seen = await discord.command("connect", words="flame caring")
    _, posted, edit = await discord.click(seen, "Share", calls=3)
    assert posted.text == seen.text
    assert not posted.body.get("flags", 0) & EPHEMERAL
    assert posted.body["embeds"][0]["footer"]["text"] == "Shared by member7"
    assert list(edit.buttons) == ["More", "Map", "Senses"]
    assert (await discord.click(seen, "Share"))[1].body["flags"] == EPHEMERAL
    assert "Only a moderator" in (await discord.click(posted, "Delete", member=8))[1].text
    assert (await discord.click(posted, "Delete", member=8, permissions=MANAGE_MESSAGES))[
        1
    ].method == "DELETE"
    assert (await discord.click(posted, "Delete"))[1].method == "DELETE"


async def test_a_refused_share_can_be_tried_again(discord):
    _, seen = await discord.command("connect", words="flame caring")
    discord.refuse_public = True
    assert "couldn't post" in (await discord.click(seen, "Share", calls=3))[2].text
    discord.refuse_public = False
    assert (await discord.click(seen, "Share", calls=3))[1].text == seen.text


async def test_long_input_and_output_stay_within_the_limits(discord):
    avoid = ",".join(["thunderstorm"] * 20)
    _, answer = await discord.command("connect", words="flame caring", count=150, avoid=avoid)
    assert "more than fits" in answer.text
    assert "flame" in (await discord.click(answer, "More"))[1].text


async def test_all_we_send_fits_the_openapi_file(discord, shared):
    spec = json.loads(gzip.decompress((shared / "reference/specs/discord/openapi.json.gz").read_bytes()))

    def validate(route, method, body):
        schema = spec["paths"][route][method]["requestBody"]["content"]["application/json"]["schema"]
        jsonschema.Draft202012Validator({"components": spec["components"], **schema}).validate(body)

    _, seen = await discord.command("connect", words="flame caring")
    await discord.click(seen, "Share", calls=3)
    await discord.click(seen, "Map")
    await discord.command("help")
    validate("/applications/{application_id}/commands", "put", discord.commands)
    for call in discord.calls:
        route = "/webhooks/{webhook_id}/{webhook_token}" + (
            "/messages/@original" if call.method == "PATCH" else ""
        )
        if call.path.endswith("callback"):
            route = "/interactions/{interaction_id}/{interaction_token}/callback"
        for attachment in call.body.get("attachments", ()):
            attachment["id"] = str(attachment["id"])  # the docs' own example has a number here
        validate(route, call.method.lower(), call.body)
    assert len(discord.calls) == 9


async def test_the_check_explains_itself(server):
    assert "client_id=2" in await service.check(server.settings())
    with pytest.raises(BadInput, match="WORDBRIDGE_DISCORD_TOKEN"):
        await service.check(server.settings("bad"))
    server.endpoint_url = "https://example.com"
    with pytest.raises(BadInput, match="Interactions Endpoint URL"):
        await service.check(server.settings())


@given(st.text("\\*_~`|<>[]()#@:-/. a1", min_size=1))
def test_text_stays_text(text):
    sent = messages.outgoing(Reply((line(text),)))["embed"].description
    assert re.sub(r"\\(.)", r"\1", sent) == text
    assert not set(re.sub(r"\\.", "", sent)) & set("*_~`|<>[]#@:")


async def test_the_pun_message_action(discord):
    deferral, answer = await discord.message_action(
        "Explain this pun", "<@12> I used to be a banker, but I lost interest."
    )
    assert deferral.body["data"]["flags"] == EPHEMERAL
    assert "Pun on **“interest”**" in answer.text and "<@" not in answer.text
    assert "Roget" in (await discord.click(answer, "Details"))[1].text


async def test_an_option_with_a_hyphen(discord):
    _, answer = await discord.command("metaphor", text="life is a journey", **{"source-sense": 9})
    assert "no sense 9" in answer.text
