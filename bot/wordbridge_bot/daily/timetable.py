"""When a channel gets its pun: reading what an admin types, and working out the days."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from difflib import get_close_matches
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from wordbridge.errors import BadInput
from wordbridge.lexicon.text import fold

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SETS = {"weekdays": "01234", "weekends": "56", "daily": "0123456", "everyday": "0123456"}
_TIME = re.compile(r"(?<![\w/+-])(\d{1,2})(?:[:.h](\d\d))?\s*(?:([ap])\.?m\.?)?(?![\w/])")
_FILLER = {"at", "in", "on", "and", "time", "every", "&"}


@dataclass(frozen=True)
class Timetable:
    time: str = "09:00"
    zone: str = "UTC"
    weekdays: str = "01234"

    def changed_by(self, typed: str) -> Timetable:
        """Takes a time, a zone and days in any order: "9am Europe/London mon-fri"."""
        text, changed = (
            re.sub(r"\s*(?:[–—]|\bto\b)\s*", "-", fold(typed))
            .replace("every day", "daily")
            .replace("noon", "12:00")
            .replace("midnight", "0:00"),
            self,
        )
        if clock := _TIME.search(text):
            changed, text = replace(changed, time=_clock_time(clock)), _TIME.sub(" ", text, count=1)
        days, others = set(), []
        for word in re.split(r"[\s,]+", text.strip()):
            if found := _weekdays(word):
                days |= set(found)
            elif word and word not in _FILLER:
                others.append(word)
        return replace(
            changed,
            zone=_zone("_".join(others)) if others else self.zone,
            weekdays="".join(sorted(days)) or self.weekdays,
        )

    def today(self, now: float) -> date:
        return datetime.fromtimestamp(now, ZoneInfo(self.zone)).date()

    def moment(self, day: date) -> float:
        """When clocks go back, the first of the two; when they skip the time, an hour later."""
        return datetime.combine(day, time.fromisoformat(self.time), ZoneInfo(self.zone)).timestamp()

    def days_from(self, now: float, starts_at: float) -> Iterator[date]:
        """Posting days, from today. One whose time had passed when the timetable started does not count."""
        days = (self.today(now) + timedelta(ahead) for ahead in count())
        return (day for day in days if str(day.weekday()) in self.weekdays and self.moment(day) >= starts_at)

    def __str__(self) -> str:
        named = next((name for name, days in _SETS.items() if days == self.weekdays), None)
        return f"{self.time} {self.zone}, {named or ' '.join(_DAYS[int(day)][:3].title() for day in self.weekdays)}"


def _clock_time(found: re.Match[str]) -> str:
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if minute > 59 or (not 1 <= hour <= 12 if half else hour > 23):
        raise BadInput(f"“{found[0].strip()}” is not a time of day. Write it as 09:00 or 9am.")
    return f"{hour % 12 + 12 * (half == 'p') if half else hour:02}:{minute:02}"


def _weekdays(word: str) -> str:
    ends = [
        [n for n, day in enumerate(_DAYS) if len(part) > 2 and f"{day}s".startswith(part)]
        for part in word.split("-")
    ]
    if word in _SETS or not all(ends) or len(ends) > 2:
        return _SETS.get(word, "")
    first, last = ends[0][0], ends[-1][0]
    return "".join(str((first + step) % 7) for step in range((last - first) % 7 + 1))


def _zone(name: str) -> str:
    # Names such as EST and Etc/GMT+1 never follow daylight saving, or count backwards, so they would mislead.
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    known = (
        {zone.lower().rsplit("/", 1)[-1]: zone for zone in reversed(zones)}
        | {zone.lower(): zone for zone in zones}
        | {"utc": "UTC"}
    )
    if name not in known:
        close = get_close_matches(name[:60], known, n=1, cutoff=0.8) if len(name) > 4 else []
        hint = (
            f"Did you mean {known[close[0]]}?" if close else "Name a city, such as Europe/London or New York."
        )
        raise BadInput(
            f"“{name[:40].replace('_', ' ')}” is not a time, a weekday or a time zone that I know. {hint}"
        )
    return known[name]
