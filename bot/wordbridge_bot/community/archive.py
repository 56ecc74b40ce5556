"""A community's whole data as JSON."""

import json
from datetime import date, time
from typing import Annotated, Any, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from sqlalchemy.exc import DataError, IntegrityError

from wordbridge.errors import BadInput
from wordbridge_bot.community.place import Place
from wordbridge_bot.community.rules import Rules
from wordbridge_bot.store.tables import OWNED

FORMAT = 1
_Number = Annotated[int, Field(ge=0, lt=2**31)]
_Text = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")]


def _known_zone(name: str) -> str:
    if name not in available_timezones():
        raise ValueError("there is no such time zone")
    return name


class _Row(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Member(_Row):
    id: _Text
    name: _Text | None
    blocked: bool


class _Metaphor(_Row):
    target: tuple[Annotated[_Text, Field(pattern=r"^\w")], int | None]
    source: tuple[Annotated[_Text, Field(pattern=r"^\w")], int | None]
    because: _Text


class _PunDetails(_Row):
    span: tuple[_Number, _Number]
    hidden: _Text | None
    meanings: tuple[_Text, _Text]


class _Pun(_PunDetails):
    key: _Text
    text: _Text


class _Suggestion(_Row):
    id: _Number
    kind: Literal["metaphor", "pun"]
    key: _Text
    text: _Text
    details: dict[str, Any]
    author: _Text | None
    opened_at: float
    status: Literal["pending", "open", "accepted", "rejected", "expired", "removed"]
    is_ruled: bool
    channel: _Text | None
    message: _Text | None
    version: _Number
    shown_version: _Number

    @model_validator(mode="after")
    def _has_its_details(self) -> _Suggestion:
        if self.status != "removed":
            (_Metaphor if self.kind == "metaphor" else _PunDetails).model_validate(self.details)
        return self


class _Vote(_Row):
    suggestion: _Number
    member: _Text
    value: Literal[-1, 0, 1]
    at: float


class _Ruling(_Row):
    id: _Number
    at: float
    moderator: _Text | None
    action: _Text
    suggestion: _Number | None
    member: _Text | None


class _Schedule(_Row):
    channel: _Text
    time: Annotated[str, AfterValidator(lambda text: time.fromisoformat(text).strftime("%H:%M"))]
    zone: Annotated[str, AfterValidator(_known_zone)]
    weekdays: Annotated[str, Field(pattern="^[0-6]{1,7}$")]
    starts_at: float
    paused_because: _Text | None


class _Post(_Row):
    id: _Number
    channel: _Text
    day: date
    pun: _Pun | _Row | None


class _Play(_Row):
    post: _Number
    member: _Text
    guesses: list[int]
    outcome: Literal["right", "wrong", "explained"] | None
    reaction: Literal["laugh", "groan"] | None


class _Archive(_Row):
    format: Literal[1]
    community: str
    settings: Rules
    members: list[_Member]
    suggestions: list[_Suggestion]
    votes: list[_Vote]
    rulings: list[_Ruling]
    schedules: list[_Schedule]
    posts: list[_Post]
    plays: list[_Play]


def export_json(place: Place) -> str:
    # As a writer, so that no vote lands between one table and the next.
    with place.writing() as scope:
        whole: dict[str, Any] = {
            "format": FORMAT,
            "community": place.name,
            "settings": scope.rules.model_dump(mode="json"),
        }
        for table in OWNED:
            whole[table.name] = [
                {k: v for k, v in row._asdict().items() if k != "community"} for row in scope.all(table)
            ]
    return json.dumps(whole, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def import_json(place: Place, text: str, *, replace: bool) -> int:
    """Gives the number of suggestions. Either all of it is imported, or none."""
    try:
        archive = _Archive.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ", ".join(f"row {part + 1}" if isinstance(part, int) else part for part in first["loc"])
        raise BadInput(
            f"That is not a Wordbridge export{f' ({where})' if where else ''}: {first['msg']}."
        ) from None
    if archive.community != place.name:
        _forget_channels(archive)
    for suggestion in archive.suggestions:
        suggestion.version += bool(suggestion.message)  # its card may show a later count
    whole = archive.model_dump(mode="json")
    with place.writing() as scope:
        if not replace and (scope.rules != Rules() or any(scope.all(table) for table in OWNED)):
            raise BadInput(f"{place.name} already has data. Add --replace to erase it first.")
        for table in reversed(OWNED):
            scope.delete(table)
        scope.set_rules(archive.settings)
        for table in OWNED:
            for number, row in enumerate(whole[table.name], 1):
                try:
                    scope.add(table, **row)
                except IntegrityError, DataError:
                    raise BadInput(
                        f"{table.name}, row {number}: it repeats another row, or refers to one that is missing."
                    ) from None
    return len(archive.suggestions)


def _forget_channels(archive: _Archive) -> None:
    """They are the other community's, where this one must never post."""
    archive.settings = archive.settings.model_copy(update={"suggestions": None, "channels": ()})
    archive.schedules = []
    for suggestion in archive.suggestions:
        suggestion.channel = suggestion.message = None
