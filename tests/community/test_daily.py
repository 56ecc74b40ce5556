from concurrent.futures import ThreadPoolExecutor

import pytest

from wordbridge_bot import upkeep
from wordbridge_bot.daily import stock
from wordbridge_bot.platform import CannotPost, OutcomeUnknown, TryLater


@pytest.fixture
def puns(say, channels):
    """A timetable of 09:00 UTC on weekdays, and the puns that it has posted."""
    say("admin", "daily set 9am")
    assert "will arrive here" in channels.posts.pop()[1].text
    return channels.posts


@pytest.fixture
def at(bot, clock):
    def moment(when):
        clock.set(f"2027-{when}Z")
        upkeep.keep_time(bot)

    return moment


def answer_to(post):
    return next(pun for pun in stock.bundled() if pun.text == post.text.splitlines()[1])


def test_once_a_day_on_its_days_with_no_backlog(puns, at):
    counts = []
    for when in ("03-01 08:59", "03-01 09:00", "03-01 23:59", "03-04 15:00", "03-06 09:30", "03-08 09:00"):
        at(when)
        counts.append(len(puns))
    assert counts == [0, 1, 1, 2, 2, 3]


def test_two_processes_post_once(puns, new_bot, clock):
    clock.advance(1)
    with ThreadPoolExecutor() as pool:
        list(pool.map(upkeep.keep_time, [new_bot() for _ in range(4)]))
    assert len(puns) == 1


@pytest.mark.parametrize("mishap", [OutcomeUnknown("lost reply"), SystemExit("killed before recording")])
def test_an_uncertain_send_is_not_repeated(puns, channels, clock, bot, new_bot, say, mishap):
    clock.advance(1)
    channels.after_sending = mishap
    with ThreadPoolExecutor() as pool:
        pool.submit(upkeep.keep_time, bot).exception()
    channels.after_sending = None
    upkeep.keep_time(new_bot())
    assert len(puns) == 1 and say("bo", channels.last.buttons[1]).data["word"]


def test_a_send_that_surely_failed_is_repeated(puns, channels, at):
    channels.refusal = TryLater("429")
    at("03-01 09:00")
    channels.refusal = None
    at("03-01 09:01")
    assert len(puns) == 1


@pytest.mark.parametrize(
    ("local", "day", "expected"), [("2:30", "03-14", "07:30"), ("1:30", "11-07", "05:30")]
)
def test_daylight_saving(say, channels, at, local, day, expected):
    say("admin", f"daily set {local} New York sun")
    channels.posts.clear()
    posted_at = []
    for moment in (f"{hour:02}:{minute}" for hour in range(4, 11) for minute in ("00", "30")):
        at(f"{day} {moment}")
        posted_at += [moment] * (len(channels.posts) - len(posted_at))
    assert posted_at == [expected]


def test_setting_up_proves_that_the_bot_can_post(say, channels):
    channels.refusal = CannotPost("Invite me.")
    assert say("admin", "daily set #poems").text == "Invite me."
    assert say("admin", "daily").data["schedules"] == []


def test_a_lost_channel_pauses_it_and_says_why(puns, channels, at, say):
    channels.refusal = CannotPost("That channel is gone.")
    at("03-01 09:00")
    channels.refusal = None
    at("03-02 09:00")
    assert not puns and "That channel is gone." in say("bo", "daily").text


def test_the_admins_controls(puns, say, at, channels):
    assert say("bo", "daily pause").data["error"]["code"] == "forbidden"
    preview = say("admin", "daily preview").data["pun"]["text"]
    say("admin", "daily now")
    assert preview in channels.last.text and say("admin", "daily now").failed
    assert say("admin", "daily skip").data["schedules"][0]["next"] == "2027-03-03"
    for when in ("03-01 09:00", "03-02 09:00"):
        at(when)
    say("admin", "daily pause")
    at("03-03 09:00")
    assert len(puns) == 1
    say("admin", "daily resume")
    at("03-04 09:00")
    say("admin", "daily stop")
    at("03-05 09:00")
    assert len(puns) == 3  # with the notice on resuming


def test_the_game(puns, say, at, channels):
    at("03-05 09:00")
    friday = channels.last
    guess, explain, laugh, _ = friday.buttons
    word = answer_to(friday).word
    assert say("bo", guess, typed=f"“{word.upper()}”!").data["streak"] == 1
    assert [say("cy", guess, typed=typed).data.get("tries") for typed in ("zzz", "zzz", "yyy", "xxx")] == [
        2,
        2,
        1,
        None,
    ]
    say("di", explain)
    assert not any(say(user, guess, typed=word).data["correct"] for user in ("cy", "di"))
    assert [say("bo", laugh).data["laughs"] for _ in range(2)] == [1, 1]
    assert say("bo", guess, typed=word, community="test:two").data["error"]["code"] == "not_found"
    at("03-08 09:00")
    assert f"Pun on “{word}”" in channels.last.text and "1 guessed it, 1 laughed" in channels.last.text
    assert not say("eve", guess, typed=word).data["correct"]
    assert say("bo", f"daily guess {answer_to(channels.last).word}").data["streak"] == 2


def test_a_communitys_own_pun_comes_first_after_its_vote(puns, say, cast, at, channels):
    number = say("ada", "suggest pun The plumber's career went down the drain.").data["id"]
    assert "plumber's career" not in say("admin", "daily preview").text
    cast(number, "up")
    at("03-01 09:00")
    assert "plumber's career" in channels.last.text and channels.last.footer == "Suggested by Ada"
    assert say("bo", "daily guess drains").data["correct"]


@pytest.mark.parametrize(("user", "undoing"), [("ada", "forget-me confirm"), ("admin", "review remove {}")])
def test_a_withdrawn_pun_is_not_shown_again_and_its_day_stays_taken(
    puns, say, cast, at, channels, user, undoing
):
    number = say("ada", "suggest pun The plumber's career went down the drain.").data["id"]
    cast(number, "up")
    at("03-01 09:00")
    say(user, undoing.format(number))
    assert say("admin", "daily now").failed and say("bo", channels.last.buttons[1]).failed
    at("03-02 09:00")
    assert "plumber's career" not in channels.last.text
