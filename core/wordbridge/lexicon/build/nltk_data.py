"""Streams the few corpora that we use out of NLTK's data, which is 3.6 GB whole."""

import shutil
import tarfile
from pathlib import Path

from tqdm import tqdm

from wordbridge.lexicon.build.downloads import download_conda

_ROOT = "lib/nltk_data/"


def build(out: Path, package: str, sha256: str, *wanted: str) -> None:
    archive = download_conda(package, sha256, out.parent)
    prefixes = tuple(f"{_ROOT}{folder}/" for folder in wanted)
    with (
        archive.open("rb") as file,
        tqdm.wrapattr(
            file, "read", archive.stat().st_size, desc="Unpacking corpora", mininterval=1
        ) as reader,
        tarfile.open(fileobj=reader, mode="r:bz2") as tar,  # type: ignore[call-overload]
    ):
        for member in tar:
            if member.name.startswith(prefixes) and (content := tar.extractfile(member)):
                # Copied, not extracted: NLTK refuses files that keep the archive's owner and modes.
                path = out / member.name.removeprefix(_ROOT)
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o755)
                path.touch(mode=0o644)
                with path.open("wb") as copy:
                    shutil.copyfileobj(content, copy)
