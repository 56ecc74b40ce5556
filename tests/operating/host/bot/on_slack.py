import asyncio
import logging
import os
import sys

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk import WebClient
from slack_sdk.web.async_client import AsyncWebClient

from core import GREETING
from wordbridge_adapters.slack.plugin import register

logging.basicConfig(format="host: %(message)s", level=logging.INFO)


def synchronous():
    app = App(client=WebClient("xoxb-host", base_url=os.environ["API_URL"]))

    @app.command("/ping")
    def ping(ack):
        ack()
        raise ValueError

    app.error(lambda respond: respond(GREETING))
    register(app, commands=["connect", "daily"], names={"connect": "/link"})
    SocketModeHandler(app, "xapp-host").start()


async def asynchronous():
    app = AsyncApp(client=AsyncWebClient("xoxb-host", base_url=os.environ["API_URL"]))

    @app.command("/ping")
    async def ping(ack):
        await ack()
        raise ValueError

    @app.error
    async def on_error(respond):
        await respond(GREETING)

    register(app, commands=["connect", "daily"], names={"connect": "/link"})
    await AsyncSocketModeHandler(app, "xapp-host").start_async()


synchronous() if sys.argv[1] == "sync" else asyncio.run(asynchronous())
