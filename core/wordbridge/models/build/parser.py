"""Fetches spaCy's small English pipeline. The large one would keep 400 MB of vectors in memory."""

from pathlib import Path

from rattler.package_streaming import extract

from wordbridge.lexicon.build.downloads import download_conda


def build(out: Path, package: str, sha256: str) -> None:
    unpacked = out.parent / "model"
    extract(download_conda(package, sha256, out.parent), unpacked)
    next(unpacked.rglob("config.cfg")).parent.rename(out / "pipeline")
