"""A team's thesaurus: a folder of JoBimText's files, which are indexed on first use. docs/thesaurus.md lists them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from wordbridge.arrays import Floats, Ints
from wordbridge.errors import BadInput
from wordbridge.lexicon import assets
from wordbridge.lexicon.datafolder import DataFolder
from wordbridge.lexicon.table import Table
from wordbridge.senses import files
from wordbridge.senses.files import Cluster
from wordbridge.senses.links import Links
from wordbridge.senses.sense import is_a_scores
from wordbridge.senses.whispers import chinese_whispers, strongest_edges

SIMILAR, SENSES, FEATURES, IS_A = "thesaurus.tsv.gz", "senses.tsv.gz", "features.tsv.gz", "isa.tsv.gz"
_MOST_MEMBERS, _MOST_LABELS = 200, 10


@dataclass(frozen=True)
class Clustering:
    nodes: int = 50
    """The paper's N: how many of a term's neighbours make its ego network."""
    edges: int = 8
    """Its n: how many edges each of them keeps. Fewer give finer senses."""
    least_members: int = 3


class Thesaurus:
    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).expanduser().absolute()
        if not any((self.folder / name).is_file() for name in (SIMILAR, SENSES)):
            raise BadInput(f"{self.folder} is no thesaurus: it has neither {SIMILAR} nor {SENSES}.")
        self._indexes = DataFolder(self.folder / ".index")

    def prepare(self) -> None:
        """Indexes its files now, so that no question waits."""
        _ = self._similar, self._senses, self._features

    def similar(self, term: str, most: int) -> dict[str, float]:
        """Its neighbours, best first, each with its share of the term's similarity to itself."""
        found = self._similar.of(term, most + 1) if self._similar else {}
        found = found or {word: n for cluster in self._stored(term) for word, n in cluster.members.items()}
        highest = max(found.values(), default=0) or 1
        ranked = sorted((word for word in found if word != term), key=lambda word: -found[word])
        return {word: found[word] / highest for word in ranked[:most]}

    def features(self, term: str) -> dict[str, float]:
        """Its kept features, most significant first."""
        return self._features.of(term) if self._features else {}

    @cached_property
    def holing(self) -> str:
        names = self._features.names if self._features else None
        sample = names.keys(np.arange(min(len(names), 50))) if names else []
        return "trigram" if any("_@_" in name for name in sample) else "dependency"

    def clusters(self, term: str) -> list[Cluster]:
        return self._stored(term) if self._senses else self._induce(term, Clustering())

    def edges(self, words: list[str]) -> Floats:
        """The similarities between these words."""
        matrix = np.zeros((len(words), len(words)))
        if self._similar:
            rows = self._similar.names.rows(words)
            known = np.flatnonzero(rows >= 0)
            matrix[np.ix_(known, known)] = self._similar.among(rows[known])
        return matrix

    def induce_all(self, clustering: Clustering) -> Iterator[Cluster]:
        from tqdm import tqdm

        terms = sorted(self._similar.names) if self._similar else []
        for term in tqdm(terms, "Inducing senses", unit=" words", mininterval=1):
            yield from self._induce(term, clustering)

    def _stored(self, term: str) -> list[Cluster]:
        return [Cluster(term, *each) for each in (self._senses and self._senses.get(term)) or ()]

    def _induce(self, term: str, clustering: Clustering) -> list[Cluster]:
        if not self._similar or (row := self._similar.names.row(term)) is None:
            return []
        nodes, weights = _distinct(*self._similar.at(row), row, clustering.nodes)
        if len(nodes) < clustering.least_members:
            return []
        words = self._similar.names.keys(nodes)
        found = chinese_whispers(strongest_edges(self._similar.among(nodes), clustering.edges))
        memberships = (
            {words[n]: float(weights[n]) for n in c} for c in found if len(c) >= clustering.least_members
        )
        return [Cluster(term, members, self._labels(term, members)) for members in memberships]

    def _labels(self, term: str, members: dict[str, float]) -> dict[str, float]:
        scores = is_a_scores(self._concepts[member] for member in members if member in self._concepts)
        return dict(islice(((label, n) for label, n in scores.items() if label != term), _MOST_LABELS))

    @cached_property
    def _concepts(self) -> dict[str, dict[str, float]]:
        concepts: dict[str, dict[str, float]] = defaultdict(dict)
        if (self.folder / IS_A).is_file():
            for concept, instance, count in files.read_scores(self.folder / IS_A):
                concepts[instance][concept] = count
        return dict(concepts)

    @cached_property
    def _similar(self) -> Links | None:
        return Links(folder) if (folder := self._index(SIMILAR, "index_similar")) else None

    @cached_property
    def _features(self) -> Links | None:
        return Links(folder) if (folder := self._index(FEATURES, "index_features")) else None

    @cached_property
    def _senses(self) -> Table | None:
        return Table(folder) if (folder := self._index(SENSES, "index_senses")) else None

    def _index(self, name: str, builder: str) -> Path | None:
        if not (self.folder / name).is_file():
            return None
        asset = assets.converted(name.partition(".")[0], f"{__name__}:{builder}", self.folder / name)
        if not self._indexes.has(asset):
            self._indexes.remove_outdated(asset)
        return self._indexes.ensure(asset)


def _distinct(nodes: Ints, weights: Floats, own: int, most: int) -> tuple[Ints, Floats]:
    """Tagged terms, such as `run#NN` and `run#VB`, share a row and may repeat."""
    firsts = np.sort(np.unique(nodes[: 3 * most], return_index=True)[1])
    kept = firsts[nodes[firsts] != own][:most]
    return nodes[kept], weights[kept]


def index_similar(out: Path, file: str) -> None:
    Links.write(out, ((files.bare(a), files.bare(b), score) for a, b, score in files.read_scores(Path(file))))


def index_features(out: Path, file: str) -> None:
    Links.write(
        out, ((files.bare(term), f.lower(), score) for term, f, score in files.read_scores(Path(file)))
    )


def index_senses(out: Path, file: str) -> None:
    senses: dict[str, list[list[dict[str, float]]]] = {"": []}
    for cluster in files.read_clusters(Path(file)):
        members, labels = (
            islice(cluster.members.items(), _MOST_MEMBERS),
            islice(cluster.labels.items(), _MOST_LABELS),
        )
        senses.setdefault(cluster.term[:100], []).append([dict(members), dict(labels)])
    Table.write(out, senses)
