"""Each workspace's token, encrypted. It is never exported."""

from cryptography.fernet import InvalidToken, MultiFernet

from wordbridge.errors import Unavailable
from wordbridge_bot.store.store import Store
from wordbridge_bot.store.tables import credentials


class Credentials:
    def __init__(self, store: Store, keys: MultiFernet) -> None:
        self._store, self._keys = store, keys

    def save(self, community: str, token: str) -> None:
        with self._store.database.writing(community) as scope:
            scope.put(credentials, {}, sealed=self._keys.encrypt(token.encode()).decode())

    def load(self, community: str) -> str | None:
        with self._store.database.reading(community) as scope:
            row = scope.one(credentials)
        try:
            return self._keys.decrypt(row.sealed).decode() if row else None
        except InvalidToken as error:
            raise Unavailable(
                "WORDBRIDGE_SLACK_TOKEN_KEY is not the key that sealed the stored tokens."
            ) from error

    def delete(self, community: str) -> None:
        with self._store.database.writing(community) as scope:
            scope.delete(credentials)

    def reseal(self) -> None:
        """Seals every token with the first key, so that older keys can be dropped."""
        rows = self._store.database.survey(credentials.select())
        for row in rows:
            sealed = self._keys.encrypt((self.load(row.community) or "").encode()).decode()
            with self._store.database.writing(row.community) as scope:
                scope.change(
                    credentials, {"sealed": row.sealed}, sealed=sealed
                )  # unless it was replaced meanwhile
