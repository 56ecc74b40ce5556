"""Induces a word's senses with no corpus, from the default vectors, WordNet and the model-written groups."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import filterfalse, islice

import numpy as np

from wordbridge.arrays import Floats, Ints, top, unit
from wordbridge.lexicon.lexicon import Lexicon
from wordbridge.senses.groups import Group, Groups
from wordbridge.senses.sense import Sense, is_a_scores
from wordbridge.senses.whispers import chinese_whispers, strongest_edges

_NEIGHBOURS = 25
_EDGES = 5
_LEAST_COSINE = 0.42
_BOND = {"written": 3.0, "wordnet": 0.25}
"""The weight between a group's members. WordNet splits hairs, so its groups are left free to merge."""
_MOST_MEMBERS, _MOST_SENSES = 12, 10
_PEOPLE = Sense(("identity",), ("people", "community", "heritage"), origin="identity")
_LEWD = ("porn", "pornstar", "busty", "horny", "nude")
_LEWD_COSINE = 0.52


@dataclass(frozen=True)
class _Node:
    word: str
    group: Group | None = None


class Inventory:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.groups = Groups(lexicon)
        self.senses = lru_cache(maxsize=2000)(self._induce)

    def lemmas(self, term: str) -> list[str]:
        """The dictionary words that it may be a form of. "Ground" is two, and "banks" just one."""
        forms = self._lexicon.forms(term)
        common = {form: [s for s in self._lexicon.wordnet.senses(form) if not s.is_name] for form in forms}
        written = [form for form in forms if self.groups.written(form)]
        # Beside a written word, another counts only if it is in real use, as "bats" for "mad" is not.
        others = [
            f for f in forms if f not in written and any(sense.count or not written for sense in common[f])
        ]
        return [*written, *others][:3] or [term]

    def similarities(self, words: list[str]) -> Floats:
        vectors = np.stack([self._lexicon.vector(word.lower()) for word in words])
        cosines = vectors @ vectors.T
        return np.asarray(cosines * (cosines >= _LEAST_COSINE))

    def _induce(self, lemma: str) -> tuple[Sense, ...]:
        groups = self.groups.of(lemma)
        if self._lexicon.offensive.names_identity(lemma) and not self.groups.written(lemma):
            return (replace(_PEOPLE, lemma=lemma),)  # its look-alikes are dated names, or stereotypes
        nodes = [_Node(member, group) for group in groups for member in group.members]
        grouped = {node.word.lower() for node in nodes}
        nodes += [_Node(word) for word in self._neighbours(lemma) if word not in grouped]
        if not nodes:
            return ()
        edges, start = self._ego_network(nodes)
        clusters = [[nodes[place] for place in cluster] for cluster in chinese_whispers(edges, start)]
        senses = [self._sense(lemma, cluster) for cluster in clusters if cluster[0].group]
        if not self._lexicon.words[lemma].lemmas:
            senses += self._missed(lemma, [cluster for cluster in clusters if not cluster[0].group], senses)
        senses.sort(key=lambda sense: -sense.share)
        return (*senses[:1], *(sense for sense in senses[1:] if self._is_in_use(sense)))[:_MOST_SENSES]

    def _is_in_use(self, sense: Sense) -> bool:
        """WordNet's remotest senses, such as "nun" for a buoy, have left no mark on the word's vector."""
        cosine = self._centre(list(sense.members)) @ self._lexicon.vector(sense.lemma)
        return len(sense.members) > 1 and (sense.origin != "wordnet" or bool(cosine > 0.1))

    def _ego_network(self, nodes: list[_Node]) -> tuple[Floats, Ints]:
        """Its edges, and the labels to start from. A word is a node for each group that it is in."""
        weights = self.similarities([node.word for node in nodes])
        shares = [self._lexicon.pos_shares(node.word.lower()) for node in nodes]
        pos = np.array(
            [
                n.group.pos if n.group else max(s, key=s.__getitem__)
                for n, s in zip(nodes, shares, strict=True)
            ]
        )
        edges = strongest_edges(weights * (pos[:, None] == pos), _EDGES)
        firsts: dict[int, int] = {}
        start = np.array(
            [firsts.setdefault(id(node.group or node), place) for place, node in enumerate(nodes)]
        )
        bonds = np.array([_BOND[node.group.origin] if node.group else 0 for node in nodes])
        return edges + (start[:, None] == start) * bonds * (1 - np.eye(len(nodes))), start

    def _sense(self, lemma: str, cluster: list[_Node]) -> Sense:
        groups = [node.group for node in cluster if node.group]
        share = sum(group.share / len(group.members) for group in groups)
        main = groups[0] if groups else None
        members = list(dict.fromkeys(node.word for node in cluster))
        if groups:
            members = self._without_strays(members, [node.word for node in cluster if node.group])
        # Vector neighbours are of a topic more than of a kind, so they label only a sense that has nothing else.
        counts = [group.concepts for group in groups] or [self._concepts(node.word) for node in cluster]
        scores = is_a_scores(counts)
        if not groups:
            scores = {
                label: n
                for label, n in scores.items()
                if 3 * sum(label in each for each in counts) >= len(counts)
            }
        labels = tuple(islice((label for label in scores if label.lower() != lemma), 3))
        if not main:
            return Sense(labels, tuple(members[:_MOST_MEMBERS]), None, lemma, (), 0.15, "vectors")
        cues = tuple(dict.fromkeys(cue for group in groups for cue in group.cues))
        return Sense(labels, tuple(members[:_MOST_MEMBERS]), main.pos, lemma, cues, share, main.origin)

    def _without_strays(self, members: list[str], sure: list[str]) -> list[str]:
        """A neighbour may join through one ambiguous member and be like none of the rest, or be their opposite."""
        centre, lexicon = self._centre(sure), self._lexicon
        opposites = {
            other for word in sure for sense in lexicon.wordnet.senses(word) for other in sense.antonyms
        }
        return [w for w in members if w in sure or (w not in opposites and lexicon.vector(w) @ centre > 0.62)]

    def _missed(self, lemma: str, clusters: list[list[_Node]], known: list[Sense]) -> list[Sense]:
        """Senses that only the vectors show, such as a brand's."""
        centres = [self._centre(list(sense.members)) for sense in known]
        found = [self._sense(lemma, cluster) for cluster in clusters if len(cluster) >= (5 if known else 3)]
        return [s for s in found if all(self._centre(list(s.members)) @ centre < 0.3 for centre in centres)][
            :3
        ]

    def _centre(self, words: list[str]) -> Floats:
        return unit(np.sum([self._lexicon.vector(word.lower()) for word in words], axis=0))

    def _concepts(self, word: str) -> dict[str, float]:
        nouns = [group for group in self.groups.of(word) if group.pos == "noun"]
        return {label: count for group in reversed(nouns) for label, count in group.concepts.items()}

    def _neighbours(self, lemma: str) -> list[str]:
        """Among everyday words, unless the word itself is outside the dictionary, as its like will be."""
        lexicon, own = self._lexicon, self._lexicon.vector(lemma)
        if not own.any() or (" " in lemma and lemma in lexicon.wordnet) or self._is_tainted(lemma):
            return []
        if lemma in lexicon.wordnet:
            cosines = self._everyday @ own
            words = lexicon.graph.terms.keys(
                top(cosines, min(2 * _NEIGHBOURS, int((cosines > 0.3).sum()) + 1))
            )
        else:
            [rows] = lexicon.vectors.nearest(own[None], 3 * _NEIGHBOURS, [[]])
            near = lexicon.vectors.words.keys(rows[np.argsort(-lexicon.vectors.matrix[rows] @ own)])
            words = [word for word in near if lexicon.words[word].zipf >= 2]
        seen, kept = set(lexicon.graph.family(lemma)), []
        for word in filterfalse(self._is_tainted, words):
            if word.isalpha() and seen.isdisjoint(family := lexicon.graph.family(word)):
                seen |= family
                kept.append(word)
        return [word for word in kept if lexicon.offensive.may_volunteer(word)][:_NEIGHBOURS]

    def _is_tainted(self, word: str) -> bool:
        """Vectors learned from the web put pornography beside many plain words, and stereotypes beside any group."""
        return self._lexicon.offensive.names_group(word) or bool(
            self._lexicon.vector(word) @ self._lewd > _LEWD_COSINE
        )

    @cached_property
    def _lewd(self) -> Floats:
        return self._centre(list(_LEWD))

    @cached_property
    def _everyday(self) -> Floats:
        graph, vectors = self._lexicon.graph, self._lexicon.vectors
        rows = vectors.words.rows(graph.terms.keys(np.arange(graph.offered)))
        return np.asarray(vectors.matrix[rows] * (rows >= 0)[:, None])
