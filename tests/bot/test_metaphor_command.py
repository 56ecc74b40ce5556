import pytest


def click(bot, caller, reply, start):
    return bot.click(next(each.id for each in reply.buttons if each.label.startswith(start)), caller)


def test_the_json_contract(ask):
    for entry in ask("metaphor Deadlines --count 3").data["metaphors"]:
        assert entry["target"] == "deadline" and entry["origin"] == "bundled"
        assert entry["source"].islower() and 0 < entry["probability"] <= 1
        assert isinstance(entry["grounds"], list) and isinstance(entry["because"], list)
    judged = ask("metaphor life is a journey").data
    assert judged["verdict"] == "metaphor" and judged["aptness"] > 0.5 and judged["metaphors"]


def test_more_why_and_another_sense(ask, bot, ada):
    first = ask("metaphor bank")
    assert "I took bank as" in first.text
    more = click(bot, ada, first, "More")
    assert {m["source"] for m in more.data["metaphors"]}.isdisjoint(
        m["source"] for m in first.data["metaphors"]
    )
    assert "likely to work" in click(bot, ada, more, "Why").text
    assert click(bot, ada, first, "bank: ").data["topic"]["sense"] != first.data["topic"]["sense"]


def test_a_typo_has_a_button_that_mends_it(ask, bot, ada):
    assert click(bot, ada, ask("metaphor Greif is a tide"), "grief").data["verdict"] == "metaphor"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "bad_input"),
        ("life is", "bad_input"),
        ("love is not a game", "bad_input"),
        ("the", "bad_input"),
        ("a " * 200, "too_long"),
        ("fucker", "refused"),
    ],
)
def test_bad_input(ask, typed, code):
    assert ask(f"metaphor {typed}").data["error"]["code"] == code
