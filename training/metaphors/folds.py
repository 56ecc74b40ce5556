"""Splits the bundled evidence in five, so that each model is judged on rows that it has not seen."""

import zlib

from wordbridge.metaphors.evidence import Evidence, read_evidence


def fifths() -> tuple[list[Evidence], list[Evidence]]:
    """Four fifths to learn from, and one that is hidden from every model."""
    parts: tuple[list[Evidence], list[Evidence]] = ([], [])
    for row in read_evidence():
        parts[zlib.crc32(f"{row.target.lemma} {row.source.lemma}".encode()) % 5 == 0].append(row)
    return parts
