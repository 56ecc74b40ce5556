"""Reads and writes the files of Tuffy (Niu et al., 2011). docs/mln.md lists what is supported."""

import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from wordbridge.errors import BadInput, NotFound, TooLong
from wordbridge.metaphors.mln.logic import Facts, Literal, Predicate, Program, Rule, Variable

LARGEST_FILE = 100_000_000

_TOKEN = re.compile(
    r"""(?:\s|//[^\n]*|/\*.*?\*/)*+
    ( [A-Za-z][\w-]* | "(?:[^"\\\n]|\\.)*" | [+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?
    | <=> | => | != | /\* | \S | \Z )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
# As they come out of the paper's PDF, or a word processor.
_TYPESET = str.maketrans(
    {"∨": " v ", "∗": "*", "¬": "!", "⇒": "=>", "−": "-", "“": '"', "”": '"', "\u00a0": " "}
)
_UNSUPPORTED = {
    "EXIST": "the existential quantifier EXIST",
    "<=>": "the equivalence <=>",
    "[": "a condition in square brackets",
    "=": "the comparison =",
    "!=": "the comparison !=",
    "<": "the comparison <",
    ">": "the comparison >",
    "^": "the conjunction ^ (write a comma, to the left of =>)",
    "+": "a per-constant weight (+)",
    ":": "a weight taken from a variable, or a Datalog rule",
    "@": "an annotation (@)",
    "$": "a Datalog rule ($)",
    "#": "a # directive or comment (write //)",
    "{": "a list of constants in braces",
    "/*": "a comment that is never closed",
}


def read_program(path: Path) -> Program:
    tokens = _Tokens(path)
    predicates: dict[str, Predicate] = {}
    rules = []
    while tokens.next:
        where = tokens.where()
        weight = tokens.number()
        if weight is None and (tokens.next == "*" or (tokens.is_name() and tokens.next not in predicates)):
            predicate = _declaration(tokens)
            predicates[predicate.name] = predicate
            continue
        literals = _clause(tokens, predicates)
        if tokens.take(".") == (weight is not None):
            if tokens.next in _UNSUPPORTED:
                tokens.unexpected("the end of the rule")
            raise BadInput(f"{where}: a rule needs either a weight in front or, if it is hard, a full stop.")
        rules.append(Rule(literals, weight, where))
    if not predicates:
        tokens.fail("the program declares no predicate")
    return Program(predicates, tuple(rules))


def read_evidence(paths: Iterable[Path], program: Program) -> Facts:
    facts: Facts = {name: {} for name in program.predicates}
    for tokens in map(_Tokens, paths):
        if not tokens.next:
            tokens.fail("there is no evidence in it")
        while tokens.next:
            chance = tokens.number()
            name, arguments, is_positive = _literal(tokens, program.predicates, with_variables=False)
            if chance is not None and not 0 <= chance <= 1:
                tokens.fail("soft evidence needs a probability from 0 to 1", back=1)
            value = 1.0 if chance is None else chance
            value = value if is_positive else 1 - value
            if 0 < value < 1 and program.predicates[name].is_closed:
                tokens.fail("soft evidence for a closed-world predicate is not supported", back=1)
            if facts[name].setdefault(arguments, value) != value:
                tokens.fail(f"{format_atom(name, arguments)} contradicts earlier evidence", back=1)
    return facts


def read_queries(path: Path, program: Program) -> list[Literal]:
    tokens = _Tokens(path)
    queries = []
    while tokens.next:
        if (bare := program.predicates.get(tokens.next)) and tokens.after_next != "(":
            tokens.take(bare.name)
            queries.append(Literal(bare.name, tuple(Variable(f"x{n}") for n in range(len(bare.types)))))
        else:
            queries.append(_literal(tokens, program.predicates))
        tokens.take(",")
    if not queries:
        tokens.fail("there is no query")
    return queries


def format_atom(predicate: str, arguments: Iterable[str]) -> str:
    quoted = (
        a if isinstance(a, Variable) else '"' + a.replace("\\", "\\\\").replace('"', '\\"') + '"'
        for a in arguments
    )
    return f"{predicate}({', '.join(quoted)})"


def format_clause(rule: Rule) -> str:
    return " v ".join(
        "!" * (not each.is_positive) + format_atom(each.predicate, each.arguments) for each in rule.literals
    )


def format_program(program: Program) -> str:
    declared = [f"{'*' * p.is_closed}{p.name}({', '.join(p.types)})" for p in program.predicates.values()]
    rules = [
        f"{format_clause(r)}." if r.weight is None else f"{r.weight:.4f} {format_clause(r)}"
        for r in program.rules
    ]
    return "\n".join([*declared, "", *rules])


def _declaration(tokens: _Tokens) -> Predicate:
    is_closed = tokens.take("*")
    name = tokens.name()
    tokens.expect("(")
    types: list[str] = []
    while not types or tokens.take(","):
        types.append(tokens.name())
        if tokens.is_name():
            tokens.name()  # the argument's own name, which nothing uses
        if tokens.next == "!":
            tokens.fail("a key constraint (!) is not supported")
    tokens.expect(")")
    if tokens.next in (".", "v", ",", "=>"):
        tokens.fail(f"the predicate {name} is not declared")
    return Predicate(name, tuple(types), is_closed)


def _clause(tokens: _Tokens, predicates: dict[str, Predicate]) -> tuple[Literal, ...]:
    literals = [_literal(tokens, predicates)]
    while tokens.take(","):
        literals.append(_literal(tokens, predicates))
    if tokens.take("=>"):
        literals = [each._replace(is_positive=not each.is_positive) for each in literals]
        literals.append(_literal(tokens, predicates))
    elif len(literals) > 1:
        tokens.fail("a conjunction (comma) is supported only to the left of =>", back=1)
    while tokens.take("v"):
        literals.append(_literal(tokens, predicates))
    if tokens.next in (",", "=>"):
        if tokens.after_next == "[":
            tokens.take(",")
            tokens.unexpected("a literal")
        tokens.fail("a conjunction to the right of =>, or a disjunction to its left, is not supported")
    return tuple(literals)


def _literal(tokens: _Tokens, predicates: dict[str, Predicate], *, with_variables: bool = True) -> Literal:
    is_positive = not tokens.take("!")
    name = tokens.name()
    tokens.expect("(")
    if name not in predicates:
        tokens.fail(f"the predicate {name} is not declared", back=1)
    arguments = [tokens.term(with_variables)]
    while tokens.take(","):
        arguments.append(tokens.term(with_variables))
    if tokens.next == "(":
        tokens.fail("a function is not supported")
    tokens.expect(")")
    if len(arguments) != len(predicates[name].types):
        tokens.fail(f"{name} takes {len(predicates[name].types)} arguments, not {len(arguments)}", back=1)
    return Literal(name, tuple(arguments), is_positive)


class _Tokens:
    def __init__(self, path: Path) -> None:
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise TooLong(f"{path} is larger than {LARGEST_FILE // 10**6} MB.")
            self._text = path.read_text(encoding="utf-8-sig").translate(_TYPESET)
        except UnicodeDecodeError as error:
            raise BadInput(f"{path} is not UTF-8 text. Please save it as UTF-8.") from error
        except OSError as error:
            raise NotFound(f"Cannot read {path}: {error.strerror}.") from error
        self._path, self._place = path, 0
        self._tokens: list[str] = [*_TOKEN.findall(self._text), "", ""]
        self.next = self._tokens[0]

    @property
    def after_next(self) -> str:
        return self._tokens[self._place + 1]

    def take(self, token: str) -> bool:
        if self.next != token:
            return False
        self._advance()
        return True

    def expect(self, token: str) -> None:
        if not self.take(token):
            self.unexpected(f"“{token}”")

    def is_name(self) -> bool:
        return self.next[:1].isalpha() and self.next.isascii() and self.next != "EXIST"

    def name(self) -> str:
        return self._advance() if self.is_name() else self.unexpected("a name")

    def number(self) -> float | None:
        if not self._is_number():
            return None
        if not math.isfinite(value := float(self._advance())) or abs(value) > 1e6:
            self.fail("a weight cannot pass a million; write a hard rule", back=1)
        return value

    def term(self, with_variables: bool) -> str:
        if len(self.next) > 1 and self.next[0] == '"':
            return re.sub(r"\\(.)", r"\1", self._advance()[1:-1])
        if self._is_number():
            return self._advance()
        name = self.name()
        return Variable(name) if with_variables and name[0].islower() else name

    def unexpected(self, wanted: str) -> NoReturn:
        if construct := _UNSUPPORTED.get(self.next):
            self.fail(f"{construct} is not supported")
        hint = " (a constant with spaces or accents needs double quotes)" if self.next[:1].isalpha() else ""
        self.fail(f"expected {wanted}, but found “{self.next or 'the end of the file'}”{hint}")

    def fail(self, problem: str, back: int = 0) -> NoReturn:
        raise BadInput(f"{self.where(back)}: {problem}.")

    def where(self, back: int = 0) -> str:
        starts = (
            found.start(1)
            for place, found in enumerate(_TOKEN.finditer(self._text))
            if place >= self._place - back
        )
        return f"{self._path}, line {self._text.count(chr(10), 0, next(starts, len(self._text))) + 1}"

    def _is_number(self) -> bool:
        return self.next[-1:] in tuple("0123456789") and not self.next[0].isalpha()

    def _advance(self) -> str:
        self._place += 1
        token, self.next = self.next, self._tokens[self._place]
        return token
