"""Streams a folder of plain or gzipped text, in passages of bounded size."""

import logging
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from wordbridge.errors import BadInput
from wordbridge.senses.files import open_text

log = logging.getLogger(__name__)

SUFFIXES = ("", ".txt", ".text", ".md", ".markdown", ".rst", ".adoc", ".org", ".tex", ".log", ".dict")
_READ_AT_ONCE = 50_000
_BETWEEN_PASSAGES = re.compile(r"\n\s*\n")


def text_files(source: Path, but: Path) -> list[Path]:
    """All below the folder, in order, but for hidden ones and those of other kinds."""
    if not source.exists():
        raise BadInput(f"{source} does not exist.")
    if source.is_file():
        return [source]
    visible = [
        path
        for path in sorted(source.rglob("*"))
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(source).parts)
        if source.is_relative_to(but) or not path.is_relative_to(but)
    ]
    texts = [
        path
        for path in visible
        if Path(re.sub(r"(\.\d+)*(\.[gd]z)?$", "", path.name.lower())).suffix in SUFFIXES
    ]
    if others := set(visible) - set(texts):
        log.warning("Left out %s files that are not plain text, such as %s", len(others), min(others))
    if not texts:
        raise BadInput(f"{source} holds no text files. I read {', '.join(SUFFIXES[1:])}, plain or gzipped.")
    return texts


def check_readable(texts: list[Path]) -> None:
    """Or a bad file would stop a long build near its end."""
    faults = []
    for path in texts:
        try:
            deque(passages(path), maxlen=0)
        except BadInput as error:
            faults.append(str(error))
    if faults:
        raise BadInput("\n".join(faults[:20]))


def passages(path: Path) -> Iterator[str]:
    """Paragraphs, with their lines joined. A very long one is cut between words."""
    with open_text(path) as file:
        rest = ""
        while block := file.read(_READ_AT_ONCE):
            if "\0" in block:
                raise BadInput(f"{path} is not UTF-8 text. Save it as that, or move it away.")
            *whole, rest = _BETWEEN_PASSAGES.split(rest + block)
            if len(rest) > _READ_AT_ONCE:
                cut = max(rest.rfind("\n"), 0) or max(rest.rfind(" "), 0) or len(rest)
                whole, rest = [*whole, rest[:cut]], rest[cut:]
            yield from filter(None, (" ".join(passage.split()) for passage in whole))
        if rest.strip():
            yield " ".join(rest.split())
