"""`wordbridge doctor`: what is wrong with data, Redis or tokens, and how to mend it."""

import argparse
import asyncio
import os
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

import redis
from sqlalchemy import select

from wordbridge.errors import BadInput, SetupFailed, Unavailable, WordbridgeError
from wordbridge.senses.thesaurus import Thesaurus
from wordbridge_adapters.discord import service as discord_service
from wordbridge_adapters.discord.settings import DiscordSettings
from wordbridge_adapters.slack import service as slack_service
from wordbridge_adapters.slack.settings import SlackSettings
from wordbridge_adapters.terminal.platforms import NO_TOKENS, configured
from wordbridge_adapters.terminal.shell import Shell
from wordbridge_bot import redis_cache
from wordbridge_bot.bot import Bot
from wordbridge_bot.replies import Reply, bold, line
from wordbridge_bot.settings import Settings
from wordbridge_bot.store.tables import communities


def examine(parser: argparse.ArgumentParser, shell: Shell) -> Reply:
    parser.parse_args(shell.words)
    bot, settings = shell.bot, shell.settings
    slack, discord = configured()
    checks: dict[str, Callable[[], str]] = {f"Data for {e}": partial(_data, bot, e) for e in settings.engines}
    checks["Button state"] = partial(_state, bot, settings)
    checks["Database"] = partial(_database, bot)
    checks["Variables"] = _variables
    checks["Thesauri"] = partial(_thesauri, bot)
    checks["Redis"] = partial(_redis, settings)
    if slack:
        checks["Slack commands"] = lambda: " ".join(slack.slash_commands(bot.commands))
        checks["Slack"] = lambda: asyncio.run(slack_service.check(slack))
    if discord:
        checks["Discord"] = lambda: asyncio.run(discord_service.check(discord))
    if not slack and not discord:
        checks["Tokens"] = lambda: NO_TOKENS
    results = []
    for name, check in checks.items():
        try:
            results.append({"name": name, "ok": True, "message": check()})
        except WordbridgeError as error:
            results.append({"name": name, "ok": False, "message": str(error)})
    lines = (
        line("ok    " if r["ok"] else "WRONG ", bold(f"{r['name']}: "), str(r["message"])) for r in results
    )
    return Reply(tuple(lines), {"ok": all(result["ok"] for result in results), "checks": results})


def _data(bot: Bot, engine: str) -> str:
    data = bot.engines.data
    if missing := [asset.name for asset in bot.engines.assets(engine) if not data.has(asset)]:
        raise SetupFailed(f"{', '.join(missing)} not set up in {data.root}. Run `wordbridge setup`.")
    try:
        bot.engines.prepare(engine)
    except Exception as error:
        raise SetupFailed(
            f"it is damaged ({error}). Delete {data.root}, and run `wordbridge setup`."
        ) from error
    return f"ready in {data.root}"


def _state(bot: Bot, settings: Settings) -> str:
    try:
        bot.state.remember("doctor", "")
    except Unavailable as error:
        raise SetupFailed(f"{error} Mend {settings.state}, or set WORDBRIDGE_STATE.") from error
    return f"kept in {settings.state}"


def _database(bot: Bot) -> str:
    try:
        names = [row.id for row in bot.store.database.survey(select(communities))]
    except Unavailable as error:
        raise Unavailable(f"{error} Check WORDBRIDGE_DATABASE_URL, and that its server is up.") from error
    return f"open, with these communities: {', '.join(names) or 'none yet'}"


def _variables() -> str:
    kinds = (Settings, SlackSettings, DiscordSettings)
    known = {
        f"{kind.model_config['env_prefix']}{name}".upper() for kind in kinds for name in kind.model_fields
    }
    unknown = [
        n for n in os.environ if n.startswith("WORDBRIDGE_") and n not in (*known, "WORDBRIDGE_CONDA_CHANNEL")
    ]
    if unknown:
        raise BadInput(
            f"{unknown[0]} is no setting. Did you mean {get_close_matches(unknown[0], known, 1, 0)[0]}?"
        )
    return "all known"


def _thesauri(bot: Bot) -> str:
    folders = bot.thesauri.attached().values()
    for folder in folders:
        Thesaurus(folder).prepare()
    return f"{len(folders)} attached"


def _redis(settings: Settings) -> str:
    if settings.redis_url is None:
        return "not used; the cache is in memory"
    try:
        with redis_cache.connect(settings.redis_url.get_secret_value(), timeout=2) as client:
            client.set("wordbridge:doctor", b"", ex=1)
    except redis.RedisError as error:
        raise Unavailable(
            f"{str(error).rstrip('.')}. Start Redis or mend WORDBRIDGE_REDIS_URL. Answers do not depend on it."
        ) from error
    return "answers, and takes writes"
