import logging
import os
import sys

import discord
import yarl
from discord.ext import commands

from core import GREETING

discord.http.Route.BASE = os.environ["API_URL"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["GATEWAY_URL"])
logging.basicConfig(format="host: %(message)s", level=logging.INFO)
host = commands.Bot("!", intents=discord.Intents(guilds=True))


@host.tree.command(name="help")
async def own_help(interaction: discord.Interaction):
    await interaction.response.send_message(GREETING)


@host.tree.command()
async def fail(interaction: discord.Interaction):
    raise ValueError


@host.tree.error
async def on_error(interaction, error):
    await interaction.response.send_message("the host's handler")


@host.event
async def setup_hook():
    await host.load_extension("wordbridge_adapters.discord.extension")
    if sys.argv[1] == "chosen":
        await host.unload_extension("wordbridge_adapters.discord.extension")
        from wordbridge_adapters.discord.extension import WordbridgeCog

        await host.add_cog(WordbridgeCog(host, commands=["connect", "daily"], names={"connect": "link"}))
    await host.tree.sync()


host.run("good", log_handler=None)
