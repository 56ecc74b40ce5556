"""`wordbridge thesaurus`: builds, imports and attaches a team's own thesaurus."""

import argparse
import shlex
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from wordbridge.errors import BadInput, NotFound
from wordbridge.senses.corpus.queries import MEASURES, Pruning
from wordbridge.senses.holing import HOLINGS
from wordbridge.senses.importing import import_files
from wordbridge.senses.thesaurus import Clustering, Thesaurus
from wordbridge_adapters.terminal.shell import Shell
from wordbridge_bot.bot import Bot
from wordbridge_bot.replies import Reply, line
from wordbridge_bot.thesauri import EVERYONE

T = TypeVar("T", Pruning, Clustering)

_NUMBERS = {
    "least_count": "of a word, a feature and the two together",
    "terms_a_feature": "features seen with more words are dropped (w)",
    "features_a_term": "the most significant features that a word keeps (p)",
    "neighbours": "the similar words that a word keeps (l)",
    "least_shared": "features that two words must share",
    "nodes": "neighbours in a word's ego network (N)",
    "edges": "edges that each of them keeps (n); fewer give finer senses",
    "least_members": "of a sense",
}


def _declare(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    build = actions.add_parser("build", help="from a folder of plain or gzipped text")
    build.add_argument("texts", type=Path)
    build.add_argument(
        "--holing", choices=HOLINGS, default=HOLINGS[0], help="dependency is finer, and much slower"
    )
    build.add_argument("--measure", choices=tuple(MEASURES), default=Pruning.measure, type=str.lower)
    build.add_argument("--least-significance", type=float, default=Pruning.least_significance, metavar="S")
    for name, meaning in _NUMBERS.items():
        default = getattr(Pruning, name, None) or getattr(Clustering, name)
        build.add_argument(
            f"--{name.replace('_', '-')}",
            type=int,
            default=default,
            metavar="N",
            help=f"{meaning}; {default}",
        )
    build.add_argument("--memory", type=int, default=1500, metavar="MB", help="the cap; 1500")
    build.add_argument(
        "--spark", nargs="?", const="local[*]", metavar="MASTER", help="count on Spark; local[*]"
    )
    load = actions.add_parser("import", help="from JoBimText's files")
    load.add_argument("--similar", type=Path, help="rows of term, neighbour and score")
    load.add_argument("--senses", type=Path, help="rows of term, sense number, members and perhaps labels")
    load.add_argument("--features", type=Path, help="rows of term, feature and significance")
    attach = actions.add_parser("attach", help="to the --community, or to --all")
    attach.add_argument("folder", type=Path)
    for maker in (build, load):
        maker.add_argument(
            "-o", "--out", type=Path, default=Path("thesaurus"), help="the folder to write; thesaurus"
        )
    for action in (
        build,
        load,
        attach,
        actions.add_parser("detach", help="from the --community, or from --all"),
    ):
        action.add_argument("--all", action="store_true", help="every community that has none of its own")
    actions.add_parser("list", help="what is attached")


def run(parser: argparse.ArgumentParser, shell: Shell) -> Reply:
    _declare(parser)
    options, bot, is_named = parser.parse_args(shell.words), shell.bot, shell.names_community
    if options.action == "list":
        attached = bot.thesauri.attached()
        rows = [line(f"{_whom(name)}: {folder}") for name, folder in attached.items()]
        return Reply(tuple(rows) or (line("No thesaurus is attached."),), {"attached": attached})
    if options.all and is_named:
        raise BadInput("Give --community or --all, not both.")
    owner = EVERYONE if options.all else shell.room.community
    if options.action == "detach":
        if owner not in bot.thesauri.attached():
            raise NotFound(f"No thesaurus is attached to {_whom(owner)}. See: wordbridge thesaurus list")
        bot.thesauri.attach(owner, None)
        return Reply((line(f"Detached from {_whom(owner)}."),), {"detached": owner})
    if options.action == "attach":
        (thesaurus := Thesaurus(options.folder)).prepare()
    elif options.action == "import":
        thesaurus = import_files(options.out, options.similar, options.senses, options.features)
    else:
        thesaurus = _build(options, bot)
    data = {"folder": str(thesaurus.folder), "attached": None}
    if options.action != "attach" and not (options.all or is_named):
        quoted = shlex.quote(str(thesaurus.folder))
        hint = f"To use it: wordbridge thesaurus attach {quoted} --community NAME (or --all)"
        return Reply((line(f"Wrote {thesaurus.folder}."), line(hint)), data)
    bot.thesauri.attach(owner, thesaurus.folder)
    return Reply((line(f"{thesaurus.folder} now serves {_whom(owner)}."),), data | {"attached": owner})


def _build(options: argparse.Namespace, bot: Bot) -> Thesaurus:
    from wordbridge.senses.corpus.builder import LEAST_MEGABYTES, Recipe, build  # DuckDB is slow to import

    def chosen(kind: type[T]) -> T:
        values: dict[str, Any] = {field.name: getattr(options, field.name) for field in fields(kind)}
        return kind(**values)

    for name in _NUMBERS:
        if not 1 <= getattr(options, name) <= (most := 1000 if name == "nodes" else 1_000_000):
            raise BadInput(f"--{name.replace('_', '-')} must be from 1 to {most:,}.")
    if options.memory < LEAST_MEGABYTES or not abs(options.least_significance) < 1e9:
        raise BadInput(f"--memory must be {LEAST_MEGABYTES} (MB) or more, and --least-significance a number.")
    recipe = Recipe(options.holing, chosen(Pruning), chosen(Clustering))
    return build(options.texts, options.out, bot.engines.lexicon, recipe, options.memory, options.spark)


def _whom(owner: str) -> str:
    return "every community" if owner == EVERYONE else owner
