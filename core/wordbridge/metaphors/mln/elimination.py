"""Exact marginals of a network with cycles, by variable elimination and one pass back."""

import heapq

import numpy as np

from wordbridge.arrays import Floats
from wordbridge.metaphors.mln.pairwise import Marginals, PairwiseNetwork

WIDEST = 20
_MOST_CELLS = 2**25

_Scope = list[int]
"""The atoms of a table, in the order of their elimination. The first is the one that it eliminates."""


def eliminate(network: PairwiseNetwork) -> Marginals | None:
    """None if the tables would be too large."""
    if (scopes := _plan(network)) is None:
        return None
    turn = {scope[0]: place for place, scope in enumerate(scopes)}
    own_edges: list[list[tuple[int, int]]] = [[] for _ in scopes]
    for edge, (a, b) in enumerate(network.edges.tolist()):
        first, second = (a, b) if turn[a] < turn[b] else (b, a)
        own_edges[turn[first]].append((edge, scopes[turn[first]].index(second)))
    fields, couplings = network.fields.tolist(), network.couplings.tolist()

    # Forward, in logarithms: each table becomes its atom's probability given the rest of its scope.
    tables = [np.zeros((2,) * len(scope)) for scope in scopes]
    for scope, table, edges in zip(scopes, tables, own_edges, strict=True):
        table[1] += fields[scope[0]]
        for edge, axis in edges:
            table[_both_true(axis)] += couplings[edge]
        message = np.logaddexp(table[0], table[1])
        table -= message
        np.exp(table, out=table)
        if len(scope) > 1:
            parent = turn[scope[1]]
            tables[parent] += message.reshape([2 if atom in scope else 1 for atom in scopes[parent]])

    # Backward: each table becomes the joint probability of its scope.
    atoms, both = np.empty(len(fields)), np.empty(len(couplings))
    for scope, table, edges in zip(reversed(scopes), reversed(tables), reversed(own_edges), strict=True):
        if len(scope) > 1:
            parent = turn[scope[1]]
            table *= _onto(tables[parent], scopes[parent], scope)
        atoms[scope[0]] = table[1].sum()
        for edge, axis in edges:
            both[edge] = table[_both_true(axis)].sum()
    return Marginals(atoms, both, is_exact=True)


def _both_true(axis: int) -> tuple[int | slice, ...]:
    return (1, *[slice(None)] * (axis - 1), 1)


def _onto(table: Floats, scope: _Scope, kept: _Scope) -> Floats:
    return np.asarray(table.sum(axis=tuple(axis for axis, atom in enumerate(scope) if atom not in kept)))


def _plan(network: PairwiseNetwork) -> list[_Scope] | None:
    """Always takes the atom with the fewest neighbours next."""
    neighbours: dict[int, set[int]] = {atom: set() for atom in range(len(network.fields))}
    for a, b in network.edges.tolist():
        neighbours[a].add(b)
        neighbours[b].add(a)
    waiting = sorted((len(others), atom) for atom, others in neighbours.items())
    around: dict[int, set[int]] = {}
    cells = 0
    while waiting:
        degree, atom = heapq.heappop(waiting)
        if atom in around or degree != len(neighbours[atom]):
            continue
        cells += 2 ** (degree + 1)
        if degree > WIDEST or cells > _MOST_CELLS:
            return None
        around[atom] = others = neighbours[atom]
        for other in others:
            neighbours[other] |= others
            neighbours[other] -= {atom, other}
            heapq.heappush(waiting, (len(neighbours[other]), other))
    turn = {atom: place for place, atom in enumerate(around)}
    return [[atom, *sorted(others, key=turn.__getitem__)] for atom, others in around.items()]
