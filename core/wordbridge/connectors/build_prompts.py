"""Builds the two pools of prompt words by the paper's criteria."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np

from wordbridge.arrays import top
from wordbridge.connectors.prompts import THEMES
from wordbridge.lexicon.graph import WordGraph
from wordbridge.lexicon.vectors import Vectors
from wordbridge.lexicon.wordnet import WordNet
from wordbridge.lexicon.words import Words

_POETRY = ("blake-poems.txt", "milton-paradise.txt", "whitman-leaves.txt")


def build(
    out: Path, nltk_data: Path, vectors_at: Path, wordnet_at: Path, words_at: Path, graph_at: Path
) -> None:
    vectors, wordnet, words, graph = (
        Vectors(vectors_at),
        WordNet(wordnet_at),
        Words(words_at),
        WordGraph(graph_at),
    )
    offered = graph.terms.keys(np.arange(graph.offered))
    is_everyday_noun = (graph.trait("noun") >= 0.6) & (graph.trait("is_cue") > 0)
    # People make poor prompts, and so do plurals.
    nouns = {
        word
        for word, wanted in zip(offered, is_everyday_noun, strict=True)
        if wanted
        and words.lemmas(word) == [word]
        and all(sense.synset.category != "noun.person" for sense in wordnet.senses(word)[:1])
    }

    poems = " ".join((nltk_data / "corpora/gutenberg" / name).read_text("latin-1") for name in _POETRY)
    counts = Counter(word for word in re.findall("[a-z]+", poems.lower()) if word in nouns)
    concrete = [
        word
        for word, count in counts.items()
        if 3 <= count <= 0.1 * max(counts.values())
        and sum(sense.synset.pos == "noun" for sense in wordnet.senses(word)) <= 4
        and (words[word].concreteness or 0) >= 3.5
    ]

    themes = {
        word for line in THEMES.read_text("utf-8").splitlines() if line[:1] != "#" for word in line.split()
    }
    matrix = vectors.matrix[vectors.words.rows(offered)]
    for theme in sorted(themes):
        nearest = (offered[place] for place in top(matrix @ vectors.mean(vectors.rows_of(theme)), 6))
        themes.update(word for word in nearest if word in nouns and (words[word].concreteness or 5) < 2.6)
    (out / "pools.json").write_text(
        json.dumps({"nouns": sorted(concrete), "themes": sorted(themes)}), "utf-8"
    )
