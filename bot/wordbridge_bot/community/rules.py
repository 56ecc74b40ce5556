"""A community's own settings."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.text import words_in

MOST_BLOCKED_WORDS = 200
_Name = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"^[^\x00]*$")]

PRESETS: dict[str, dict[str, Any]] = {
    "small": {"accept": 2, "reject": 2, "hours": 0, "days": 14, "voters": "everyone", "approval": False},
    "default": {"accept": 3, "reject": 3, "hours": 0, "days": 14, "voters": "everyone", "approval": False},
    "large": {"accept": 10, "reject": 10, "hours": 24, "days": 7, "voters": "members", "approval": True},
}


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    accept: int = Field(default=3, ge=1, le=10_000, description="net votes that accept a suggestion")
    reject: int = Field(default=3, ge=1, le=10_000, description="net votes against that reject one")
    hours: int = Field(default=0, ge=0, le=720, description="least time that a card stays open")
    days: int = Field(default=14, ge=1, le=365, description="until an undecided card expires")
    voters: Literal["everyone", "members", "moderators"] = Field(
        default="everyone", description="everyone, members or moderators"
    )
    approval: bool = Field(default=False, description="a moderator approves each card before it is posted")
    suggestions: _Name | None = Field(default=None, description="the channel for cards")
    channels: tuple[_Name, ...] = Field(
        default=(), description="where look-ups are allowed; none means anywhere"
    )
    moderators: tuple[_Name, ...] = Field(default=(), description="besides the admins")
    public: bool = Field(default=False, description="look-ups are answered in public")
    off: tuple[_Name, ...] = Field(default=(), description="commands that are turned off")
    filter: Literal["workplace", "literary"] = Field(
        default="workplace", description="workplace, or literary to let members be crude"
    )
    blocked: tuple[_Name, ...] = Field(
        default=(), max_length=MOST_BLOCKED_WORDS, description="words never to post or offer"
    )
    rate: int = Field(default=20, ge=1, le=600, description="commands a minute for each member")

    def blocks(self, text: str, lexicon: Lexicon) -> bool:
        """Whether it holds one of the community's own blocked words, in any form."""
        if not self.blocked:
            return False
        words = [word.removesuffix("'s") for word in words_in(text.replace("-", " "))]
        runs = (" ".join(words[start : start + size]) for size in (1, 2, 3) for start in range(len(words)))
        blocked = {lemma for word in self.blocked for lemma in lexicon.words.lemmas(word.replace("-", " "))}
        return any(not blocked.isdisjoint(lexicon.words.lemmas(run)) for run in runs)

    def may_post(self, text: str, lexicon: Lexicon) -> bool:
        """Whether the bot will say it in public for a member."""
        offensive = lexicon.offensive
        is_decent = (
            offensive.may_volunteer(text) if self.filter == "workplace" else not offensive.is_severe(text)
        )
        return is_decent and not self.blocks(text, lexicon)
