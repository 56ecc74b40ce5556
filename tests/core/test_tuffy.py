import itertools
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordbridge.errors import BadInput, TooLong, WordbridgeError
from wordbridge.metaphors.mln import tuffy
from wordbridge.metaphors.mln.solver import learn_weights, solve
from wordbridge_adapters.terminal.main import main

DECLARED = "*H(obj, obj)\nm(obj, obj)\n"
PAPER = DECLARED + "!H(x, y) v !m(x, y).\n1 !m(x, y) v !H(x, h) v m(h, y)\n1 m(x, y), H(c, x) => m(c, y)\n"
APPLE = "H(apple, fruit)\nm(apple, fuel)\n"


def write(folder, program, evidence, query):
    paths = [folder / name for name in ("program.mln", "evidence.db", "query.db")]
    for path, text in zip(paths, (program, evidence, query), strict=True):
        path.write_bytes(text.encode())
    return paths


def read(folder, program=PAPER, evidence=APPLE, query="m(x, y)"):
    paths = write(folder, program, evidence, query)
    parsed = tuffy.read_program(paths[0])
    return parsed, tuffy.read_evidence([paths[1]], parsed), tuffy.read_queries(paths[2], parsed)


def marginals(folder, *texts, **named):
    return {each.arguments: each.p for each in solve(*read(folder, *texts, **named)).marginals}


def test_the_reference_cases(shared, tmp_path):
    cases = json.loads((shared / "reference/mln-cases.json").read_text())["cases"]
    for case in cases:
        program = "*T(term)\n*H(term, term)\n*HighH(term, term)\nm(term, term)\n{prior} m(x, y)\n"
        for name, suffix in (("H", ""), ("HighH", "_high")):
            program += f"!{name}(x, y) v !m(x, y).\n{{up{suffix}}} m(x, y), {name}(x, h) => m(h, y)\n"
            program += f"{{down{suffix}}} m(x, y), {name}(c, x) => m(c, y)\n"
        lists = {"H": "isa", "HighH": "high_isa", "m": "metaphors", "!m": "not_metaphors"}
        evidence = [tuffy.format_atom(name, pair) for name, key in lists.items() for pair in case[key]]
        evidence += [tuffy.format_atom("T", [term]) for term in case["extra_terms"]]
        found = marginals(tmp_path, program.format(**case["weights"]), "\n".join(evidence), "m")
        for expected in case["marginals"]:
            assert found[expected["target"], expected["source"]] == pytest.approx(expected["p"], abs=1e-9)
    assert len(cases) >= 10


CONSTANTS = ("A", "B", "C")
TERMS = st.sampled_from(["x", "y", "z", "A"])
OPEN = st.tuples(st.booleans(), st.just("m"), st.tuples(TERMS, TERMS))
CLOSED = st.tuples(st.booleans(), st.just("H"), st.tuples(TERMS, TERMS))
CLAUSES = st.builds(list.__add__, st.lists(OPEN, min_size=1, max_size=2), st.lists(CLOSED, max_size=2))
PAIRS = st.tuples(st.sampled_from(CONSTANTS), st.sampled_from(CONSTANTS))


@given(
    st.lists(st.tuples(st.integers(-2, 3), CLAUSES), max_size=3),
    st.sets(PAIRS),
    st.dictionaries(PAIRS, st.booleans(), min_size=3),
    st.sampled_from(["m", "m(x, A)", "m(B, y)"]),
)
def test_any_program_matches_enumeration(tmp_path_factory, rules, isa, stated, query):
    def spelt(sign, name, arguments):
        return f"{'' if sign else '!'}{name}({', '.join(arguments)})"

    program = (
        "*T(obj)\n"
        + DECLARED
        + "".join(f"{w} {' v '.join(spelt(*x) for x in clause)}\n" for w, clause in rules)
    )
    evidence = (
        [spelt(True, "H", p) for p in isa]
        + [spelt(v, "m", p) for p, v in stated.items()]
        + ["T(A) T(B) T(C)"]
    )
    unknown = [pair for pair in itertools.product(CONSTANTS, repeat=2) if pair not in stated]

    def weight(true):
        total = 0
        for w, clause in rules:
            variables = sorted({a for _, _, arguments in clause for a in arguments} - {"A"})
            for values in itertools.product(CONSTANTS, repeat=len(variables)):
                bound = {"A": "A", **dict(zip(variables, values, strict=True))}
                total += w * any(
                    ((bound[a], bound[b]) in true[name]) == sign for sign, name, (a, b) in clause
                )
        return math.exp(total)

    known = {pair for pair, value in stated.items() if value}
    worlds = [
        known | set(itertools.compress(unknown, bits))
        for bits in itertools.product((0, 1), repeat=len(unknown))
    ]
    weights = [weight({"m": world, "H": isa}) for world in worlds]
    asked = [(a, b) for a, b in unknown if query == "m" or (b == "A" if "A" in query else a == "B")]
    expected = {
        p: sum(w for w, world in zip(weights, worlds, strict=True) if p in world) / sum(weights)
        for p in asked
    }
    found = marginals(tmp_path_factory.getbasetemp(), program, "\n".join(evidence), query)
    assert found == pytest.approx(expected, abs=1e-9)


def test_files_as_people_save_them(tmp_path):
    program = "\ufeff/* two\nlines */\n∗obj(object)\n" + PAPER.replace(" v ", "∨").replace(
        "\n", " // note\r\n\r\n"
    )
    assert marginals(tmp_path, program, "H(apple,“fruit”)  m( apple , fuel )") == marginals(tmp_path)


def test_soft_evidence_and_the_hard_rule(tmp_path):
    found = marginals(tmp_path, evidence=APPLE + '0.8 m("ice \\"cream\\"", fuel)')
    assert found['ice "cream"', "fuel"] == pytest.approx(0.8)
    assert found["apple", "fruit"] == 0
    assert ("apple", "fuel") not in found


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("1 EXIST y m(x, y)", "existential"),
        ("1 m(x, y) <=> m(y, x)", "equivalence"),
        ("1 m(x, y), [x != y] => m(y, x)", "square brackets"),
        ("1 m(x, y) v x = y", "comparison"),
        ("1 m(x, +y)", "per-constant"),
        ("1 m(f(x), y)", "function"),
        ("1 m(x, y), m(y, z) => m(x, z)", "more than two unknown"),
        ("m(x, y) => m(y, x).", "hard rule that ties two"),
        ("1 m(x, y), m(y, x)", "conjunction"),
        ("1 q(x)", "q is not declared"),
        ("1 m(x)", "takes 2 arguments"),
        ("m(x, y) v H(x, y)", "either a weight"),
        ("key(obj, obj!)", "key constraint"),
    ],
)
def test_what_is_not_supported_is_named_with_its_line(tmp_path, rule, message):
    with pytest.raises(BadInput, match=rf"program\.mln, line 3: .*{message}"):
        marginals(tmp_path, DECLARED + rule)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("m(apple, fruit)", r"breaks this hard rule, as with m\(apple, fruit\)"),
        ("!m(apple, fuel)", "line 3: .*contradicts"),
    ],
)
def test_impossible_evidence(tmp_path, more, message):
    with pytest.raises(BadInput, match=message):
        marginals(tmp_path, evidence=APPLE + more)


def test_an_empty_evidence_file_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no evidence"):
        marginals(tmp_path, evidence="")


def test_a_large_tree_needs_its_source_named(tmp_path):
    evidence = "m(n0, fuel)\n" + "\n".join(f"H(n{n}, n{n // 2})" for n in range(1, 5000))
    with pytest.raises(TooLong, match="groundings"):
        marginals(tmp_path, evidence=evidence)
    assert marginals(tmp_path, evidence=evidence, query='m(x, "fuel")')["n1", "fuel"] == pytest.approx(
        0.731058578630
    )


@given(st.lists(st.sampled_from([*'()!,.*v"\n', " m", " H", " x", " 1", "=>", "/*", "é"]), max_size=14))
def test_any_text_is_read_or_refused_politely(tmp_path_factory, pieces):
    try:
        assert marginals(tmp_path_factory.getbasetemp(), DECLARED + "".join(pieces))
    except WordbridgeError as error:
        assert "program.mln, line" in str(error)


def test_learning_tells_up_from_down(tmp_path):
    evidence = "".join(f"H(c{n}, p{n}) H(d{n}, p{n}) m(c{n}, fuel) m(p{n}, fuel)\n" for n in range(5))
    learned, is_exact = learn_weights(*read(tmp_path, evidence=evidence, query='m(x, "fuel")'))
    _, up, down = (rule.weight for rule in learned.rules)
    assert is_exact and up > 1 > down
    assert read(tmp_path, tuffy.format_program(learned))[0].rules[1].weight == pytest.approx(up, abs=1e-4)


def test_the_command_writes_tuffys_format(tmp_path, capsys):
    program, evidence, query = map(str, write(tmp_path, PAPER, APPLE, 'm("fruit", "fuel")'))
    files = ["mln", "-i", program, "-e", evidence, "-queryFile", query]
    assert main([*files, "-marginal", "-r", str(tmp_path / "out.txt")]) == 0
    assert (tmp_path / "out.txt").read_text() == '0.7311\tm("fruit", "fuel")\n'
    assert main([*files, "-r", evidence]) == 1
    capsys.readouterr()
    assert main([*files, "--json"]) == 0
    [found] = json.loads(capsys.readouterr().out)["marginals"]
    assert found == {
        "predicate": "m",
        "arguments": ["fruit", "fuel"],
        "p": pytest.approx(1 / (1 + math.exp(-1))),
    }
