"""Which thesaurus each community has. The operator attaches them, so this is a file and no community's setting."""

import json
from functools import lru_cache
from pathlib import Path

from wordbridge.errors import Unavailable, WordbridgeError
from wordbridge.senses.thesaurus import Thesaurus

EVERYONE = "*"


class Thesauri:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._opened = lru_cache(maxsize=16)(_open)

    def attached(self) -> dict[str, str]:
        """Folders, by community. Read anew each time, so that a running bot sees a change."""
        try:
            return dict(json.loads(self._file.read_text(encoding="utf-8")))
        except FileNotFoundError:
            return {}

    def of(self, community: str | None) -> Thesaurus | None:
        attached = self.attached()
        if (folder := attached.get(community or EVERYONE, attached.get(EVERYONE))) is None:
            return None
        try:
            # A rebuild renames new files into the folder, which changes its time.
            return self._opened(folder, Path(folder).stat().st_mtime_ns)
        except (OSError, WordbridgeError) as error:
            raise Unavailable(
                "I can't open this community's thesaurus. Please tell the bot's operator."
            ) from error

    def attach(self, community: str, folder: Path | None) -> None:
        """None detaches it."""
        from filelock import FileLock  # slow to import

        self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(self._file.with_suffix(".lock")):
            attached = {name: path for name, path in self.attached().items() if name != community}
            partial = self._file.with_suffix(".partial")
            partial.write_text(
                json.dumps(attached | ({community: str(folder)} if folder else {})), encoding="utf-8"
            )
            partial.replace(self._file)


def _open(folder: str, _changed_at: int) -> Thesaurus:
    (thesaurus := Thesaurus(folder)).prepare()
    return thesaurus
