"""Button ids. An id holds all that its click needs, so buttons outlive a restart.

    run:COMMAND                  answer that command
    share:TICKET:DIGEST:COMMAND  post its answer in public, if it still has that digest
    delete:USER                  delete a post that USER shared

A COMMAND too long for the id is kept in `ButtonState`, and `#REFERENCE` stands in its place.
"""

import hashlib
import re
import secrets
from dataclasses import replace

from wordbridge.errors import Forbidden, NotFound, Refused
from wordbridge.lexicon.offensive import Offensive
from wordbridge_bot.button_state import EXPIRY_HOURS, ButtonState
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.replies import Button, Reply, line, plain_text

LONGEST_ID = 96
"""Discord allows 100 characters, of which its adapter uses a few."""
_SHARE = re.compile(r"share:(\w+):(\w+):(.+)", re.DOTALL)
_LINK_MARK = re.compile(r"(?<=\w)\.(?=[^\W\d_]{2})|:(?=//)")


class Buttons:
    def __init__(self, state: ButtonState) -> None:
        self._state = state

    def attach(self, reply: Reply, caller: Caller) -> Reply:
        buttons = [Button(offer.label, self._id("run:", offer.command, caller)) for offer in reply.offers]
        if reply.replay and caller.community:
            head = f"share:{secrets.token_hex(4)}:{_digest(reply)}:"
            buttons.append(Button("Share", self._id(head, reply.replay, caller)))
        return replace(reply, buttons=tuple(buttons))

    def command_of(self, button_id: str, caller: Caller) -> str:
        share = _SHARE.fullmatch(button_id)
        if not share and not button_id.startswith("run:"):
            raise NotFound("I don't know that button. Please run the command again.")
        command = share[3] if share else button_id.removeprefix("run:")
        if not command.startswith("#"):
            return command
        if not (remembered := self._state.recall(_private_key(command, caller))):
            raise NotFound(f"That button lasts {EXPIRY_HOURS} hours, and has expired. Please run it again.")
        return remembered

    def share(self, button_id: str, reply: Reply, caller: Caller, offensive: Offensive) -> Reply:
        """The public post for a click on Share. `reply` is the answer to its command, worked out anew."""
        share = _SHARE.fullmatch(button_id)
        if not share or not reply.replay or share[2] != _digest(reply):
            raise NotFound("My answer has changed since you saw it. Please run it again.")
        if not all(offensive.may_volunteer(plain_text(spans)) for spans in reply.lines):
            raise Refused("I won't post that in public, as it holds a word that may offend.")
        if not self._state.claim(_private_key(button_id, caller)):
            raise Refused("You have already shared that.")
        name = caller.name if offensive.may_volunteer(caller.name) else "a member"
        return Reply(
            tuple(tuple(replace(s, text=_without_links(s.text)) for s in spans) for spans in reply.lines),
            reply.data,
            footer=f"Shared by {_without_links(name)}",
            buttons=(Button("Delete", f"delete:{caller.user}"),),
            public=True,
        )

    def unshare(self, button_id: str, caller: Caller) -> None:
        self._state.release(_private_key(button_id, caller))

    def _id(self, head: str, command: str, caller: Caller) -> str:
        if len((head + command).encode(errors="replace")) <= LONGEST_ID:
            return head + command
        reference = f"#{secrets.token_hex(8)}"
        self._state.remember(_private_key(reference, caller), command)
        return head + reference


def is_share(button_id: str) -> bool:
    return button_id.startswith("share:")


def is_delete(button_id: str) -> bool:
    return button_id.startswith("delete:")


def needs_role(button_id: str, user: str) -> bool:
    """Whether the click depends on the user's role, which costs a call on some platforms."""
    return is_delete(button_id) and button_id != f"delete:{user}"


def delete(button_id: str, caller: Caller) -> Reply:
    if needs_role(button_id, caller.user) and caller.role < Role.MODERATOR:
        raise Forbidden("Only the member who shared this, or a moderator, can delete it.")
    return Reply((line("Deleted."),), deletes_clicked=True)


def _private_key(key: str, caller: Caller) -> str:
    return repr((caller.community, caller.user, key))


def _digest(reply: Reply) -> str:
    return hashlib.sha256(reply.text.encode(errors="replace")).hexdigest()[:8]


def _without_links(text: str) -> str:
    return _LINK_MARK.sub(r"[\g<0>]", text)
