from dataclasses import replace

import pytest

from tests.texts import write_texts
from wordbridge.senses.corpus.builder import Recipe, build
from wordbridge_bot.caller import Role
from wordbridge_bot.thesauri import EVERYONE


def pressed(bot, caller, reply, label):
    return bot.click(next(button.id for button in reply.buttons if button.label == label), caller)


@pytest.mark.parametrize("typed", ["“Bitter cold”", "BITTER, COLD!", "the bitter cold", "*bitter*  cold"])
def test_a_pair_however_it_is_typed(ask, typed):
    reply = ask(f"spark {typed}")
    assert reply.data == ask("spark bitter cold").data
    assert {"creativity", "novelty", "figurative", "measures"} <= set(reply.data) and "cliché" in reply.text


def test_a_choice_between_pairs(ask):
    assert ask("spark bitter cold or sulking staircase").text.startswith(
        "“sulking staircase” has the most spark"
    )


def test_a_poem_through_the_message_action(bot, ada):
    poem = "--map\nA deafening silence fell,\nAnd the arthritic stairs complained."
    reply = bot.answer_message(bot.commands["spark"], poem, ada)
    assert "Freshest: “arthritic stairs”" in reply.text and "“deafening silence”" in reply.text
    assert "silence" in pressed(bot, ada, reply, "Fresher “silence”").text


@pytest.mark.parametrize("typed", ["spark velvet thunder", "senses seal", "senses seal in the seal swam"])
def test_maps(bot, ada, ask, typed):
    assert pressed(bot, ada, ask(typed), "Map").attachment.content.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "typed", ["Bank IN We sat on the bank and fished.", "“bank” in: “we sat on the bank and fished”"]
)
def test_the_sense_in_use(ask, typed):
    data = ask(f"senses {typed}").data
    assert "shore" in data["senses"][data["chosen"]]["members"] and "shore" in data["substitutes"]


def test_blocked_words_are_not_offered(bot, ada, ask):
    partner = next(pair["partner"] for pair in ask("spark kettle").data["fresh"] if "-" in pair["partner"])
    bot.answer(f"settings blocked shore, {partner}", replace(ada, role=Role.ADMIN))
    assert "shore" not in str(ask("senses bank in we sat on the bank and fished").data)
    assert partner not in str(ask("spark kettle").data)


def test_choosing_an_anchors_sense(bot, ada, ask):
    listed = pressed(bot, ada, ask("connect bank fish"), "Senses")
    assert pressed(bot, ada, listed, "bank 2: waterside").text.startswith("bank (waterside) + fish")
    assert "Its senses: 1 (" in ask("connect bank fish --sense bank=99").text


def test_a_thesaurus_serves_only_whom_it_is_attached_to(bot, ada, tmp_path, lexicon):
    built = build(write_texts(tmp_path / "texts"), tmp_path / "out", lexicon, Recipe())
    callers = (ada, replace(ada, community="test:two"), replace(ada, community=None))

    def served():
        return ["chisel" in bot.answer("senses zorp", caller).text for caller in callers]

    bot.thesauri.attach(ada.community, built.folder)
    assert served() == [True, False, False]
    bot.thesauri.attach(ada.community, None)
    assert served() == [False] * 3
    bot.thesauri.attach(EVERYONE, built.folder)
    assert served() == [True] * 3


def test_options_may_follow_a_word_and_slips_get_buttons(bot, ada, ask):
    assert ask("senses spring --map").attachment
    assert "deafening silence" in pressed(bot, ada, ask("spark Deafning silence"), "deafening").text
