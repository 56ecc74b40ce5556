"""Downloads by name, with a progress bar, checked against a pinned SHA-256."""

import asyncio
import hashlib
import os
from pathlib import Path

from rattler import Channel
from rattler.networking import Client
from rattler.package_streaming import download_to_writer
from tqdm import tqdm


def download_conda(package: str, sha256: str, folder: Path) -> Path:
    channel = Channel(os.environ.get("WORDBRIDGE_CONDA_CHANNEL") or "conda-forge")
    path = folder / Path(package).name
    with (
        path.open("wb") as file,
        tqdm.wrapattr(file, "write", desc=f"Downloading {path.name}", mininterval=0.5) as writer,
    ):
        try:
            asyncio.run(download_to_writer(Client.default_client(), f"{channel.base_url}{package}", writer))
        except Exception as error:
            raise OSError(f"the download of {path.name} failed ({error})") from error
    verify(path, sha256)
    return path


def verify(path: Path, sha256: str) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise OSError(f"the download of {path.name} is cut short or corrupt (wrong checksum)")


def download_hub(repository: str, file: str, sha256: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    # A copy in the hub's own cache saves the download, but we add none there: it is needed only once.
    cached = try_to_load_from_cache(repository, file)
    path = Path(cached if isinstance(cached, str) else hf_hub_download(repository, file, local_dir=folder))
    verify(path, sha256)
    return path
