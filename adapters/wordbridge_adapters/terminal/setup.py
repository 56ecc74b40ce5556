"""`wordbridge setup`: fetches and builds every enabled engine's data."""

import argparse

from wordbridge_adapters.terminal.shell import Shell
from wordbridge_bot.replies import Reply, line


def set_up(parser: argparse.ArgumentParser, shell: Shell) -> Reply:
    parser.parse_args(shell.words)
    engines, names = shell.bot.engines, shell.settings.engines
    for name in names:
        engines.prepare(name)
        for asset in engines.assets(name):
            engines.data.remove_outdated(asset)
    return Reply((line(f"Ready: {', '.join(names)}."),), {"ready": list(names)})
