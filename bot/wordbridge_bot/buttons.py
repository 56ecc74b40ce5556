"""Button ids. An id holds all that its click needs, so buttons outlive a restart.

    run:COMMAND                  answer that command
    ask:QUESTION:COMMAND         ask the member, then answer the command with what they typed
    share:TICKET:DIGEST:COMMAND  post its answer in public, if it still has that digest
    delete:USER                  delete a post that USER shared

A click runs as the member who clicked, in their community, so a forged id can do no more than typing could.
A COMMAND too long for the id is kept in `ButtonState`, and `#REFERENCE` stands in its place.
"""

import contextlib
import hashlib
import re
import secrets
from dataclasses import replace

from wordbridge.errors import NotFound, Refused, Unavailable
from wordbridge_bot import gates
from wordbridge_bot.button_state import EXPIRY_HOURS, ButtonState
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.context import Context
from wordbridge_bot.replies import Button, Offer, Reply, line, plain_text, without_links

LONGEST_ID = 96
"""Discord allows 100 characters, of which its adapter uses a few."""
_ID = re.compile(r"(?:run|ask:(?P<question>[^:]+)|share:\w+:(?P<digest>\w+)):(?P<command>.+)", re.DOTALL)


class Buttons:
    def __init__(self, state: ButtonState) -> None:
        self._state = state

    def attach(self, reply: Reply, caller: Caller) -> Reply:
        wanted = [(offer.label, _head(offer), offer.command) for offer in reply.offers]
        if reply.replay and caller.community:
            wanted.append(("Share", f"share:{secrets.token_hex(4)}:{_digest(reply)}:", reply.replay))
        buttons = []
        for label, head, command in wanted:
            with contextlib.suppress(Unavailable):  # on a full disk, the answer is worth more than the button
                buttons.append(Button(label, self._id(head, command, caller)))
        return replace(reply, buttons=(*buttons, *reply.buttons))

    def command_of(self, button_id: str, caller: Caller, answer: str = "") -> str:
        if not (command := command_in(button_id)):
            raise NotFound("I don't know that button. Please run the command again.")
        if command.startswith("#") and not (command := self._state.recall(_private_key(command, caller))):
            raise NotFound(f"That button lasts {EXPIRY_HOURS} hours, and has expired. Please run it again.")
        return f"{command} -- {answer}" if question_of(button_id) else command

    def share(self, button_id: str, reply: Reply, context: Context) -> Reply:
        """The public post for a click on Share. `reply` is the answer to its command, worked out anew."""
        parts = _ID.fullmatch(button_id)
        if not parts or not reply.replay or parts["digest"] != _digest(reply):
            raise NotFound("My answer has changed since you saw it. Please run it again.")
        public = as_public(reply, context, "Shared by")
        if not self._state.claim(_private_key(button_id, context.caller)):
            raise Refused("You have already shared that.")
        return public

    def unshare(self, button_id: str, caller: Caller) -> None:
        self._state.release(_private_key(button_id, caller))

    def _id(self, head: str, command: str, caller: Caller) -> str:
        if len((head + command).encode(errors="replace")) <= LONGEST_ID:
            return head + command
        reference = f"#{secrets.token_hex(8)}"
        self._state.remember(_private_key(reference, caller), command)
        return head + reference


def button_for(offer: Offer) -> Button:
    """For a public post, whose buttons never expire and so must be short."""
    return Button(offer.label, _head(offer) + offer.command)


def may_share(reply: Reply, context: Context) -> bool:
    return all(context.rules.may_post(plain_text(spans), context.engines.lexicon) for spans in reply.lines)


def as_public(reply: Reply, context: Context, credit: str) -> Reply:
    if not may_share(reply, context):
        raise Refused("I won't post that in public, as it holds a word that may offend.")
    gates.check_not_blocked(context)
    return replace(
        reply,
        lines=tuple(
            tuple(replace(span, text=without_links(span.text)) for span in spans) for spans in reply.lines
        ),
        footer=f"{credit} {context.public_name}",
        buttons=(Button("Delete", f"delete:{context.caller.user}"),),
        replay=None,
        public=True,
    )


def command_in(button_id: str) -> str | None:
    return parts["command"] if (parts := _ID.fullmatch(button_id)) else None


def question_of(button_id: str) -> str | None:
    """What to ask the member before the click can be answered."""
    return parts["question"] if (parts := _ID.fullmatch(button_id)) else None


def is_share(button_id: str) -> bool:
    return button_id.startswith("share:")


def is_delete(button_id: str) -> bool:
    return button_id.startswith("delete:")


def delete(button_id: str, context: Context) -> Reply:
    if button_id != f"delete:{context.caller.user}":
        context.require(Role.MODERATOR, "delete what another member shared")
    return Reply((line("Deleted."),), deletes_clicked=True)


def _head(offer: Offer) -> str:
    return f"ask:{offer.asks}:" if offer.asks else "run:"


def _private_key(key: str, caller: Caller) -> str:
    return repr((caller.community, caller.user, key))


def _digest(reply: Reply) -> str:
    return hashlib.sha256(reply.text.encode(errors="replace")).hexdigest()[:8]
