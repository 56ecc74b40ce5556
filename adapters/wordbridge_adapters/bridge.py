"""Lets the bot's threads call a platform's asynchronous SDK."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from wordbridge_bot.platform import OutcomeUnknown

_PATIENCE_SECONDS = 30


def wait_for[T](call: Coroutine[Any, Any, T], loop: asyncio.AbstractEventLoop) -> T:
    future = asyncio.run_coroutine_threadsafe(call, loop)
    try:
        return future.result(_PATIENCE_SECONDS)
    except TimeoutError as error:
        future.cancel()
        raise OutcomeUnknown("The platform did not answer in time.") from error
