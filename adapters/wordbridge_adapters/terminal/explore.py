"""`wordbridge explore`: serves the explorer on loopback."""

import argparse
import asyncio
from pathlib import Path

from wordbridge.senses.thesaurus import Thesaurus
from wordbridge_adapters.listening import listening
from wordbridge_adapters.terminal.screen import show
from wordbridge_adapters.terminal.shell import Shell
from wordbridge_adapters.web.explorer import Explorer
from wordbridge_bot.replies import Reply, line


def explore(parser: argparse.ArgumentParser, shell: Shell) -> None:
    parser.add_argument("--port", type=int, default=8765, help="0 takes any that is free")
    parser.add_argument("--thesaurus", type=Path, help="a folder; the --community's own if left out")
    options = parser.parse_args(shell.words)
    bot = shell.bot
    thesaurus = Thesaurus(options.thesaurus) if options.thesaurus else bot.thesauri.of(shell.caller.community)
    bot.engines.prepare("senses")

    async def serve() -> None:
        app = Explorer(bot.engines.senses, thesaurus).app()
        async with listening(app, "127.0.0.1", options.port, "Name another with --port.") as port:
            url = f"http://127.0.0.1:{port}/"
            show(
                Reply((line(f"The explorer is at {url} until you press Ctrl+C."),), {"url": url}),
                as_json=shell.as_json,
            )
            await asyncio.Event().wait()

    asyncio.run(serve())
