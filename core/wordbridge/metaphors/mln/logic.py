"""A first-order program, its evidence and its queries."""

from dataclasses import dataclass
from typing import NamedTuple


class Variable(str):
    """In a rule or a query, any other string is a constant."""

    __slots__ = ()


@dataclass(frozen=True)
class Predicate:
    name: str
    types: tuple[str, ...]
    is_closed: bool
    """Whatever the evidence does not state is false."""


class Literal(NamedTuple):
    predicate: str
    arguments: tuple[str, ...]
    is_positive: bool = True


@dataclass(frozen=True)
class Rule:
    literals: tuple[Literal, ...]
    """A clause: at least one is to be true."""
    weight: float | None
    """None for a hard rule."""
    where: str
    """Its file and line."""


@dataclass(frozen=True)
class Program:
    predicates: dict[str, Predicate]
    rules: tuple[Rule, ...]


Facts = dict[str, dict[tuple[str, ...], float]]
"""By predicate, then arguments: 1 for true, 0 for false, and a probability for soft evidence."""
