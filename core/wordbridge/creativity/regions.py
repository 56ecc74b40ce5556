"""The paper's projection of word pairs onto a plane, where fresh ones gather in some regions and not in others."""

from dataclasses import dataclass

import numpy as np

from wordbridge.arrays import Floats, top, unit
from wordbridge.creativity.pairs import Pair
from wordbridge.creativity.partners import DATA
from wordbridge.lexicon.lexicon import Lexicon

FILE = DATA / "regions.tsv"


@dataclass(frozen=True)
class Landmark:
    phrase: str
    x: float
    y: float
    """Each from 0 to 1."""
    is_fresh: bool


def embed(partner: str, noun: str, lexicon: Lexicon) -> Floats:
    # Most nouns have both fresh and worn partners, so the partner says more of a region.
    return unit(np.concatenate([lexicon.vector(partner), 0.6 * lexicon.vector(noun)]))


class Regions:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        rows = [row.split("\t") for row in FILE.read_text(encoding="utf-8").splitlines()]
        self.landmarks = [
            Landmark(f"{p} {n}", float(x), float(y), fresh == "1") for p, n, x, y, fresh in rows
        ]
        self._vectors = np.stack([embed(partner, noun, lexicon) for partner, noun, *_ in rows])

    def place(self, pair: Pair) -> tuple[float, float]:
        """t-SNE cannot project a new point, so it goes amid its nearest landmarks."""
        nearest = top(self._vectors @ embed(pair.partner, pair.noun, self._lexicon), 5)
        x, y = np.median([(self.landmarks[row].x, self.landmarks[row].y) for row in nearest], axis=0)
        return float(x), float(y)
