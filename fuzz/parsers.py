"""Fuzzes one of our parsers: python -m fuzz.parsers TARGET -max_total_time=60

Bad input may raise a WordbridgeError, and nothing else.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["wordbridge", "wordbridge_bot"]):
    from wordbridge import WordbridgeError
    from wordbridge.metaphors.mln import tuffy
    from wordbridge.senses import files
    from wordbridge_bot import parsing, terms
    from wordbridge_bot.bot import Bot
    from wordbridge_bot.community import archive, spreadsheet
    from wordbridge_bot.settings import Settings

from wordbridge_adapters.terminal.room import Room

PROGRAM = "*Near(word, word)\nFits(word)\n1.5 Near(a, b), Fits(a) => Fits(b)\n!Fits(x) v Fits(x).\n"


def main(scratch: Path, target: str) -> None:
    bot, file = Bot.from_settings(Settings(state=scratch, database_url=None)), scratch / "input"
    bot.platforms.append(Room("terminal:fuzz"))
    place = bot.place("terminal:fuzz")
    (scratch / "program").write_text(PROGRAM)
    program = tuffy.read_program(scratch / "program")
    readers = {
        "commands": [
            lambda text: terms.split_terms(parsing.parse_line(text, bot.commands).text, lambda _: False)
        ],
        "tuffy": [
            lambda _: tuffy.read_program(file),
            lambda _: tuffy.read_evidence([file], program),
            lambda _: tuffy.read_queries(file, program),
        ],
        "thesaurus": [lambda _: list(files.read_scores(file)), lambda _: list(files.read_clusters(file))],
        "json": [lambda text: archive.import_json(place, text, replace=True)],
        "csv": [lambda text: spreadsheet.import_csv(place, text, "you")],
    }
    seeds = {
        "commands": [f"{c.name} {example}" for c in bot.commands.values() for example in c.examples],
        "tuffy": [PROGRAM, 'Near(Sun, "the moon")\n0.5 !Fits(Sun) // a comment\n', "Fits(x)\n"],
        "thesaurus": [
            "cat#NN\tlion#NN\t12\n",
            "word\tcid\tcluster\tisas\ncat\t0\tlion#1:0.5, a b:2\tanimal:3\n",
        ],
        "json": [(Path(__file__).parents[1] / "tests/fixtures/format_0001.json").read_text(encoding="utf-8")],
        "csv": ["metaphor,because,status,id\ntime is a thief,it steals,accepted,\n"],
    }
    (corpus := scratch / "corpus").mkdir()
    for number, seed in enumerate(seeds[target]):
        (corpus / str(number)).write_text(seed, encoding="utf-8")

    def attempt(content: bytes) -> None:
        file.write_bytes(content)
        for read in readers[target]:
            with contextlib.suppress(WordbridgeError):
                read(content.decode(errors="replace"))

    atheris.Setup(
        [
            sys.argv[0],
            str(corpus),
            f"-artifact_prefix={tempfile.gettempdir()}/",
            "-timeout=20",
            *sys.argv[2:],
        ],
        attempt,
    )
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1])
