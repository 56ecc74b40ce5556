"""The bundled, model-written lists of what each everyday word calls to mind."""

from pathlib import Path

FILE = Path(__file__).parent / "data" / "associations.txt"


def read_associations() -> dict[str, list[str]]:
    """Each cue's associates, strongest first."""
    lines = FILE.read_text(encoding="utf-8").splitlines()
    entries = (line.partition(":") for line in lines if line.strip() and not line.startswith("#"))
    return {cue: associates.split() for cue, _, associates in entries}
