"""Grounds the rules for one topic: a small network for each source, over the topic's corner of the taxonomy.

    hard   Is-A(x, y)                    => !m(x, y)
    up     m(x, y), Is-A(x, parent)      => m(parent, y)
    down   m(x, y), Is-A(child, x)       => m(child, y)
    borrow Known(x', y), Near(x', x)     => m(x, y)
    widen  Known(x, y'), Near(y', y)     => m(x, y)
    deny   Denied(x', y), Near(x', x)    => !m(x, y)
    prior  Apt(x, y)                     => m(x, y)

The first three are the paper's. The others have only one unknown atom, so sources stay independent. Their
closed predicates are matters of degree, and each way of measuring one has a weight of its own.
"""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from wordbridge.arrays import Floats
from wordbridge.metaphors.aptness import Aptness
from wordbridge.metaphors.concepts import Concept, Concepts, Node
from wordbridge.metaphors.evidence import DATA, Evidence, Noun
from wordbridge.metaphors.index import EvidenceIndex, Topic
from wordbridge.metaphors.mln.pairwise import Clauses, GroundRules

WEIGHTS = DATA / "rule_weights.json"
RARE_LINK = 0.1
"""The strength of H against HighH, as in the paper."""
NEAR_TOPICS = 16
_MOST_STEPS = 3
_IMPOSSIBLE = -1e4
_WIDENINGS = 4


@dataclass(frozen=True, eq=False)
class Loan:
    """One known metaphor's support for m(topic, source)."""

    row: Evidence
    lender: Concept
    closeness: float
    terms: dict[str, float]
    """Its strength under each rule."""


@dataclass(eq=False)
class Candidate:
    source: Noun
    known: Evidence | None = None
    loans: list[Loan] = field(default_factory=list)
    """Best first, once grounded. The first gives the ground."""
    denial: float = 0.0


@dataclass(frozen=True, eq=False)
class Grounded:
    candidates: list[Candidate]
    rules: GroundRules
    topic_atoms: slice
    """Where m(topic, source) stands among the atoms, for each candidate in turn."""
    paths: dict[Node, list[Node]]
    """From each linked lender, through the taxonomy, to the topic."""


class Rules:
    def __init__(self, concepts: Concepts, aptness: Aptness) -> None:
        self._concepts, self._aptness = concepts, aptness
        self._weight_of: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
        self.names = list(self._weight_of)
        self.weights = np.array(list(self._weight_of.values()))
        self._ground_words = lru_cache(4_000)(self._read_ground_words)

    def ground(
        self,
        topic: Concept,
        indexes: Sequence[EvidenceIndex],
        *,
        only: str | None = None,
        widen: bool = False,
        reach: int = NEAR_TOPICS,
    ) -> Grounded:
        """Later indexes overrule earlier ones. `only` names the one source to consider, and `reach` topics lend."""
        near = sorted(
            (pair for index in indexes for pair in index.near(topic, reach)), key=lambda pair: -pair[1]
        )
        own = {row.source.lemma: row for index in indexes for row in index.own(topic)}
        found = {
            lemma: Candidate(row.source, known=row) for lemma, row in own.items() if only in (None, lemma)
        }
        self._borrow(topic, near, found, only)
        if widen:
            self._widen(topic, [row for row in own.values() if row.weight > 0], found, only)
        candidates = list(found.values())
        for candidate in candidates:
            candidate.loans.sort(key=lambda loan: (not loan.row.travels, -self._score(loan)))
        lenders = [lender for lender, _ in near]
        paths = self._paths(topic.node, [lender.concept.node for lender in lenders])
        nodes = list(dict.fromkeys([topic.node, *(node for path in paths.values() for node in path)]))
        clauses = Clauses(len(self.names), len(nodes) * len(candidates))
        if candidates:
            self._add_taxonomy(clauses, nodes, len(candidates))
            self._add_units(clauses, topic, nodes, candidates, lenders)
        return Grounded(candidates, clauses.ground_rules(), slice(len(candidates)), paths)

    def _borrow(
        self, topic: Concept, near: list[tuple[Topic, float]], found: dict[str, Candidate], only: str | None
    ) -> None:
        rulings = {
            (row.target.lemma, row.source.lemma): (lender, closeness, row)
            for lender, closeness in near
            for row in lender.rows
            if row.weight > 0
        }
        for lender, closeness in near:
            for row in lender.rows:
                if row.weight <= 0 and only in (None, row.source.lemma):
                    rulings.pop((row.target.lemma, row.source.lemma), None)
                    found.setdefault(row.source.lemma, Candidate(row.source)).denial += (
                        closeness** 2 * math.tanh(-row.weight / 2)
                    )
        for lender, closeness, row in rulings.values():
            if only in (None, row.source.lemma):
                terms = self._borrowing(topic, lender.concept, closeness, row)
                found.setdefault(row.source.lemma, Candidate(row.source)).loans.append(
                    Loan(row, lender.concept, closeness, terms)
                )

    def _borrowing(
        self, topic: Concept, lender: Concept, closeness: float, row: Evidence
    ) -> dict[str, float]:
        source, words = self._concepts.of(row.source.lemma, row.source.sense), self._ground_words(row.ground)
        suits, suited = words @ topic.vector, words @ lender.vector
        definition = slice(len(topic.vector), 2 * len(topic.vector))
        way_up = self._concepts.ways_up(topic.node).get(lender.node, [])
        values: dict[str, Any] = {
            "borrow": 1,
            "near": 4 * (closeness * math.tanh(row.weight / 2) - 0.6),
            "near in word": 4 * (topic.vector @ lender.vector - 0.5),
            "near in definition": 12 * topic.profile[definition] @ lender.profile[definition] - 2,
            "synonym": topic.node == lender.node,
            "same category": topic.category == lender.category,
            "apart in concreteness": abs(topic.concreteness - lender.concreteness),
            "ground suits": 10 * (suits - suited).mean(),
            "ground word suits": 4 * (suits.max() - 0.3),
            "ground suited lender": 4 * (suited - suits).max(),
            "ground length": row.ground.count(" ") / 4 - 2,
            "fresh": row.is_fresh,
            "lender's favourite": row.weight - 5 if row.origin == "bundled" else 0,
            "source related": 4 * topic.vector @ source.vector,
            "source related to lender": 4 * lender.vector @ source.vector,
            "source in ground": 4 * ((words @ source.vector).max() - 0.3),
            "general": row.is_general,
            "from a class": row.is_general and bool(way_up),
            "steps from the class": len(way_up) if row.is_general else 0,
            "from a parent": len(way_up) > 1 and not row.is_general,
            "from a child": topic.node in self._concepts.parents(lender.node),
        }
        return {name: float(value) for name, value in values.items()}

    def _widen(
        self, topic: Concept, known: list[Evidence], found: dict[str, Candidate], only: str | None
    ) -> None:
        for row in known:
            source = self._concepts.of(row.source.lemma, row.source.sense)
            for other in self._concepts.kin(source)[:_WIDENINGS]:
                if only not in (None, other.lemma):
                    continue
                closeness = float(other.profile @ source.profile)
                terms = {"widen": 1.0, "widen near": 4 * (closeness - 0.6)}
                candidate = found.setdefault(other.lemma, Candidate(Noun(other.lemma, other.sense)))
                candidate.loans.append(Loan(row, topic, closeness, terms))

    def _paths(self, topic: Node, lenders: list[Node]) -> dict[Node, list[Node]]:
        ways_up = self._concepts.ways_up
        ours, paths = ways_up(topic), {}
        for lender in lenders:
            joined = (path + ours[top][-2::-1] for top, path in ways_up(lender).items() if top in ours)
            if (path := min(joined, key=len, default=None)) and (
                len(path) <= _MOST_STEPS + 1 or lender in ours
            ):
                paths[lender] = path
        return paths

    def _add_taxonomy(self, clauses: Clauses, nodes: list[Node], width: int) -> None:
        atoms = {node: np.arange(place * width, (place + 1) * width) for place, node in enumerate(nodes)}
        for child in nodes:
            for parent, is_sure in self._concepts.parents(child).items():
                if parent in atoms:
                    strength = 1.0 if is_sure else RARE_LINK
                    clauses.add_pairs(
                        self.names.index("up"), atoms[child], False, atoms[parent], True, strength
                    )
                    clauses.add_pairs(
                        self.names.index("down"), atoms[parent], False, atoms[child], True, strength
                    )

    def _add_units(
        self,
        clauses: Clauses,
        topic: Concept,
        nodes: list[Node],
        candidates: list[Candidate],
        lenders: list[Topic],
    ) -> None:
        concepts = self._concepts
        targets = [topic, *map(concepts.of_node, nodes[1:])]
        terms = np.zeros((len(self.names), len(nodes), len(candidates)))
        terms[self.names.index("prior")] = self._aptness(
            targets, [concepts.of(c.source.lemma, c.source.sense) for c in candidates]
        )
        terms[self.names.index("bias"), 0] = terms[self.names.index("bias off topic"), 1:] = 1
        stated: dict[Node, dict[str, float]] = defaultdict(dict)
        for lender in lenders:
            stated[lender.concept.node] |= {row.source.lemma: row.weight for row in lender.rows}
        stated[topic.node] = {c.source.lemma: c.known.weight for c in candidates if c.known}
        fields = clauses.fixed_fields.reshape(len(nodes), len(candidates))
        for column, candidate in enumerate(candidates):
            lemma = candidate.source.lemma
            support = {
                "deny": -candidate.denial,
                "more lenders": sum(loan.closeness**2 for loan in candidate.loans[1:]),
            }
            for name, value in (support | (candidate.loans[0].terms if candidate.loans else {})).items():
                terms[self.names.index(name), 0, column] = value
            for place, (node, target) in enumerate(zip(nodes, targets, strict=True)):
                if (weight := stated[node].get(lemma)) is not None:
                    terms[:, place, column], fields[place, column] = 0, weight
                if concepts.is_literally(target.lemma, lemma):
                    fields[place, column] = _IMPOSSIBLE
        clauses.add_unit_rows(terms.reshape(len(self.names), -1))

    def _score(self, loan: Loan) -> float:
        return sum(self._weight_of[name] * value for name, value in loan.terms.items())

    def _read_ground_words(self, ground: str) -> Floats:
        matrix = self._concepts.lexicon.vectors.matrix
        return matrix[rows] if (rows := self._concepts.text_rows(ground)) else np.zeros_like(matrix[:1])
