"""Reads and writes JoBimText's files: tab-separated, unquoted, and perhaps gzipped."""

import gzip
import logging
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import IO

from wordbridge.errors import BadInput
from wordbridge.lexicon.text import fold

log = logging.getLogger(__name__)

_TAGS = re.compile(r"(?<=.)(#[A-Z$]+)?(#\d+)?$")
_NUMBER = re.compile(r"[-+]?(\d{1,20}([.,]\d*)?|\.\d+)([eE][-+]?\d{1,2})?")
_WEIGHT = r":(\d{1,20}(?:\.\d{0,25})?(?:[eE][-+]?\d{1,2})?)"
_ITEM = re.compile(rf"(.+?){_WEIGHT}(?:,\s*|  +|$)")
_MOST_TITLE_ROWS = 10
_LONGEST_ROW = 1_000_000


@dataclass(frozen=True)
class Cluster:
    term: str
    members: dict[str, float]
    labels: dict[str, float]


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    try:
        with (gzip.open if path.suffix.lower() in (".gz", ".dz") else open)(
            path, "rt", encoding="utf-8-sig"
        ) as file:
            yield file
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text. Save it as that, or move it away.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


@lru_cache(maxsize=200_000)
def bare(term: str) -> str:
    """Without case, a tag or a sense number: `Python#NP#2` is `python`."""
    return fold(_TAGS.sub("", _unquoted(term.strip()), count=1))


def read_scores(path: Path) -> Iterator[tuple[str, str, float]]:
    """Rows of a term, a neighbour or feature, and a score. Further columns are ignored."""
    for fields in _rows(path, 2, "term<TAB>neighbour<TAB>score"):
        yield fields[0], fields[1], float(fields[2].replace(",", "."))


def read_clusters(path: Path) -> Iterator[Cluster]:
    """JoBimText's senses, with or without labels; the Chinese Whispers tool's; and the later inventories."""
    for term, _, *rest in _rows(path, 1, "term<TAB>sense number<TAB>members"):
        if len(rest) > 1 and ":" not in rest[0] and "," not in rest[0] and re.search(r":[\d.]+  \S", rest[1]):
            rest = rest[1:]  # that tool names the winning node first
        labels = rest[-1] if len(rest) > 1 and not rest[-1].isdecimal() else ""
        if members := _items(rest[0]):
            yield Cluster(bare(term), members, _items(labels))


def write_scores(path: Path, rows: Iterable[tuple[str, str, float]]) -> None:
    _write(path, (f"{term}\t{other}\t{score:g}\n" for term, other, score in rows))


def write_clusters(path: Path, clusters: Iterable[Cluster]) -> None:
    """In the later inventories' form, which keeps the members' weights."""

    def rows() -> Iterator[str]:
        yield "word\tcid\tcluster\tisas\n"
        numbers: dict[str, int] = {}
        for each in clusters:
            numbers[each.term] = numbers.get(each.term, -1) + 1
            lists = (
                ", ".join(f"{w}:{n:g}" for w, n in items.items()) for items in (each.members, each.labels)
            )
            yield "\t".join([each.term, str(numbers[each.term]), *lists]) + "\n"

    _write(path, rows())


def _write(path: Path, rows: Iterable[str]) -> None:
    partial = path.with_name(f".{path.name}.partial")
    with gzip.open(partial, "wt", compresslevel=1, encoding="utf-8", newline="") as file:
        file.writelines(rows)
    partial.replace(path)


def _rows(path: Path, numeric: int, shape: str) -> Iterator[list[str]]:
    """A few title rows and a header may come first."""
    has_begun, skipped = False, []
    with open_text(path) as file:
        for number, text in enumerate(iter(lambda: file.readline(_LONGEST_ROW), ""), 1):
            fields = text.rstrip().split("\t")
            if len(fields) >= 3 and _NUMBER.fullmatch(fields[numeric].strip()) and len(text) < _LONGEST_ROW:
                has_begun = True
                yield fields
            elif any(fields):
                is_header = len(fields) >= 3 and not re.search(r"\d", fields[numeric])
                if has_begun or (len(fields) > 1 and not is_header):
                    raise BadInput(f"{path}, line {number}: expected {shape}.")
                skipped.append(number)
                if len(skipped) > _MOST_TITLE_ROWS:
                    break
                if not is_header:
                    log.info("%s: line %s has no tabs, so it is taken for a title", path, number)
    if skipped and not has_begun and not is_header:
        raise BadInput(f"{path}, line {skipped[0]}: expected {shape}, with tabs and not commas or spaces.")


def _unquoted(field: str) -> str:
    """As a spreadsheet may save it."""
    is_quoted = field[:1] == '"' == field[-1:] and len(field) > 2
    return field[1:-1].replace('""', '"') if is_quoted else field


def _items(text: str) -> dict[str, float]:
    """Words may hold spaces, colons and commas, so a weighted item ends only at its weight."""
    text = _unquoted(text).rstrip(", ")
    pairs = (
        _ITEM.findall(text) if re.search(rf".{_WEIGHT}$", text[-60:]) else [(w, 1) for w in text.split(",")]
    )
    items: dict[str, float] = {}
    for word, weight in pairs:
        if bare(word):
            items.setdefault(bare(word), float(weight))
    return items
