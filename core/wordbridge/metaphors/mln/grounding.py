"""Grounds a program to a pairwise network, a whole rule at a time, with atoms and constants as integers."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordbridge.arrays import Floats, Ints
from wordbridge.errors import BadInput, TooLong
from wordbridge.metaphors.mln.logic import Facts, Literal, Program, Rule, Variable
from wordbridge.metaphors.mln.pairwise import Clauses, GroundRules

MOST_GROUNDINGS = 5_000_000
"""Of one rule or query."""

_Bindings = dict[str, Ints]
"""A column of constants for each variable. The column under "" only gives the number of rows."""


@dataclass(frozen=True, eq=False)
class Grounding:
    rules: GroundRules
    """A row for each soft rule, in order."""
    atoms: Ints
    """The number of each of the network's atoms, ascending."""
    forced: Valuation
    """The atoms that hard rules decide."""


class Valuation:
    """Values for some atoms."""

    def __init__(self, atoms: Ints, values: Floats) -> None:
        self.atoms, first = np.unique(atoms, return_index=True)
        self.values = values[first]

    def of(self, atoms: Ints) -> Floats:
        """NaN where there is none."""
        places = np.minimum(self.atoms.searchsorted(atoms), len(self.atoms))
        return np.asarray(
            np.where(
                np.append(self.atoms, -1)[places] == atoms, np.append(self.values, np.nan)[places], np.nan
            )
        )

    def plus(self, other: Valuation) -> Valuation:
        return Valuation(
            np.concatenate([self.atoms, other.atoms]), np.concatenate([self.values, other.values])
        )


class Grounder:
    def __init__(self, program: Program, facts: Facts, queries: Sequence[Literal]) -> None:
        self._program = program
        stated = (Literal(name, arguments) for name, known in facts.items() for arguments in known)
        self._constants: dict[str, int] = {}
        domains: dict[str, set[int]] = defaultdict(set)
        for literal in (*stated, *queries, *(each for rule in program.rules for each in rule.literals)):
            for argument, kind in zip(
                literal.arguments, program.predicates[literal.predicate].types, strict=True
            ):
                if not isinstance(argument, Variable):
                    domains[kind].add(self._constants.setdefault(argument, len(self._constants)))
        self._domains = {
            kind: np.array(sorted(domains[kind]), np.int64)
            for p in program.predicates.values()
            for kind in p.types
        }
        self._base = max(len(self._constants), 1)
        self._span = max(self._base ** len(p.types) for p in program.predicates.values())
        if self._span * len(program.predicates) >= 2**62:
            raise TooLong("A predicate has too many arguments for this many constants.")
        self._tuples = {name: self._coded(list(known), name) for name, known in facts.items()}
        self._values = {name: np.array(list(known.values()), float) for name, known in facts.items()}
        self._asked = self._asked_constants(queries)

    def stated(self, predicates: Sequence[str]) -> Valuation:
        atoms = [self._numbers(name, list(self._tuples[name].T)) for name in predicates]
        return Valuation(
            np.concatenate([np.zeros(0, np.int64), *atoms]),
            np.concatenate([[], *(self._values[n] for n in predicates)]),
        )

    def instances(self, query: Literal) -> Ints:
        return self._atoms(
            query, self._complete({"": np.zeros(1, np.int64)}, [query], f"The query on {query.predicate}")
        )

    def name(self, atoms: Ints) -> list[tuple[str, tuple[str, ...]]]:
        predicates, constants = list(self._program.predicates.values()), list(self._constants)
        return [
            (
                predicate.name,
                tuple(constants[rest // self._base**n % self._base] for n in range(len(predicate.types))),
            )
            for number, rest in (divmod(atom, self._span) for atom in atoms.tolist())
            for predicate in (predicates[number],)
        ]

    def ground(self, evidence: Valuation) -> Grounding:
        """`evidence` is for the open predicates."""
        is_soft = (evidence.values > 0) & (evidence.values < 1)
        certain = Valuation(evidence.atoms[~is_soft], evidence.values[~is_soft])
        forced = self._forced(certain)
        known = certain.plus(forced)
        soft_rules = [rule for rule in self._program.rules if rule.weight is not None]
        groundings = [self._unknown_literals(rule, known) for rule in soft_rules]
        mentioned = (columns[columns >= 0] for columns, _ in groundings)
        atoms = np.unique(np.concatenate([evidence.atoms[is_soft], *mentioned]))
        clauses = Clauses(len(soft_rules), len(atoms))
        chances = evidence.values[is_soft]
        clauses.fixed_fields[atoms.searchsorted(evidence.atoms[is_soft])] = np.log(chances / (1 - chances))
        for number, (rule, (columns, signs)) in enumerate(zip(soft_rules, groundings, strict=True)):
            unknowns = (columns >= 0).sum(axis=0)
            if (unknowns > 2).any():
                raise BadInput(f"{rule.where}: a clause with more than two unknown atoms is not supported.")
            for i, first in enumerate(columns):
                clauses.add_units(number, atoms.searchsorted(first[(first >= 0) & (unknowns == 1)]), signs[i])
                for j, second in enumerate(columns[:i]):
                    both = (first >= 0) & (second >= 0)
                    clauses.add_pairs(
                        number,
                        atoms.searchsorted(first[both]),
                        signs[i],
                        atoms.searchsorted(second[both]),
                        signs[j],
                    )
        return Grounding(clauses.ground_rules(), atoms, forced)

    def _forced(self, certain: Valuation) -> Valuation:
        """Unit propagation through the hard rules."""
        forced = Valuation(np.zeros(0, np.int64), np.zeros(0))
        hard_rules = [rule for rule in self._program.rules if rule.weight is None]
        while True:
            before, undecided = len(forced.atoms), None
            for rule in hard_rules:
                columns, signs = self._unknown_literals(rule, certain.plus(forced))
                unknowns = (columns >= 0).sum(axis=0)
                if (unknowns == 0).any():
                    raise BadInput(
                        f"{rule.where}: the evidence breaks this hard rule{self._example(rule, certain)}."
                    )
                undecided = rule if (unknowns > 1).any() else undecided
                for column, sign in zip(columns, signs, strict=True):
                    atoms = column[(column >= 0) & (unknowns == 1)]
                    forced = forced.plus(Valuation(atoms, np.full(len(atoms), float(sign))))
            if len(forced.atoms) == before:
                if undecided:
                    raise BadInput(
                        f"{undecided.where}: a hard rule that ties two unknown atoms is not supported. "
                        "Give it a large weight instead."
                    )
                return forced

    def _example(self, rule: Rule, certain: Valuation) -> str:
        """Names a stated atom that a broken rule forbids."""
        bindings = self._bindings(rule)
        for literal in self._open(rule):
            atoms = self._atoms(literal, bindings)
            for name, arguments in self.name(atoms[certain.of(atoms) == float(not literal.is_positive)][:1]):
                return f", as with {name}({', '.join(arguments)})"
        return ""

    def _unknown_literals(self, rule: Rule, known: Valuation) -> tuple[Ints, list[bool]]:
        """For the groundings not yet true: a row of atoms for each open literal, with -1 for a false one."""
        bindings, literals = self._bindings(rule), self._open(rule)
        columns = np.array([self._atoms(each, bindings) for each in literals], np.int64).reshape(
            len(literals), len(bindings[""])
        )
        signs = [literal.is_positive for literal in literals]
        values = known.of(columns)
        is_true = (values == np.array(signs, float)[:, None]).any(axis=0)
        return np.where(np.isnan(values), columns, -1)[:, ~is_true], signs

    def _bindings(self, rule: Rule) -> _Bindings:
        """The groundings that no closed literal makes true."""
        closed = [
            literal for literal in rule.literals if self._program.predicates[literal.predicate].is_closed
        ]
        bindings: _Bindings = {"": np.zeros(1, np.int64)}
        for literal in closed:
            if not literal.is_positive:
                bindings = self._join(bindings, literal, rule.where)
        bindings = self._complete(bindings, rule.literals, rule.where)
        for literal in closed:
            if literal.is_positive:
                bindings = _rows(
                    bindings, self.stated([literal.predicate]).of(self._atoms(literal, bindings)) != 1
                )
        return bindings

    def _join(self, bindings: _Bindings, literal: Literal, where: str) -> _Bindings:
        """Extends each row by every true fact that agrees with it."""
        tuples = self._tuples[literal.predicate][self._values[literal.predicate] == 1]
        fresh: dict[str, int] = {}
        ours, theirs = np.zeros(len(bindings[""]), np.int64), []
        for place, argument in enumerate(literal.arguments):
            if not isinstance(argument, Variable):
                tuples = tuples[tuples[:, place] == self._constants[argument]]
            elif argument in bindings:
                ours = ours * self._base + bindings[argument]
                theirs.append(place)
            elif fresh.setdefault(argument, place) != place:
                tuples = tuples[tuples[:, place] == tuples[:, fresh[argument]]]
        keys = tuples[:, theirs] @ self._base ** np.arange(len(theirs))[::-1]
        order = np.argsort(keys)
        starts = keys[order].searchsorted(ours)
        counts = keys[order].searchsorted(ours, side="right") - starts
        _check_size(int(counts.sum()), where)
        matches = order[np.arange(counts.sum()) + np.repeat(starts - (np.cumsum(counts) - counts), counts)]
        joined = _rows(bindings, np.repeat(np.arange(len(ours)), counts))
        return joined | {variable: tuples[matches, place] for variable, place in fresh.items()}

    def _complete(self, bindings: _Bindings, literals: Sequence[Literal], where: str) -> _Bindings:
        """Lets the variables that are still free range over their types."""
        ranges: dict[str, Ints] = {}
        for literal in literals:
            predicate = self._program.predicates[literal.predicate]
            for place, (argument, kind) in enumerate(zip(literal.arguments, predicate.types, strict=True)):
                if isinstance(argument, Variable):
                    domain = self._asked.get((predicate.name, place), self._domains[kind])
                    ranges[argument] = np.intersect1d(ranges.get(argument, domain), domain)
        for variable in ranges.keys() & bindings.keys():
            bindings = _rows(bindings, np.isin(bindings[variable], ranges.pop(variable)))
        _check_size(len(bindings[""]) * math.prod(map(len, ranges.values())), where)
        for variable, domain in ranges.items():
            count = len(bindings[""])
            bindings = _rows(bindings, np.repeat(np.arange(count), len(domain))) | {
                variable: np.tile(domain, count)
            }
        return bindings

    def _asked_constants(self, queries: Sequence[Literal]) -> dict[tuple[str, int], Ints]:
        """Where no rule changes an argument, as with a metaphor's source, only the queried values need grounding."""
        open_predicates = [p for p in self._program.predicates.values() if not p.is_closed]
        if len(open_predicates) != 1:
            return {}
        [predicate], asked = open_predicates, {}
        for place in range(len(predicate.types)):
            wanted = [query.arguments[place] for query in queries if query.predicate == predicate.name]
            is_kept = all(
                len({(type(a := each.arguments[place]), a) for each in self._open(rule)}) <= 1
                for rule in self._program.rules
            )
            if wanted and is_kept and not any(isinstance(argument, Variable) for argument in wanted):
                asked[predicate.name, place] = np.unique([self._constants[argument] for argument in wanted])
        return asked

    def _open(self, rule: Rule) -> list[Literal]:
        return [
            literal for literal in rule.literals if not self._program.predicates[literal.predicate].is_closed
        ]

    def _atoms(self, literal: Literal, bindings: _Bindings) -> Ints:
        columns = [
            bindings[a] if isinstance(a, Variable) else bindings[""] + self._constants[a]
            for a in literal.arguments
        ]
        return self._numbers(literal.predicate, columns)

    def _numbers(self, predicate: str, columns: list[Ints]) -> Ints:
        offset = list(self._program.predicates).index(predicate) * self._span
        return np.asarray(offset + sum(column * self._base**place for place, column in enumerate(columns)))

    def _coded(self, tuples: list[tuple[str, ...]], predicate: str) -> Ints:
        codes = [self._constants[argument] for arguments in tuples for argument in arguments]
        return np.array(codes, np.int64).reshape(-1, len(self._program.predicates[predicate].types))


def _rows(bindings: _Bindings, chosen: np.ndarray) -> _Bindings:
    return {variable: column[chosen] for variable, column in bindings.items()}


def _check_size(groundings: int, where: str) -> None:
    if groundings > MOST_GROUNDINGS:
        raise TooLong(
            f"{where}: that is {groundings:,} groundings, and the limit is {MOST_GROUNDINGS:,}. "
            'Give sources a type of their own, or name them in the query, as in m(x, "fuel").'
        )
