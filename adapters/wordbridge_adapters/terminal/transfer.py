"""`wordbridge export` and `wordbridge import`."""

import argparse
import os
from functools import partial
from pathlib import Path

from wordbridge.errors import BadInput, NotFound, TooLong
from wordbridge_adapters.terminal.shell import Shell
from wordbridge_bot.community import archive, spreadsheet
from wordbridge_bot.community.place import Place
from wordbridge_bot.replies import Reply, line

LARGEST_FILE = 200_000_000


def export(parser: argparse.ArgumentParser, shell: Shell) -> Reply:
    parser.add_argument("file", type=Path, help="ending in .json for everything, or .csv for the metaphors")
    parser.add_argument("--force", action="store_true", help="overwrite the file if it exists")
    options = parser.parse_args(shell.words)
    place, path = _place(shell), options.file
    if path.suffix.lower() not in (".json", ".csv"):
        raise BadInput("The file must end in .json, or in .csv for a spreadsheet.")
    with place.reading() as scope:
        if scope.community is None:
            raise NotFound(
                f"The community {place.name} has stored nothing. `wordbridge doctor` lists those that have."
            )
    text = spreadsheet.export_csv(place) if path.suffix.lower() == ".csv" else archive.export_json(place)
    try:
        private = partial(os.open, mode=0o600)  # it says who voted how
        with open(path, "w" if options.force else "x", encoding="utf-8", newline="", opener=private) as file:
            file.write(text)
    except OSError as error:
        raise BadInput(
            f"Cannot write {path}: {error.strerror}.{' Add --force to overwrite it.' * path.is_file()}"
        ) from error
    return Reply((line(f"Wrote {path}."),), {"file": str(path)})


def import_(parser: argparse.ArgumentParser, shell: Shell) -> Reply:
    parser.add_argument("file", type=Path, help="a .json export, or a spreadsheet of metaphors saved as CSV")
    parser.add_argument(
        "--replace", action="store_true", help="with JSON, erase the community's present data first"
    )
    options = parser.parse_args(shell.words)
    place, path = _place(shell), options.file
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise TooLong(f"{path} is larger than {LARGEST_FILE // 10**6} MB.")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.") from error
    except OSError as error:
        raise NotFound(f"Cannot read {path}: {error.strerror}.") from error
    if path.suffix.lower() == ".json":
        count = archive.import_json(place, text, replace=options.replace)
    else:
        count = spreadsheet.import_csv(place, text, shell.caller.user)
    return Reply(
        (line(f"Imported {count} suggestion{'s' * (count != 1)} into {place.name}."),), {"imported": count}
    )


def _place(shell: Shell) -> Place:
    if (place := shell.bot.place(shell.caller.community)) is None:
        raise BadInput("Name the community with --community.")
    return place
