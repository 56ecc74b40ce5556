"""Answers a program's queries, and learns its weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordbridge.errors import BadInput
from wordbridge.metaphors.mln.grounding import Grounder, Valuation
from wordbridge.metaphors.mln.inference import infer
from wordbridge.metaphors.mln.learning import learn
from wordbridge.metaphors.mln.logic import Facts, Literal, Program


class Marginal(NamedTuple):
    predicate: str
    arguments: tuple[str, ...]
    p: float


@dataclass(frozen=True)
class Solution:
    marginals: list[Marginal]
    """For every query atom outside the evidence, likeliest first."""
    is_exact: bool


def solve(program: Program, facts: Facts, queries: Sequence[Literal], seed: int = 0) -> Solution:
    grounder = Grounder(program, facts, queries)
    grounding = grounder.ground(grounder.stated(_open_predicates(program)))
    found = infer(grounding.rules.weighted(_weights(program)), seed)
    values = grounding.forced.plus(Valuation(grounding.atoms, found.atoms))
    stated = grounder.stated(list(program.predicates))
    atoms, chances = [], []
    for query in queries:
        instances = grounder.instances(query)
        atoms.append(instances[~np.isin(stated.of(instances), (0, 1))])
        # An atom in no clause is as likely true as false, unless its world is closed.
        unmentioned = 0.0 if program.predicates[query.predicate].is_closed else 0.5
        chances.append(np.nan_to_num(values.of(atoms[-1]), nan=unmentioned))
    asked = Valuation(np.concatenate(atoms), np.concatenate(chances))
    order = np.argsort(-asked.values, kind="stable")
    named = zip(grounder.name(asked.atoms[order]), asked.values[order].tolist(), strict=True)
    return Solution([Marginal(*atom, p) for atom, p in named], found.is_exact)


def learn_weights(
    program: Program, facts: Facts, queries: Sequence[Literal], penalty: float = 0.1
) -> tuple[Program, bool]:
    """The program with learned weights, and whether learning was exact.

    As in Tuffy, the evidence for the queried predicates is the training data, and what it leaves out is false.
    """
    grounder = Grounder(program, facts, queries)
    queried = [
        name for name in _open_predicates(program) if any(query.predicate == name for query in queries)
    ]
    labels = grounder.stated(queried)
    if not labels.values.any():
        raise BadInput(
            "To learn, the evidence must state some true atoms of a queried, open-world predicate."
        )
    grounder.ground(grounder.stated(_open_predicates(program)))  # refuses data that break a hard rule
    grounding = grounder.ground(
        grounder.stated([name for name in _open_predicates(program) if name not in queried])
    )
    is_label = np.isin(grounding.atoms, np.concatenate([grounder.instances(query) for query in queries]))
    truth = labels.of(grounding.atoms).round()
    truth[is_label & np.isnan(truth)] = 0
    weights, is_exact = learn(grounding.rules, truth, _weights(program), penalty)
    learned = iter(weights.tolist())
    rules = (rule if rule.weight is None else replace(rule, weight=next(learned)) for rule in program.rules)
    return replace(program, rules=tuple(rules)), is_exact


def _open_predicates(program: Program) -> list[str]:
    return [name for name, predicate in program.predicates.items() if not predicate.is_closed]


def _weights(program: Program) -> list[float]:
    return [rule.weight for rule in program.rules if rule.weight is not None]
