"""An operator's Is-A counts, in Microsoft Concept Graph's format: concept, instance and count, with tabs."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from wordbridge.lexicon import assets
from wordbridge.lexicon.datafolder import Asset
from wordbridge.lexicon.table import Table
from wordbridge.lexicon.text import fold
from wordbridge.lexicon.wordnet import WordNet
from wordbridge.lexicon.words import Words

FREQUENT = 5
"""A pair seen this often is the paper's HighH."""
MOST_CONCEPTS = 32
_MOST_TITLE_ROWS = 10


def isa_counts(path: Path) -> Asset:
    return assets.converted("isa-counts", f"{__name__}:build", path, (assets.WORDNET, assets.WORDS))


class IsACounts:
    def __init__(self, folder: Path) -> None:
        self._table = Table(folder)

    def concepts_of(self, instance: str) -> dict[str, int]:
        """Commonest first."""
        return dict(self._table.get(instance) or {})


def build(out: Path, wordnet_folder: Path, words_folder: Path, file: str) -> None:
    """Streams the file. Memory is bounded by our vocabulary, as other terms could never be asked about."""
    known = {*WordNet(wordnet_folder).lemmas, *Words(words_folder).index}
    concepts: dict[str, Counter[str]] = defaultdict(Counter)
    for concept, instance, count in _rows(Path(file)):
        if instance in known and concept in known and instance != concept:
            found = concepts[instance]
            found[concept] += count
            if len(found) > 4 * MOST_CONCEPTS:
                concepts[instance] = Counter(dict(found.most_common(2 * MOST_CONCEPTS)))
    if not concepts:
        raise ValueError(f"{file} has no pair of English terms, as concept<TAB>instance<TAB>count")
    Table.write(
        out, {instance: dict(found.most_common(MOST_CONCEPTS)) for instance, found in concepts.items()}
    )


def _rows(path: Path) -> Iterator[tuple[str, str, int]]:
    from tqdm import tqdm

    has_begun, skipped = False, 0
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        for number, text in enumerate(
            tqdm(file, "Reading Is-A counts", unit=" rows", unit_scale=True, mininterval=1), 1
        ):
            fields = [field.strip(' "') for field in fold(text).rstrip().split("\t")]
            if len(fields) == 3 and fields[2].isdecimal():
                has_begun = True
                yield fields[0], fields[1], int(fields[2])
            elif any(fields):
                skipped += 1
                if has_begun or skipped > _MOST_TITLE_ROWS:
                    raise ValueError(f"{path}, line {number}: expected concept<TAB>instance<TAB>count")
