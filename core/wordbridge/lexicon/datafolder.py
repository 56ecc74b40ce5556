"""The folder of downloads and what is derived from them.

Each asset is built by a subprocess, whose heavy imports and memory thus never stay in the bot. It is built in a
scratch folder and renamed when whole, under a lock, so set-up may be interrupted or run twice at once.
"""

import hashlib
import json
import logging
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import platformdirs

from wordbridge.errors import SetupFailed

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Asset:
    name: str
    builder: str
    """`module:function`, called with the folder to fill, the folders of `needs`, then `arguments`."""
    revision: str = "1"
    """Change it whenever the builder's output changes."""
    needs: tuple[Asset, ...] = ()
    arguments: tuple[str, ...] = ()
    bundled: tuple[Path, ...] = ()
    """Package files that the builder reads; editing one rebuilds the asset."""

    @cached_property
    def version(self) -> str:
        digest = hashlib.sha256(
            repr((self.revision, self.arguments, [n.version for n in self.needs])).encode()
        )
        for path in self.bundled:
            digest.update(path.read_bytes())
        return f"{self.name}.{digest.hexdigest()[:12]}"


class DataFolder:
    def __init__(self, root: Path | str | None = None) -> None:
        self.root = Path(root or platformdirs.user_cache_path("wordbridge")).expanduser().absolute()

    def has(self, asset: Asset) -> bool:
        return (self.root / asset.version).is_dir()

    def ensure(self, asset: Asset) -> Path:
        """The asset's folder, which is built first if it is missing."""
        if not self.has(asset):
            needed = [self.ensure(need) for need in asset.needs]
            try:
                self._build_once(asset, needed)
            except OSError as error:
                raise SetupFailed(
                    f"Cannot write to the data folder {self.root} ({error.strerror}). "
                    "Mend that, or set WORDBRIDGE_DATA to another folder."
                ) from error
        return self.root / asset.version

    def remove_outdated(self, asset: Asset) -> None:
        """Deletes other versions of the asset, and of those that it is built from."""
        for need in asset.needs:
            self.remove_outdated(need)
        for folder in self.root.glob(f"{asset.name}.{'[0-9a-f]' * 12}"):
            if folder.name != asset.version:
                # Renamed first, so that an interruption leaves nothing that looks whole.
                shutil.rmtree(folder.rename(folder.with_name(f".{asset.name}.building-{folder.name}")))

    def _build_once(self, asset: Asset, needed: list[Path]) -> None:
        from filelock import FileLock  # slow to import, and only set-up needs it

        self.root.mkdir(parents=True, exist_ok=True)
        log.info("Setting up %s in %s (once only)", asset.name, self.root)
        with FileLock(self.root / f".{asset.name}.lock"):
            if self.has(asset):
                return
            prefix = f".{asset.name}.building-"
            for abandoned in self.root.glob(f"{prefix}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with tempfile.TemporaryDirectory(prefix=prefix, dir=self.root) as scratch:
                built = Path(scratch) / "asset"
                built.mkdir()
                _run_builder(asset, [built, *needed])
                built.rename(self.root / asset.version)


def _run_builder(asset: Asset, folders: list[Path]) -> None:
    job = json.dumps([asset.builder, [str(folder) for folder in folders], asset.arguments])
    # -P keeps the working directory, which may hold a host's own modules, off the import path.
    command = [sys.executable, "-P", "-m", "wordbridge.lexicon.build", job]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        cause = result.stdout.strip() or f"the builder was stopped (status {result.returncode})"
        raise SetupFailed(f"Could not set up {asset.name}: {cause}. Run `wordbridge setup` to try again.")
