"""A community, with all that its features need."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordbridge import Wordbridge
from wordbridge_bot.platform import Platform
from wordbridge_bot.store.store import Store

if TYPE_CHECKING:
    from wordbridge_bot.store.scope import Scope


@dataclass(frozen=True)
class Place:
    name: str
    store: Store
    platform: Platform
    engines: Wordbridge
    clock: Callable[[], float]

    def reading(self) -> AbstractContextManager[Scope]:
        return self.store.database.reading(self.name)

    def writing(self) -> AbstractContextManager[Scope]:
        """Never call the platform or a model inside it: the community's other writers are waiting."""
        return self.store.database.writing(self.name)
