import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordbridge.engines import ENGINES
from wordbridge.errors import BadInput, TooLong, WordbridgeError
from wordbridge_bot.command import Request
from wordbridge_bot.commands import command_table
from wordbridge_bot.parsing import parse_arguments, parse_line
from wordbridge_bot.terms import join_terms, split_terms

COMMANDS = command_table(ENGINES)
WORDS = st.text("abcdefgh", min_size=2, max_size=6)
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


def split(typed):
    return split_terms(typed, {"ice cream", "rock and roll"}.__contains__)


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("ice cream summer", ["ice", "cream", "summer"]),
        ("‘ice cream’ summer", ["ice cream", "summer"]),
        ("Ice Cream, summer", ["ice cream", "summer"]),
        ("ice cream + summer", ["ice cream", "summer"]),
        ("sun moon and stars", ["sun", "moon", "stars"]),
        ("the sun, the moon, and the stars", ["sun", "moon", "stars"]),
        ("rock and roll, rain", ["rock and roll", "rain"]),
        ("flame caring,", ["flame", "caring"]),
        ("mother's o'clock", ["mother's", "o'clock"]),
        ("Café naïve 🔥", ["cafe", "naive"]),
    ],
)
def test_terms(typed, terms):
    assert split(typed) == terms


@given(st.lists(PHRASES, max_size=5))
def test_joined_terms_split_back(terms):
    assert split(join_terms(terms)) == terms


@pytest.mark.parametrize(
    "typed",
    [
        "connect a1 b1 --count 3 --avoid x,y",
        "/Connect --COUNT=3 a1 b1 —avoid “x,y”",
        "/wordbridge connect a1 –count 3 b1 --avoid 'x,y'",
    ],
)
def test_options_as_people_type_them(typed):
    request = parse_line(typed, COMMANDS)
    assert (request.text.split(), request.options) == (["a1", "b1"], {"count": 3, "avoid": "x,y"})


def test_a_list_of_words_to_avoid_may_have_spaces():
    assert parse_line("connect a b --avoid x, y --map", COMMANDS).options == {"avoid": "x, y", "map": True}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("conect a b", "Did you mean connect"),
        ("connect a b --cuont 3", "Did you mean --count"),
        ("connect a b --count", "needs a value"),
        ("connect a b --count ²", "whole number"),
        ("connect a b --count 0", "from 1 to"),
        ("connect a b --vectors /etc/passwd", "must be one of"),
    ],
)
def test_mistakes_are_named(typed, message):
    with pytest.raises(BadInput, match=message):
        parse_line(typed, COMMANDS)


def test_an_overlong_line_is_refused():
    with pytest.raises(TooLong):
        parse_line("connect " + "a " * 5000, COMMANDS)


@pytest.mark.parametrize(
    ("arguments", "terms"),
    [(["ice cream", "rain"], ["ice cream", "rain"]), (["flame and caring"], ["flame", "caring"])],
)
def test_shell_quotes(arguments, terms):
    assert split(parse_arguments(["connect", *arguments], COMMANDS).text) == terms


@given(
    PHRASES,
    st.fixed_dictionaries({}, optional={"count": st.integers(1, 99), "avoid": PHRASES, "map": st.just(True)}),
)
def test_a_request_survives_being_typed(text, options):
    request = Request(COMMANDS["connect"], text, options)
    assert parse_line(request.typed(), COMMANDS) == request


@given(st.lists(st.sampled_from(["--count", "--map", "—", "--", "=", '"', "'", ",", " ", "3", "x", "\n"])))
def test_any_line_parses_or_is_refused_politely(pieces):
    try:
        assert parse_line("connect " + "".join(pieces), COMMANDS).command.name == "connect"
    except WordbridgeError as error:
        assert error.code == "bad_input"
