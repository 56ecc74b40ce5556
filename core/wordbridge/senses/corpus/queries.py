"""The counting steps, in SQL that DuckDB and Spark both run. Each reads the tables of the steps before it."""

from dataclasses import dataclass

_CELLS = (
    ("n", "of_term * of_feature"),
    ("(of_term - n)", "of_term * (total - of_feature)"),
    ("(of_feature - n)", "(total - of_term) * of_feature"),
    ("(total - of_term - of_feature + n)", "(total - of_term) * (total - of_feature)"),
)
"""The term-by-feature table: each cell's count, and its expected count times the total."""
_LIKELIHOOD = " + ".join(
    f"CASE WHEN {o} > 0 THEN {o} * LOG2({o} * total / ({e})) ELSE 0 END" for o, e in _CELLS
)
_PMI = "LOG2(n * total / (of_term * of_feature))"
MEASURES = {
    "lmi": f"n * {_PMI}",
    "pmi": _PMI,
    "ll": f"CASE WHEN n * total < of_term * of_feature THEN -2 ELSE 2 END * ({_LIKELIHOOD})",
}


@dataclass(frozen=True)
class Pruning:
    """JoBimText's documented settings."""

    measure: str = "lmi"
    least_count: int = 2
    """Of a term, of a feature, and of the two together."""
    least_significance: float = 0
    terms_a_feature: int = 1000
    features_a_term: int = 1000
    neighbours: int = 200
    least_shared: int = 2


OBSERVATIONS = "SELECT COUNT(*) FROM observed"
TERMS = "SELECT term, CAST(SUM(n) AS DOUBLE) AS of_term FROM pairs GROUP BY term"
IS_A = "SELECT concept, instance, COUNT(*) AS n FROM patterns GROUP BY concept, instance"
NUMBERED = (
    "SELECT term, ROW_NUMBER() OVER (ORDER BY term) AS id FROM (SELECT DISTINCT term FROM kept) AS known"
)
EDGES = """
    SELECT id, feature_id FROM kept JOIN numbered USING (term) JOIN (
        SELECT feature, ROW_NUMBER() OVER (ORDER BY feature) AS feature_id
        FROM (SELECT DISTINCT feature FROM kept) AS known
    ) AS features USING (feature)
"""
MEETINGS = (
    "SELECT COALESCE(SUM(n * n), 0) FROM (SELECT COUNT(*) AS n FROM edges GROUP BY feature_id) AS sizes"
)
"""How many rows the similarity step's join makes."""


def _in_part(part: int, parts: int) -> str:
    """The engines' own hashes differ, and either may carry on from the other."""
    return f"(LENGTH(feature) * 31 + ASCII(feature) + 7 * ASCII(RIGHT(feature, 2))) % {parts} = {part}"


def pairs(part: int, parts: int) -> str:
    return f"SELECT term, feature, COUNT(*) AS n FROM observed WHERE {_in_part(part, parts)} GROUP BY term, feature"


def features(pruning: Pruning, part: int, parts: int) -> str:
    return f"""
        SELECT feature, CAST(SUM(n) AS DOUBLE) AS of_feature FROM pairs WHERE {_in_part(part, parts)} GROUP BY feature
        HAVING COUNT(*) <= {pruning.terms_a_feature} AND MAX(n) >= {pruning.least_count}
    """


def kept(pruning: Pruning) -> str:
    # Rounded, so that the engines' last bits of a logarithm cannot order two features differently.
    return f"""
        SELECT term, feature, significance FROM (
            SELECT *, ROW_NUMBER() OVER (PARTITION BY term ORDER BY significance DESC, feature) AS place FROM (
                SELECT term, feature, FLOOR(({MEASURES[pruning.measure]}) * 1e7 + 5e-1) / 1e7 AS significance
                FROM pairs JOIN terms USING (term) JOIN features USING (feature)
                CROSS JOIN (SELECT SUM(of_term) AS total FROM terms) AS whole
                WHERE n >= {pruning.least_count}
            ) AS scored WHERE significance >= {pruning.least_significance:e}
        ) AS ranked WHERE place <= {pruning.features_a_term}
    """


def similar(pruning: Pruning, part: int, parts: int) -> str:
    """For one part of the terms, since the join is the quadratic step."""
    return f"""
        SELECT id, other, shared FROM (
            SELECT *, ROW_NUMBER() OVER (
                PARTITION BY id ORDER BY shared DESC, CASE WHEN id = other THEN 0 ELSE other END
            ) AS place FROM (
                SELECT a.id, b.id AS other, COUNT(*) AS shared
                FROM edges AS a JOIN edges AS b ON a.feature_id = b.feature_id
                WHERE a.id % {parts} = {part} GROUP BY a.id, b.id HAVING COUNT(*) >= {pruning.least_shared}
            ) AS counted
        ) AS ranked WHERE place <= {pruning.neighbours}
    """
