"""`settings` and `forget-me`."""

import difflib
from typing import Any

from pydantic import ValidationError

from wordbridge.errors import BadInput
from wordbridge.lexicon.text import fold
from wordbridge_bot.caller import Role
from wordbridge_bot.command import Request
from wordbridge_bot.community import archive, ballots, moderation, spreadsheet
from wordbridge_bot.community.rules import PRESETS, Rules
from wordbridge_bot.context import Context
from wordbridge_bot.gates import ALWAYS_ON
from wordbridge_bot.replies import Attachment, Line, Offer, Reply, Span, bold, channel, code, italic, line
from wordbridge_bot.store.tables import members
from wordbridge_bot.terms import split_terms

_LISTS = ("channels", "moderators", "off", "blocked")
_NOTHING = ("none", "clear")


def settings(request: Request, context: Context) -> Reply:
    name, value = [*fold(request.text).replace("=", " ").split(None, 1), "", ""][:2]
    if not name:
        return _shown(context, context.rules)
    context.require(Role.ADMIN, "change settings or export")
    if name == "checklist":
        return Reply(checklist(context))
    if name == "export":
        return _export(context, as_csv=value == "csv")
    place = context.place
    with place.writing() as scope:
        try:
            scope.set_rules(
                Rules.model_validate(scope.rules.model_dump() | _changes(name, value, scope.rules, context))
            )
        except ValidationError as error:
            raise BadInput(_complaint(name, error)) from None
        if scope.rules.hours >= scope.rules.days * 24:
            raise BadInput("Cards would expire before they could be decided. Raise days, or lower hours.")
        ballots.settle_open(scope, place.clock())
        rules = scope.rules
    return _shown(context, rules, changed=list(PRESETS["default"]) if name == "preset" else [name])


def checklist(context: Context) -> tuple[Line, ...]:
    steps = {
        "settings preset small": "if you are a handful, or large for thousands",
        "settings suggestions #channel": "to gather the vote cards in one place",
        "settings moderators @someone": "to share the moderating",
        "daily set 9am Europe/London mon-fri": "in the channel that wants a pun of the day",
    }
    lines = (
        line(f"{n}. ", code(context.caller.prefix + step), f" {why}")
        for n, (step, why) in enumerate(steps.items(), 1)
    )
    return line(bold("To set me up"), " (each step is optional):"), *lines


def welcome(context: Context) -> tuple[Line, ...]:
    """The checklist, the first time that an admin could use it."""
    if context.home is None or context.role < Role.ADMIN:
        return ()
    with context.place.writing() as scope:
        is_new = not (scope.community and scope.community.welcomed)
        scope.change_community(welcomed=True)
    return (line(), *checklist(context)) if is_new else ()


def _complaint(name: str, error: ValidationError) -> str:
    field = Rules.model_fields[name]
    if field.annotation is int:
        least, most = field.metadata[0].ge, field.metadata[1].le
        return f"For {name}, give a whole number from {least} to {most:,}."
    return (
        f"For {name}, say on or off."
        if field.annotation is bool
        else f"For {name}: {error.errors()[0]['msg']}."
    )


def _changes(name: str, value: str, rules: Rules, context: Context) -> dict[str, Any]:
    if name == "preset":
        if value not in PRESETS:
            raise BadInput(f"The presets are {', '.join(PRESETS)}.")
        return PRESETS[value]
    if name not in Rules.model_fields:
        known = [*Rules.model_fields, "preset", "export", "checklist"]
        close = difflib.get_close_matches(name[:40], known, n=1)
        raise BadInput(
            f"There is no setting “{name[:40]}”. "
            + (f"Did you mean {close[0]}?" if close else f"There are {', '.join(known)}.")
        )
    if not value:
        raise BadInput(f"Give {name} a value: {Rules.model_fields[name].description}.")
    if name == "suggestions":
        return {name: None if value in _NOTHING else _items("channels", value, context)[0]}
    if name not in _LISTS:
        return {name: value}
    if value in _NOTHING:
        return {name: ()}
    verb, _, rest = value.partition(" ")
    items, current = _items(name, rest if verb in ("add", "remove") else value, context), getattr(rules, name)
    return {
        name: [item for item in current if item not in items]
        if verb == "remove"
        else list(dict.fromkeys([*current, *items]))
    }


def _items(name: str, value: str, context: Context) -> list[str]:
    if name in ("channels", "moderators"):
        found, mark = (context.caller.channels, "#") if name == "channels" else (context.caller.users, "@")
        if not found:
            raise BadInput(f"Pick each from the list that appears as you type {mark}, or say none.")
        return list(found)
    words = split_terms(value, lambda _: False)
    if name == "off" and (
        wrong := [word for word in words if word not in context.commands or word in ALWAYS_ON]
    ):
        raise BadInput(f"“{wrong[0]}” is not a command that can be turned off.")
    return words


def _shown(context: Context, rules: Rules, changed: list[str] | None = None) -> Reply:
    with context.place.reading() as scope:
        known = {member.id: member.name for member in scope.all(members, members.c.id.in_(rules.moderators))}
    values = rules.model_dump(mode="json")
    if rules.blocked and context.role < Role.MODERATOR:
        values["blocked"] = f"{len(rules.blocked)} words"  # the list itself may well offend

    def spans(name: str) -> list[Span | str]:
        value = values[name]
        items = [item for item in (value if isinstance(value, list) else [value]) if item is not None]
        if name in ("suggestions", "channels"):
            return [span for item in items for span in (channel(item), " ")][:-1] or ["none"]
        words = (
            {True: "on", False: "off"}[item] if isinstance(item, bool) else known.get(item) or str(item)
            for item in items
        )
        return [", ".join(words) or "none"]

    lines = [
        line(bold(name), ": ", *spans(name), " ", italic(f"({Rules.model_fields[name].description})"))
        for name in changed or values
    ]
    if not changed:
        lines.append(
            line(
                "An admin changes one with ",
                code(f"{context.caller.prefix}settings accept 5"),
                ". Lists take add, remove or none.",
            )
        )
        lines += welcome(context)
    return Reply(tuple(lines), {"settings": values})


def _export(context: Context, *, as_csv: bool) -> Reply:
    text = spreadsheet.export_csv(context.place) if as_csv else archive.export_json(context.place)
    about = (
        "This community's metaphors." if as_csv else "All of this community's data, including who voted how."
    )
    return Reply(
        (line(about),),
        attachment=Attachment(text.encode(), f"wordbridge.{'csv' if as_csv else 'json'}", about),
    )


def forget_me(request: Request, context: Context) -> Reply:
    place = context.place
    if fold(request.text) not in ("confirm", "yes"):
        warning = line(
            "This erases your name, suggestions, votes and streaks in this community, for good. Are you sure?"
        )
        return Reply((warning,), {"erased": False}, (Offer("Yes, erase me", "forget-me confirm"),))
    with place.writing() as scope:
        moderation.forget(scope, context.caller.user, place.clock())
    return Reply((line("Done. I've forgotten you."),), {"erased": True})
