"""Guessing the pun of the day."""

import zlib
from itertools import takewhile

from wordbridge.errors import BadInput, NotFound
from wordbridge.lexicon.text import words_in
from wordbridge.lexicon.words import Words
from wordbridge_bot.daily.posting import history
from wordbridge_bot.daily.stock import Pun
from wordbridge_bot.replies import Offer, Reply, bold, line
from wordbridge_bot.store.scope import Record, Scope
from wordbridge_bot.store.tables import plays, posts

TRIES = 3


def find_post(scope: Scope, number: int | None, channel: str | None) -> Record:
    """The numbered post, or else the channel's latest."""
    found = scope.all(posts, id=number) if number else history(scope, channel or "")[-1:]
    if not found or not found[0].pun:
        raise NotFound("There is no pun of the day here to play.")
    return found[0]


def guess(scope: Scope, post: Record, member: str, typed: str, words: Words) -> Reply:
    if not 1 <= len(said := words_in(typed)) <= 3:
        raise BadInput("Guess one word: the one that has two meanings, or sounds like another.")
    pun, key = Pun.stored(post.pun), {"post": post.id, "member": member}
    play = scope.one(plays, **key)
    if history(scope, post.channel)[-1].id != post.id:
        return _answer("That one's answer is out, so it no longer counts.", pun, correct=False)
    if play and play.outcome:
        said_before = {
            "right": "You've already got it.",
            "wrong": "You're out of guesses.",
            "explained": "You've seen the answer.",
        }
        return _answer(
            said_before[play.outcome],
            pun,
            correct=play.outcome == "right",
            streak=streak(scope, post, member),
        )
    if pun.is_answer(typed, words):
        scope.put(plays, key, outcome="right")
        days = streak(scope, post, member)
        return _answer(
            f"Right!{f' That is {days} in a row.' if days > 1 else ''}", pun, correct=True, streak=days
        )
    # A set, so that a guess delivered twice costs one try.
    wrong = sorted({*(play.guesses if play else ()), zlib.crc32(" ".join(said).encode())})
    left = TRIES - len(wrong)
    scope.put(plays, key, guesses=wrong, outcome=None if left else "wrong")
    if not left:
        return _answer("Not that one, and that was your last guess.", pun, correct=False, streak=0)
    again = Offer("Guess again", f"daily guess --post {post.id}", asks="The pun word")
    return Reply(
        (line(f"Not that one. {left} more {'tries' if left > 1 else 'try'}."),),
        {"correct": False, "tries": left},
        (again,),
    )


def explain(scope: Scope, post: Record, member: str) -> Reply:
    key = {"post": post.id, "member": member}
    if not ((play := scope.one(plays, **key)) and play.outcome):
        scope.put(plays, key, outcome="explained")
    return _answer(post.pun["text"], Pun.stored(post.pun))


def react(scope: Scope, post: Record, member: str, reaction: str) -> Reply:
    scope.put(plays, {"post": post.id, "member": member}, reaction=reaction)
    laughs, groans = (len(scope.all(plays, post=post.id, reaction=kind)) for kind in ("laugh", "groan"))
    return Reply(
        (line(f"Noted. So far {laughs} laughed and {groans} groaned."),), {"laughs": laughs, "groans": groans}
    )


def streak(scope: Scope, post: Record, member: str) -> int:
    """Posts guessed in a row. Days with no post do not break it."""
    won = {play.post for play in scope.all(plays, member=member, outcome="right")}
    return len(list(takewhile(lambda each: each.id in won, reversed(history(scope, post.channel)))))


def _answer(opening: str, pun: Pun, **data: object) -> Reply:
    details = {"word": pun.word, "hidden_word": pun.hidden, "meanings": list(pun.meanings)}
    return Reply((line(bold(opening)), *pun.explanation()), {**data, **details})
