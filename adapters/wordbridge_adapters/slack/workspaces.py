"""Which workspaces are served, and with which token."""

from typing import Protocol

from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient

PREFIX = "slack:"


class Workspaces(Protocol):
    def community(self, team: str | None) -> str:
        """Of a request from this team."""

    def serves(self, community: str) -> bool: ...

    async def client(self, community: str) -> AsyncWebClient:
        """Raises `CannotPost` if the app is not installed there."""

    async def forget(self, community: str) -> None: ...


class OneWorkspace:
    def __init__(self, client: AsyncWebClient, team: str) -> None:
        self._client, self._community = client, PREFIX + team

    def community(self, team: str | None) -> str:
        """The token's workspace, also for a visitor from another one."""
        return self._community

    def serves(self, community: str) -> bool:
        return community == self._community

    async def client(self, community: str) -> AsyncWebClient:
        return self._client

    async def forget(self, community: str) -> None:
        """The token is the operator's, and is not stored."""


def web_client(token: str | None, api_url: str) -> AsyncWebClient:
    # The default handlers resend after a dropped connection, which can post twice.
    return AsyncWebClient(token, base_url=api_url, retry_handlers=[AsyncRateLimitErrorRetryHandler()])
