"""The forms of each dictionary word."""

import re
from pathlib import Path

from wordbridge.lexicon.table import Table
from wordbridge.lexicon.wordnet import WordNet

TAGS = {
    "noun": ("NNS",),
    "verb": ("VBZ", "VBG", "VBD", "VBN"),
    "adjective": ("JJR", "JJS"),
    "adverb": (),
}
"""The Penn Treebank's tags of each part of speech's inflections."""


class Inflections:
    def __init__(self, folder: Path) -> None:
        self._table = Table(folder)

    def forms(self, lemma: str) -> dict[str, str]:
        return dict(self._table.get(lemma) or {})

    def inflect(self, term: str, tag: str) -> str:
        """A phrase bends at its head: "gave up", "credit unions", "points of view"."""
        words = term.split()
        head = 0 if tag.startswith("V") else words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
        form = self.forms(words[head]).get(tag)
        if tag in TAGS["adjective"] and (not form or len(words) > 1):
            return f"{'more' if tag == 'JJR' else 'most'} {term}"
        if not form and (tag == "VBZ" or (tag == "NNS" and re.fullmatch("[a-z]*[a-rt-z]", words[head]))):
            # The dictionary lacks it. A name, or a noun that ends in s, stays as it is.
            form = re.sub(r"(?<=[^aeiou])y$", "ie", words[head])
            form += "es" if form.endswith(("s", "x", "ch", "sh")) else "s"
        return " ".join([*words[:head], form or words[head], *words[head + 1 :]])


def build(out: Path, wordnet_folder: Path) -> None:
    from lemminflect import getAllInflections, getAllInflectionsOOV
    from wordfreq import zipf_frequency

    wordnet, table = WordNet(wordnet_folder), {}
    for lemma in filter(str.isalpha, wordnet.lemmas):
        kinds = {sense.synset.pos for sense in wordnet.senses(lemma) if not sense.is_name}
        found = getAllInflections(lemma)
        for pos in {"noun", "verb"} & kinds:
            if TAGS[pos][0] not in found:
                found = getAllInflectionsOOV(lemma, pos.upper()) | found
        found.setdefault("VBN", found.get("VBD", ()))
        forms = {tag: found[tag][0] for tags in TAGS.values() for tag in tags if found.get(tag)}
        # LemmInflect also lists comparatives that nobody says, such as "honester".
        table[lemma] = {t: f for t, f in forms.items() if t[0] != "J" or zipf_frequency(f, "en") >= 2}
    Table.write(out, table)
