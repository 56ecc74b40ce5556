"""Sends a reply to a request's response URL."""

import asyncio
import logging
from typing import Any

from aiohttp import ClientConnectorError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.webhook.async_client import AsyncWebhookClient

from wordbridge_adapters.slack import messages
from wordbridge_adapters.slack.platform import CALL_FAILED
from wordbridge_bot.replies import Attachment, Reply, failure, line

log = logging.getLogger(__name__)

_TRIES = 4
"""A response URL takes five posts."""
_LONGEST_WAIT = 10
_NOT_SENT = 0


async def deliver(reply: Reply, url: str, thread_ts: str | None = None, *, replaces: bool = False) -> bool:
    """False if Slack refused it. A public reply that may have arrived is not sent again."""
    payload: dict[str, Any] = {"delete_original": True}
    if not reply.deletes_clicked:
        payload = {
            **messages.outgoing(reply, thread_ts),
            "response_type": "in_channel" if reply.public else "ephemeral",
            "replace_original": False,
            "delete_original": replaces,
            "unfurl_links": False,
            "unfurl_media": False,
            **({"thread_ts": thread_ts} if thread_ts else {}),
        }
    for attempt in range(1, _TRIES + 1):
        status, wait = await _post(url, payload)
        if status != 200:
            log.warning("A reply got status %s from Slack", status or "none")
        is_doubtful = status is None or status >= 500
        if attempt == _TRIES or not (status in (429, _NOT_SENT) or (is_doubtful and not reply.public)):
            break
        await asyncio.sleep(min(wait or attempt / 2, _LONGEST_WAIT))
    return is_doubtful or status == 200


async def send_file(file: Attachment, client: AsyncWebClient, user: str) -> Reply:
    """A private reply cannot hold a file, so it goes to the member's direct messages."""
    noun = "picture" if file.is_picture else "file"
    try:
        channel = (await client.conversations_open(users=user))["channel"]["id"]
        alt_text = file.description[:1000] if file.is_picture else None
        await client.files_upload_v2(
            channel=channel, file=file.content, filename=file.filename, alt_txt=alt_text
        )
    except CALL_FAILED as error:
        log.warning("Could not upload a %s (%s)", noun, type(error).__name__)
        return failure(
            "unavailable", f"Slack did not take the {noun}. The bot's operator can run `wordbridge doctor`."
        )
    return Reply((line(f"I've sent the {noun} to your direct messages. ", file.description),))


async def _post(url: str, payload: dict[str, Any]) -> tuple[int | None, float]:
    """The status, if one came, and the seconds that Slack asks us to wait."""
    try:
        # Bolt's own `respond` would resend after a dropped connection, and so post twice.
        response = await AsyncWebhookClient(url, retry_handlers=[]).send_dict(payload)
    except ClientConnectorError:
        return _NOT_SENT, 0
    except CALL_FAILED:
        return None, 0
    return response.status_code, float(response.headers.get("Retry-After", 0))
