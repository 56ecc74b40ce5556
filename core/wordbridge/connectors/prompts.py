"""Writing prompts as in the paper: a concrete noun from poetry and a poetic theme, not too alike."""

import json
import random
from pathlib import Path

from wordbridge.lexicon import assets
from wordbridge.lexicon.datafolder import Asset
from wordbridge.lexicon.lexicon import Lexicon

THEMES = Path(__file__).parent / "data" / "themes.txt"
POOLS = Asset(
    "prompts",
    "wordbridge.connectors.build_prompts:build",
    needs=(assets.NLTK_DATA, assets.DEFAULT_VECTORS, assets.WORDNET, assets.WORDS, assets.GRAPH),
    bundled=(THEMES,),
)
MOST_SIMILARITY = 0.4


class Prompts:
    def __init__(self, lexicon: Lexicon) -> None:
        pools = json.loads((lexicon.data.ensure(POOLS) / "pools.json").read_text(encoding="utf-8"))
        self.nouns: list[str] = pools["nouns"]
        self.themes: list[str] = pools["themes"]
        self._vectors = lexicon.vectors

    def draw(self, rng: random.Random) -> tuple[str, str]:
        while True:
            pair = rng.choice(self.nouns), rng.choice(self.themes)
            noun, theme = (self._vectors.mean(self._vectors.rows_of(word)) for word in pair)
            if noun @ theme < MOST_SIMILARITY:
                return pair
