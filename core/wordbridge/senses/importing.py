"""Makes a thesaurus folder from published JoBimText files."""

import tempfile
from pathlib import Path

from wordbridge.errors import BadInput
from wordbridge.senses import files
from wordbridge.senses.thesaurus import FEATURES, SENSES, SIMILAR, Thesaurus


def import_files(
    out: Path, similar: Path | None, senses: Path | None, features: Path | None = None
) -> Thesaurus:
    """Every row is checked before anything is put in place."""
    if not (similar or senses):
        raise BadInput("Name a file of similar words (--similar), of senses (--senses), or both.")
    if any((out / name).exists() for name in (SIMILAR, SENSES, FEATURES)):
        raise BadInput(f"{out} already holds a thesaurus. Name another folder with --out.")
    for source, read in (
        (similar, files.read_scores),
        (senses, files.read_clusters),
        (features, files.read_scores),
    ):
        if source and next(read(source), None) is None:
            raise BadInput(f"{source} has no rows.")
    try:
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".importing-", dir=out) as scratch:
            for name, source in ((SIMILAR, similar), (FEATURES, features)):
                if source:
                    files.write_scores(Path(scratch, name), files.read_scores(source))
            if senses:
                files.write_clusters(Path(scratch, SENSES), files.read_clusters(senses))
            for written in Path(scratch).iterdir():
                written.rename(out / written.name)
    except OSError as error:
        raise BadInput(f"Cannot write to {out}: {error.strerror}.") from error
    (thesaurus := Thesaurus(out)).prepare()
    return thesaurus
