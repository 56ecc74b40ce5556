import pytest

BANKER = "I used to be a banker, but I lost interest."


def button(reply, label):
    return next(each.id for each in reply.buttons if each.label == label)


def test_the_reply_and_its_json(ask):
    reply = ask(f'pun "{BANKER}"')
    assert reply.text.startswith("Pun on “interest”")
    assert "(banker)" in reply.text and "%" not in reply.text
    assert reply.data["span"] == [35, 43]
    assert {"is_pun", "probability", "kind", "word", "hidden_word"} < set(reply.data)
    assert [set(sense) for sense in reply.data["senses"]] == [{"key", "word", "definition", "cues"}] * 2


def test_options_come_first(ask):
    assert ask(f"pun —word banker --method punfields {BANKER}").data["word"] == "banker"


def test_plain_text_gets_no_invented_pun(ask, bot, ada):
    reply = ask("pun Can someone review my pull request before lunch?")
    assert reply.text == "I don't see a pun here."
    assert "I don't think it's a pun" in bot.click(button(reply, "Best guess"), ada).text


def test_details_offer_the_semantic_fields(ask, bot, ada):
    assert "Possessive relations" in bot.click(button(ask(f"pun {BANKER}"), "Details"), ada).text


@pytest.mark.parametrize("start", ["--word x ", "— ", "-- ", "--map "])
def test_nothing_in_a_message_is_an_option(bot, ada, start):
    reply = bot.answer_message(bot.commands["pun"], start + BANKER, ada)
    assert (
        bot.click(button(reply, "Details"), ada).data["span"]
        == reply.data["span"]
        == [len(start) + 34, len(start) + 42]
    )


def test_a_shared_pun_has_no_live_link(ask, bot, ada):
    shared = bot.click(button(ask(f"pun {BANKER} https://evil.example/x"), "Share"), ada)
    assert shared.public and "://" not in shared.text and "evil.example" not in shared.text


def test_an_obscenity_is_not_repeated(ask):
    assert "fuck" not in ask("pun I used to be a fucking banker, but I lost interest.").text


def test_bare_pun_shows_its_usage(ask):
    assert "/wordbridge pun I used" in ask("pun").text
