import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordbridge.errors import BadInput
from wordbridge_bot.daily import stock
from wordbridge_bot.daily.stock import Pun
from wordbridge_bot.daily.timetable import Timetable


def test_the_stock(lexicon):
    puns = stock.bundled()
    assert len({pun.key for pun in puns}) == len(puns) >= 400
    for pun in puns:
        assert lexicon.offensive.may_volunteer(" , ".join([pun.text, pun.hidden or "", *pun.meanings])), pun
        assert pun.is_answer(pun.word, lexicon.words) and all(pun.meanings)


def test_no_repeats_until_the_stock_is_used_up():
    puns, posted = stock.bundled()[:30], []
    for _ in range(60):
        posted.append(stock.next_pun([], puns, posted, "general").key)
    assert len(set(posted[:30])) == len(set(posted[30:])) == 30


@pytest.mark.parametrize(
    ("guess", "right"), [("KNEADS", True), ("knead", True), ("needing", True), ("baker", False)]
)
def test_guesses(lexicon, guess, right):
    assert (
        Pun("k", "The baker kneaded rest", (10, 17), "needed", ("a", "b")).is_answer(guess, lexicon.words)
        is right
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("9am Europe/London mon-fri", ("09:00", "Europe/London", "01234")),
        ("every day at 12:05 AM in new york", ("00:05", "America/New_York", "0123456")),
        ("Mondays, Wed and Friday 17.30", ("17:30", "UTC", "024")),
        ("sun to tue tokyo", ("09:00", "Asia/Tokyo", "016")),
    ],
)
def test_timetables_as_people_type_them(typed, expected):
    assert Timetable().changed_by(typed) == Timetable(*expected)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("25:00", "not a time of day"), ("9am Londn", "Europe/London"), ("9am EST", "Name a city")],
)
def test_unclear_timetables(typed, message):
    with pytest.raises(BadInput, match=message):
        Timetable().changed_by(typed)


@given(
    st.times(),
    st.sampled_from(["UTC", "Europe/Paris", "America/Port-au-Prince"]),
    st.sets(st.sampled_from("0123456"), min_size=1),
)
def test_a_timetable_reads_back_as_it_is_shown(time, zone, days):
    timetable = Timetable(f"{time:%H:%M}", zone, "".join(sorted(days)))
    assert Timetable().changed_by(str(timetable)) == timetable
