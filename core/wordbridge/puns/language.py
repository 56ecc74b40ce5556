"""Tells whether a text is English."""

import json
from pathlib import Path

from wordbridge.puns.passage import Passage


class Language:
    def __init__(self, folder: Path) -> None:
        lists = json.loads((folder / "words.json").read_text(encoding="utf-8"))
        self._english, self._foreign = frozenset(lists["english"]), frozenset(lists["foreign"])

    def is_english(self, passage: Passage) -> bool:
        """It gives the benefit of the doubt, since puns borrow and make up words."""
        letters = [character for character in passage.text if character.isalpha()]
        if 2 * sum(letter.isascii() for letter in letters) < len(letters):
            return False
        words = [passage.at(span) for span in passage.words if span[1] - span[0] > 1]
        foreign = sum(word in self._foreign or not word.isascii() for word in words)
        return foreign < 2 or foreign <= 1.5 * sum(word in self._english for word in words)
