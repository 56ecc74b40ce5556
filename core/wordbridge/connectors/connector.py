"""Finds the words that link two to five anchors."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from wordbridge.arrays import Floats, Ints
from wordbridge.cache import Cache
from wordbridge.connectors.anchors import Anchor, normalise, read_anchors
from wordbridge.connectors.paper import PaperMethods
from wordbridge.connectors.ranking import RANKED, FormFilter, Ranker, admitted, ranking_version
from wordbridge.connectors.reasons import Reasons, Tie, sentence
from wordbridge.errors import BadInput, TooLong
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.lexicon.vectors import Vectors
from wordbridge.lexicon.wordnet import PARTS_OF_SPEECH
from wordbridge.senses.sense import Sense

METHODS = ("best", "intersection", "addition")
MOST_CONNECTORS = 1000
MOST_AVOIDED = 300
_FIGURATIVE_A_PAGE = 10


@dataclass(frozen=True)
class Connection:
    word: str
    score: float
    similarities: tuple[float, ...]
    """Its cosine with each anchor."""
    ties: tuple[Tie, ...]

    @property
    def reason(self) -> str:
        return sentence(self.ties)

    @property
    def spread(self) -> float:
        return max(self.similarities) - min(self.similarities)


@dataclass(frozen=True)
class Answer:
    anchors: tuple[str, ...]
    """The input as it was read."""
    connectors: tuple[Connection, ...]
    figurative: tuple[Connection, ...]
    has_more: bool


@dataclass(frozen=True)
class Comparison:
    """The words that just one of the paper's methods finds, from lists of equal length."""

    only_intersection: tuple[Connection, ...]
    only_addition: tuple[Connection, ...]


class Connector:
    def __init__(self, lexicon: Lexicon, vectors: Vectors, cache: Cache) -> None:
        self._lexicon, self._vectors, self._cache = lexicon, vectors, cache
        self._paper = PaperMethods(vectors, cache)
        self._reasons = Reasons(lexicon)
        self._answer = lru_cache(maxsize=256)(self._work_out)

    def connect(
        self,
        *words: str,
        method: str = "best",
        count: int = 10,
        page: int = 1,
        avoid: Sequence[str] = (),
        pos: str | None = None,
        senses: Mapping[str, Sense] | None = None,
    ) -> Answer:
        """`page` counts from 1, in steps of `count`. `avoid` rules out every form of its words.

        `senses` says, for any of the words, which of its senses is meant.
        """
        if method not in METHODS:
            raise BadInput(f"The method must be one of {', '.join(METHODS)}.")
        if pos not in (None, *PARTS_OF_SPEECH):
            raise BadInput(f"The part of speech must be one of {', '.join(PARTS_OF_SPEECH)}.")
        if not 1 <= count <= MOST_CONNECTORS or not 1 <= page <= MOST_CONNECTORS:
            raise BadInput(f"The count and the page must each be from 1 to {MOST_CONNECTORS}.")
        if len(avoid) > MOST_AVOIDED:
            raise TooLong(f"I can avoid {MOST_AVOIDED} words at most.")
        if senses and method != "best":
            raise BadInput("The paper's methods know no senses. Leave out the method, or the sense.")
        meant = tuple((term, sense) for word, sense in (senses or {}).items() for term in normalise([word]))
        return self._answer(normalise(words), method, count, page, normalise(avoid), pos, meant)

    def compare(self, *words: str) -> Comparison:
        anchors = read_anchors(normalise(words), self._lexicon, self._vectors)
        allows = self._lexicon.offensive.guard(anchor.term for anchor in anchors)
        shared = dict(self._named(*self._paper.intersection(anchors), allows))
        added = dict(islice(self._named(*self._paper.addition(anchors), allows), len(shared) or 10))
        return Comparison(
            self._explained([entry for entry in shared.items() if entry[0] not in added], anchors),
            self._explained([entry for entry in added.items() if entry[0] not in shared], anchors),
        )

    def _work_out(
        self,
        terms: tuple[str, ...],
        method: str,
        count: int,
        page: int,
        avoid: tuple[str, ...],
        pos: str | None,
        meant: tuple[tuple[str, Sense], ...],
    ) -> Answer:
        anchors = read_anchors(terms, self._lexicon, self._vectors)
        stand_ins = {term: (*s.labels[:2], *s.members[:5], *s.cues[:5]) for term, s in meant}
        narrowed = [
            a.meaning(stand_ins[a.term], self._vectors) if a.term in stand_ins else a for a in anchors
        ]
        find = self._best if method == "best" else self._by_paper
        plain, figurative = find(narrowed, method, avoid, pos)
        found = list(islice(plain, count * page + 1))
        shown = found[: count * page]
        size = min(count, _FIGURATIVE_A_PAGE)
        further = islice(
            (entry for entry in figurative if entry[0] not in dict(shown)), size * (page - 1), size * page
        )
        return Answer(
            terms,
            self._explained(shown[count * (page - 1) :], anchors),
            self._explained(further, anchors),
            has_more=len(found) > len(shown),
        )

    def _best(
        self, anchors: list[Anchor], method: str, avoid: tuple[str, ...], pos: str | None
    ) -> tuple[Iterator[tuple[str, float]], Iterator[tuple[str, float]]]:
        graph = self._lexicon.graph
        names = sorted(",".join([anchor.term, *anchor.stand_ins]) for anchor in anchors)
        key = f"{method}:{self._version}:{pos}:{'+'.join(names)}"
        if (packed := self._cache.get(key)) is None:
            packed = np.stack(self._ranker.rank(anchors, pos)).tobytes()
            self._cache.set(key, packed)
        plain, figurative = np.frombuffer(packed, RANKED).reshape(2, -1)
        allows = self._lexicon.offensive.guard(anchor.term for anchor in anchors)
        forms = FormFilter(graph, self._vectors, anchors)
        for word in avoid:
            forms.exclude(word)
        return admitted(plain, graph, allows, forms.admit), admitted(figurative, graph, allows, forms.admit)

    def _by_paper(
        self, anchors: list[Anchor], method: str, avoid: tuple[str, ...], pos: str | None
    ) -> tuple[Iterator[tuple[str, float]], Iterator[tuple[str, float]]]:
        words = self._lexicon.words
        is_decent = self._lexicon.offensive.guard(anchor.term for anchor in anchors)
        avoided = {lemma for word in avoid for lemma in words.lemmas(word)}

        def allows(word: str) -> bool:
            if avoided and not avoided.isdisjoint(words.lemmas(word.lower())):
                return False
            return is_decent(word) and (pos is None or pos in words[word.lower()].lemmas)

        find = self._paper.intersection if method == "intersection" else self._paper.addition
        return self._named(*find(anchors), allows), iter(())

    def _named(
        self, rows: Ints, scores: Floats, allows: Callable[[str], bool]
    ) -> Iterator[tuple[str, float]]:
        entries = (
            (self._vectors.words[row], score) for row, score in zip(rows, scores.tolist(), strict=True)
        )
        return (entry for entry in entries if allows(entry[0]))

    def _explained(self, found: Iterable[tuple[str, float]], anchors: list[Anchor]) -> tuple[Connection, ...]:
        anchor_vectors = np.stack([anchor.vector for anchor in anchors])
        may_quote = not any(self._lexicon.offensive.names_identity(anchor.term) for anchor in anchors)
        connections = []
        for word, score in found:
            similarities = tuple(
                (anchor_vectors @ self._vectors.matrix[self._vectors.words.row(word)]).tolist()
            )
            ties = (
                self._reasons.tie(word.lower(), a.term, s, may_quote=may_quote)
                for a, s in zip(anchors, similarities, strict=True)
            )
            connections.append(Connection(word, score, similarities, tuple(ties)))
        return tuple(connections)

    @cached_property
    def _ranker(self) -> Ranker:
        return Ranker(self._lexicon.graph, self._vectors)

    @cached_property
    def _version(self) -> str:
        return f"{self._vectors.version}:{self._lexicon.graph.version}:{ranking_version()}"
