"""Packs CMUdict, one character a phoneme, so that edit distances between sounds are fast."""

import json
from pathlib import Path

from wordbridge.lexicon.table import Table
from wordbridge.lexicon.words import Words
from wordbridge.puns.sounds import PHONEMES

_RAREST_HIDDEN = 2.2


def build(out: Path, nltk_data: Path, words_folder: Path) -> None:
    words = Words(words_folder)
    spoken: dict[str, list[str]] = {}
    for entry in (nltk_data / "corpora/cmudict/cmudict").read_text(encoding="latin-1").splitlines():
        word, _, *phonemes = entry.lower().split()
        spoken.setdefault(word, []).append("".join(PHONEMES[phoneme.rstrip("012")] for phoneme in phonemes))
    Table.write(out, spoken)
    common = [
        (word, sound)
        for word, sounds in spoken.items()
        if words[word].zipf >= (_RAREST_HIDDEN if words[word].lemmas else 3.6)
        and (len(word) > 1 or word in "ai")
        for sound in sounds
    ]
    common.sort(key=lambda entry: -words[entry[0]].zipf)
    (out / "common.json").write_text(json.dumps(list(zip(*common, strict=True))), encoding="utf-8")
