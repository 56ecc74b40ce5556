"""Lists the words that tell English from other languages in the Latin alphabet."""

import json
from collections import defaultdict
from pathlib import Path

from wordfreq import top_n_list, zipf_frequency

from wordbridge.lexicon.text import fold

_OTHERS = (
    "ca",
    "cs",
    "da",
    "de",
    "es",
    "fi",
    "fil",
    "fr",
    "hu",
    "id",
    "it",
    "nb",
    "nl",
    "pl",
    "pt",
    "ro",
    "sv",
    "tr",
    "vi",
)


def build(out: Path) -> None:
    elsewhere: dict[str, float] = defaultdict(float)
    for language in _OTHERS:
        for word in top_n_list(language, 10_000):
            elsewhere[fold(word)] = max(elsewhere[fold(word)], zipf_frequency(word, language))
    foreign = [
        word
        for word, zipf in elsewhere.items()
        if word.isalpha() and zipf - zipf_frequency(word, "en") >= 1.2
    ]
    english = [
        word for word in top_n_list("en", 30_000) if zipf_frequency(word, "en") - elsewhere[word] >= 0.3
    ]
    (out / "words.json").write_text(json.dumps({"english": english, "foreign": foreign}), encoding="utf-8")
