from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from wordbridge_bot import upkeep
from wordbridge_bot.community.proposals import read_metaphor
from wordbridge_bot.community.rules import Rules
from wordbridge_bot.platform import CannotPost, OutcomeUnknown


def code(reply):
    return reply.data["error"]["code"]


def origins(reply):
    return {entry["source"]: entry["origin"] for entry in reply.data["metaphors"]}


def test_a_card_keeps_the_members_words(card, channels):
    [(channel, posted)] = channels.posts
    assert channel == "general" and posted.footer == "Suggested by Ada"
    assert "A deadline is a trampoline\nbecause the harder you hit it" in posted.text


def test_a_duplicate_leads_to_the_card(say, card, channels):
    assert say("bo", "suggest Deadlines are trampolines!").data["id"] == card
    assert len(channels.posts) == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a meeting is a fucking swamp", "won't post"),
        ("love is a f*cking trap", "won't post"),
        ("Muslims are beasts because each has many heads", "demean"),
        ("@bo is a rock", "mention"),
        ("Bob is a rock", "person's name"),
        ("my friend Priya is a lighthouse", "person's name"),
        ("Mark's desk is a swamp", "person's name"),
        ("a poodle is a dog", "literally so"),
        ("immigrants are a flood", "demean"),
        ("life is a link because evil.example/x", "link"),
    ],
)
def test_refusals_give_the_reason(say, channels, text, reason):
    reply = say("ada", f"suggest {text}")
    assert code(reply) == "refused" and reason in reply.text
    assert not channels.posts


def test_odd_and_unknown_words_are_not_refused(say):
    texts = (
        "a carrot is a stapler",
        "a zorblat is a cliff",
        "Hope is a rose",
        "this tool is a hammer",
        "Monday is a wall",
    )
    assert [text for text in texts if say("ada", f"suggest {text}").failed] == []


def test_one_changeable_vote_each_but_the_author(say, card):
    for user, way in (("ada", "up"), ("bo", "up"), ("bo", "up"), ("cy", "up"), ("cy", "down")):
        reply = say(user, f"vote {card} {way}")
    assert (reply.data["status"], reply.data["up"], reply.data["down"]) == ("open", 1, 1)


def test_a_late_duplicate_does_not_undo_a_change(say, card):
    for way, sent_at in (("up", 1), ("down", 2), ("up", 1)):
        reply = say("bo", f"vote {card} {way}", sent_at=sent_at)
    assert (reply.data["up"], reply.data["down"]) == (0, 1)


def test_votes_at_once_are_all_counted(say, card):
    with ThreadPoolExecutor(8) as pool:
        assert not any(
            reply.failed for reply in pool.map(lambda n: say(f"u{n % 30}", f"vote {card} up"), range(60))
        )
    assert say("ada", f"vote {card} up").data["up"] == 30


def test_acceptance_teaches_and_withdrawal_unteaches(say, card, cast, bot, channels):
    before = say("eve", "metaphor deadline").data
    assert cast(card, "up")["status"] == "accepted"
    taught = say("eve", "metaphor deadline")
    assert (
        next(iter(origins(taught).items())) == ("trampoline", "community") and "thanks to Ada" in taught.text
    )
    upkeep.refresh_cards(bot)
    assert (
        "Because of this I now also think" in channels.last.text and channels.last.buttons[0].label == "👍 3"
    )
    assert say("bo", f"vote {card} withdraw").data["status"] == "open"
    upkeep.refresh_cards(bot)
    assert "Because of this" not in channels.last.text
    assert say("eve", "metaphor deadline").data == before


def test_more_votes_weigh_more(say, card, cast):
    other = say("ada", "suggest a deadline is a kazoo").data["id"]
    cast(card, "up")
    cast(other, "up", users="bcdefg")
    assert list(origins(say("eve", "metaphor deadline")))[:2] == ["kazoo", "trampoline"]


def test_rejection_is_evidence_against(say, cast):
    source = next(iter(origins(say("eve", "metaphor grief"))))
    assert cast(say("ada", f"suggest grief is a {source}").data["id"], "down")["status"] == "rejected"
    assert source not in origins(say("eve", "metaphor grief --count 20"))


def test_an_accepted_unknown_word_can_be_asked_about(say, cast):
    cast(say("ada", "suggest a zorblat is a cliff").data["id"], "up")
    assert origins(say("eve", "metaphor zorblat"))["cliff"] == "community"


def test_an_undecided_card_expires_and_can_start_again(say, card, clock, bot, channels):
    clock.advance(14 * 24)
    upkeep.keep_time(bot)
    upkeep.refresh_cards(bot)
    assert "Expired" in channels.last.text and not channels.last.buttons
    assert code(say("bo", f"vote {card} up")) == "refused"
    assert say("bo", "suggest a deadline is a trampoline").data["status"] == "open"


def test_the_large_preset(say, cast, clock, bot, channels):
    say("admin", "settings preset large")
    number = say("ada", "suggest a deadline is a kazoo").data["id"]
    assert not channels.posts and code(say("bo", f"vote {number} up")) == "refused"
    say("admin", f"review approve {number}")
    assert len(channels.posts) == 1 and code(say("guest", f"vote {number} up")) == "forbidden"
    assert cast(number, "up", users="bcdefghijk")["status"] == "open"
    clock.advance(24)
    upkeep.keep_time(bot)
    assert say("admin", f"review list {number}").data["suggestions"][0]["status"] == "accepted"


def test_where_the_bot_cannot_post_the_text_is_kept(say, channels):
    say("admin", "settings suggestions #ideas")
    channels.refusal = CannotPost("Invite me.")
    reply = say("ada", "suggest a deadline is a kazoo because it buzzes")
    assert "Invite me." in reply.text and "a deadline is a kazoo" in reply.text
    channels.refusal = None
    say("ada", reply.buttons[0])
    assert channels.posts[0][0] == "ideas" and "it buzzes" in channels.last.text


def test_a_card_that_may_have_arrived_is_not_sent_again(say, channels):
    channels.after_sending = OutcomeUnknown("lost")
    assert not any(say("ada", "suggest a deadline is a kazoo").failed for _ in range(2))
    assert len(channels.posts) == 1


def test_the_button_on_a_metaphor(say, channels):
    listing = say("ada", "metaphor grief")
    picker = say("ada", next(button for button in listing.buttons if button.label == "Suggest…"))
    assert say("ada", picker.buttons[0]).data["status"] == "open"
    assert listing.data["metaphors"][0]["grounds"][0] in channels.last.text


def test_vote_alone_and_top(say, card, cast, clock):
    assert [each["id"] for each in say("bo", "vote").data["suggestions"]] == [card]
    say("bo", say("bo", "vote").buttons[0])
    assert say("bo", "vote").data["suggestions"] == say("ada", "vote").data["suggestions"] == []
    cast(card, "up")
    assert say("bo", "top").data["week"]["members"] == [{"name": "Ada", "net": 3}]
    clock.advance(8 * 24)
    assert [len(period["metaphors"]) for period in say("bo", "top").data.values()] == [0, 1]


def test_a_ruling_outranks_votes_and_is_recorded(say, card, cast):
    say("admin", f"review reject {card}")
    assert cast(card, "up")["status"] == "rejected"
    say("admin", f"review accept {card}")
    assert cast(card, "down")["status"] == "accepted"
    say("admin", f"review remove {card}")
    assert "trampoline" not in origins(say("bo", "metaphor deadline"))
    assert code(say("bo", "suggest deadlines are trampolines")) == "refused"
    assert [(e["moderator"], e["action"]) for e in say("admin", "review log").data["log"]][::2] == [
        ("Admin", "removed"),
        ("Admin", "rejected"),
    ]


def test_permission_is_checked_on_every_click(say, card):
    say("admin", "settings moderators @mo")
    accept = say("mo", "review").buttons[0]
    assert code(say("bo", accept)) == "forbidden"
    say("admin", "settings moderators remove @mo")
    assert code(say("mo", accept)) == "forbidden"


def test_communities_are_sealed(say, card, cast, channels):
    cast(card, "up")
    for attempt in (
        f"vote {card} up",
        channels.last.buttons[0],
        f"review remove {card}",
        f"review block {card}",
    ):
        assert code(say("admin", attempt, community="test:two")) == "not_found"
    for question in ("metaphor deadline", "top", "review", "vote"):
        assert "trampoline" not in say("admin", question, community="test:two").text


def test_forget_me_confirms_erases_and_lifts_no_block(say, card, cast, bot, channels):
    other = say("bo", "suggest a meeting is a kazoo").data["id"]
    cast(card, "up")
    cast(other, "up", users=("ada", "cy", "di"))
    say("admin", "review block @ada")
    asked = say("ada", "forget-me")
    assert "trampoline" in say("bo", "top").text
    say("ada", asked.buttons[0])
    upkeep.refresh_cards(bot)
    stored = say("admin", "settings export").attachment.content.decode()
    assert not any(
        trace in text for trace in ("trampoline", "Ada") for text in (stored, channels.posts[0][1].text)
    )
    assert channels.posts[1][1].data["status"] == "open"
    assert code(say("ada", f"vote {other} up")) == "forbidden"


@pytest.mark.parametrize("returns", [False, True])
def test_uninstalling_erases_after_the_grace_period(say, card, bot, clock, returns):
    upkeep.set_installed(bot, "test:one", installed=False)
    clock.advance(29 * 24)
    upkeep.keep_time(bot)
    assert not say("admin", f"review list {card}").failed
    upkeep.reconcile(bot, lambda _: True, {"test:one"} if returns else set())
    clock.advance(2 * 24)
    upkeep.keep_time(bot)
    assert say("admin", f"review list {card}").failed is not returns


def test_a_raised_threshold_undoes_no_decision(say, card, cast):
    cast(card, "up")
    say("admin", "settings accept 10")
    say("zed", "forget-me yes")
    assert say("eve", f"vote {card} up").data["status"] == "accepted"


def test_a_card_outlives_a_refused_edit(say, card, bot, channels, clock, monkeypatch):
    def refuse(*_):
        raise CannotPost("No permission.")

    say("bo", f"vote {card} up")
    with monkeypatch.context() as patch:
        patch.setattr(channels, "edit", refuse)
        upkeep.refresh_cards(bot)
    clock.advance(1)
    upkeep.refresh_cards(bot)
    assert channels.last.data["up"] == 1


def test_an_expired_card_is_still_its_authors(say, card, clock, bot, channels):
    clock.advance(15 * 24)
    upkeep.keep_time(bot)
    say("bo", "suggest a deadline is a trampoline")
    say("ada", "forget-me confirm")
    upkeep.refresh_cards(bot)
    assert "removed" in channels.posts[0][1].text


def test_an_admin_can_lift_their_own_block(say):
    say("admin", "settings moderators @mo")
    say("mo", "review block @admin")
    assert say("admin", "review unblock @admin").data == {"blocked": False}
    assert say("admin", "review unblock @admin").failed


def test_a_vote_keeps_the_display_name(say, card, bot, ada, cast):
    bot.answer(f"vote {card} up", replace(ada, user="ada", name="ada1815"))
    cast(card, "up")
    assert "ada1815" not in say("bo", "top").text


def test_trying_again_keeps_a_puns_named_word(say, channels):
    channels.refusal = CannotPost("Invite me.")
    reply = say("ada", "suggest pun --word lunch Please review this before lunch")
    channels.refusal = None
    assert not say("ada", reply.buttons[0]).failed and "Pun on “lunch”" in channels.last.text


@pytest.mark.parametrize("joiner", [" because: ", ", because, ", ": "])
def test_punctuation_round_because(engines, joiner):
    proposal = read_metaphor(f"a meeting is a maze{joiner}you get lost", engines, Rules())
    assert (proposal.text, proposal.details["because"]) == ("a meeting is a maze", "you get lost")
