"""`wordbridge mln`: runs Tuffy's files."""

import argparse
import logging
from pathlib import Path
from typing import Any

from wordbridge.errors import BadInput
from wordbridge.metaphors.mln import tuffy
from wordbridge.metaphors.mln.solver import learn_weights, solve
from wordbridge_adapters.terminal.shell import Shell
from wordbridge_bot.replies import Reply, line

log = logging.getLogger(__name__)


def _declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-i", "--program", type=Path, required=True)
    parser.add_argument("-e", "--evidence", required=True, help="one file, or several with commas between")
    parser.add_argument("-q", "-queryFile", "--query", type=Path, required=True, help="a file of queries")
    parser.add_argument(
        "-r", "--result", type=Path, help="where to write the result; standard output if left out"
    )
    parser.add_argument(
        "--learn", "-learnwt", action="store_true", help="learn the weights, and give the program"
    )
    parser.add_argument("--penalty", type=float, default=0.1, help="of the L2 kind, in learning")
    parser.add_argument("--seed", type=int, default=0, help="for sampling")
    parser.add_argument("-marginal", action="store_true", help="accepted for Tuffy's sake; it is always on")


def run(parser: argparse.ArgumentParser, shell: Shell) -> Reply:
    _declare(parser)
    options = parser.parse_args(shell.words)
    if not 0 < options.penalty < 1e9 or options.seed < 0:
        raise BadInput("--penalty must be above zero, and --seed cannot be below it.")
    evidence = [Path(name) for name in options.evidence.split(",")]
    if options.result and options.result.resolve() in map(
        Path.resolve, (options.program, options.query, *evidence)
    ):
        raise BadInput(f"The result would overwrite {options.result}, which is an input.")
    program = tuffy.read_program(options.program)
    facts, queries = tuffy.read_evidence(evidence, program), tuffy.read_queries(options.query, program)
    data: dict[str, Any] = {}
    learned_exactly = True
    if options.learn:
        program, learned_exactly = learn_weights(program, facts, queries, options.penalty)
        data["weights"] = [
            {"rule": tuffy.format_clause(rule), "weight": rule.weight} for rule in program.rules
        ]
    solution = solve(program, facts, queries, options.seed)
    data |= {
        "marginals": [each._asdict() for each in solution.marginals],
        "exact": solution.is_exact and learned_exactly,
    }
    if not data["exact"]:
        log.warning(
            "Part of the network is too wide to solve exactly, so it was sampled (seed %s).", options.seed
        )
    rows = (
        f"{each.p:.4f}\t{tuffy.format_atom(each.predicate, each.arguments)}" for each in solution.marginals
    )
    text = tuffy.format_program(program) if options.learn else "\n".join(rows)
    if not options.result:
        return Reply((line(text),), data)
    try:
        options.result.write_text(f"{text}\n", encoding="utf-8")
    except OSError as error:
        raise BadInput(f"Cannot write {options.result}: {error.strerror}.") from error
    return Reply((line(f"Wrote {options.result}."),), data)
