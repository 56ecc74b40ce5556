import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from wordbridge.engines import ENGINES
from wordbridge_bot.bot import Bot
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.commands import command_table
from wordbridge_bot.store.store import Store


@pytest.mark.parametrize(
    "typed",
    [
        "Flame, Caring",
        "flame and caring",
        "flame + caring",
        "flame+caring",
        "flame & caring?",
        "“flame” ‘caring’",
        "*flame* _caring_",
        "**FLAME**\u00a0`caring`!",
        "_flame_ _and_ _caring_",
        "flame; caring.",
    ],
)
def test_every_way_of_typing_gives_one_answer(ask, typed):
    assert ask(f"connect {typed}").data == ask("connect flame caring").data


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("flame", "bad_input"),
        ("flame Flame", "bad_input"),
        ("?!", "bad_input"),
        ("sun moon star sky sea rain", "bad_input"),
        ("x" * 200 + " rain", "too_long"),
        ("xqzvbn rain", "unknown_word"),
        ("motherfucker rain", "refused"),
        ("rain sun --vectors custom", "bad_input"),
    ],
)
def test_bad_input(ask, typed, code):
    assert ask(f"connect {typed}").data["error"]["code"] == code


def test_a_typo_has_a_button_that_mends_it(ask, bot, ada):
    reply = ask("connect recieve letter --count 3")
    assert "Did you mean “receive”" in reply.text
    assert bot.click(reply.buttons[0].id, ada).data == ask("connect receive letter --count 3").data


def test_no_words_gives_a_prompt_that_can_be_connected(ask, bot, ada):
    reply = ask("connect")
    assert bot.click(reply.buttons[0].id, ada).data["anchors"] == list(reply.data["prompt"].values())


def test_verbose_compares_the_methods(ask):
    reply = ask("connect storm surrendering --vectors paper --method intersection --verbose")
    assert "0.25–0.30" in reply.text
    assert "barrage" in [entry["word"] for entry in reply.data["unique"]["intersection"]]
    assert "hurricane" in [entry["word"] for entry in reply.data["unique"]["addition"]]


@pytest.mark.parametrize("words", ["flame caring", "sun moon sea"])
def test_the_map_is_a_picture(ask, words):
    picture = Image.open(io.BytesIO(ask(f"connect {words} --map").attachment.content))
    assert len(picture.getcolors(100_000)) > 50


def test_every_example_in_help_runs(bot, ada):
    def ask(typed):
        return bot.answer(typed, replace(ada, role=Role.ADMIN))

    examples = [example for command in ask("help").data["commands"] for example in command["examples"]]
    assert examples and [example for example in examples if ask(example).failed] == []


@given(st.text(max_size=30))
def test_no_text_is_an_internal_error(engines, tmp_path_factory, text):
    bot = Bot(engines, command_table(ENGINES), tmp_path_factory.getbasetemp(), Store("unused"))
    reply = bot.answer(f"connect rain {text}", Caller("U1", "Ada"))
    assert reply.data.get("error", {}).get("code") != "internal"
