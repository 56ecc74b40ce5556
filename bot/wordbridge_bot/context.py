"""What a command's handler may use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from wordbridge import Wordbridge
from wordbridge.errors import BadInput, Forbidden
from wordbridge.lexicon.text import shorten
from wordbridge.senses.thesaurus import Thesaurus
from wordbridge_bot.caller import Caller, Role
from wordbridge_bot.community.place import Place
from wordbridge_bot.community.rules import Rules
from wordbridge_bot.replies import without_links
from wordbridge_bot.thesauri import Thesauri

if TYPE_CHECKING:
    from wordbridge_bot.command import Command


@dataclass(frozen=True)
class Context:
    caller: Caller
    engines: Wordbridge
    commands: Mapping[str, Command]
    home: Place | None
    """None in a direct message."""
    require_engine: Callable[[str], None]
    thesauri: Thesauri

    @cached_property
    def thesaurus(self) -> Thesaurus | None:
        return self.thesauri.of(self.caller.community)

    @property
    def place(self) -> Place:
        if self.home is None:
            raise BadInput("That works in a server or workspace, not in a direct message.")
        return self.home

    @property
    def has_history(self) -> bool:
        """Whether the community may have stored anything."""
        return self.home is not None and not self.home.store.is_empty

    @cached_property
    def rules(self) -> Rules:
        if not self.has_history:
            return Rules()
        with self.place.reading() as scope:
            return scope.rules

    @cached_property
    def role(self) -> Role:
        """Found anew for each command and click."""
        caller = self.caller
        role = self.place.platform.role(self.place.name, caller.user) if caller.role is None else caller.role
        return max(role, Role.MODERATOR) if caller.user in self.rules.moderators else role

    @property
    def public_name(self) -> str:
        """The caller's name, if it is fit to post."""
        name = shorten("".join(filter(str.isprintable, self.caller.name)), 80)
        return without_links(name) if name and self.rules.may_post(name, self.engines.lexicon) else "a member"

    def allows(self, text: str) -> bool:
        """Whether it is free of the community's blocked words."""
        return not self.rules.blocks(text, self.engines.lexicon)

    def require(self, role: Role, action: str) -> None:
        if role > Role.GUEST and self.role < role:
            who = {Role.MEMBER: "a full member", Role.MODERATOR: "a moderator", Role.ADMIN: "an admin"}[role]
            raise Forbidden(f"Only {who} can {action}.")
