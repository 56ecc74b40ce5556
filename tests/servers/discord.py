"""Discord's HTTP API and gateway on loopback. It holds us to the documented limits."""

import itertools
import json
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.servers.local import LocalServer, eventually
from wordbridge_adapters.discord.settings import DiscordSettings

MANAGE_SERVER = 1 << 5
MANAGE_MESSAGES = 1 << 13
EPHEMERAL = 64


def user(number):
    return {"id": str(number), "username": f"member{number}", "discriminator": "0", "avatar": None}


def message(**fields):
    empty = {name: [] for name in ("mentions", "mention_roles", "attachments", "embeds")}
    flags = {"tts": False, "mention_everyone": False, "pinned": False, "type": 0, "edited_timestamp": None}
    where = {"id": "900", "channel_id": "20", "author": user(1), "timestamp": "2027-01-01T00:00:00+00:00"}
    return {**empty, **flags, **where, "content": "", **fields}


@dataclass
class Call:
    method: str
    path: str
    body: dict
    files: list
    at: float = field(default_factory=time.monotonic)

    @property
    def text(self):
        return self.body["embeds"][0]["description"]

    @property
    def buttons(self):
        rows = self.body.get("components", [])
        return {button["label"]: button["custom_id"] for row in rows for button in row["components"]}

    def check_limits(self):
        rows = self.body.get("components", [])
        assert len(rows) <= 5
        assert all(len(row["components"]) <= 5 for row in rows)
        assert all(len(label) <= 80 and len(custom_id) <= 100 for label, custom_id in self.buttons.items())
        if self.body.get("embeds"):
            assert 0 < len(self.text) <= 4096
            assert self.body["allowed_mentions"] == {"parse": []}


class LocalDiscord(LocalServer):
    def __init__(self):
        super().__init__()
        self.calls = []
        self.shards, self.identified, self.heartbeats, self.heartbeat_ms = 1, [], [], 41250
        self.faults = []
        """A status for each of the next answers and posts."""
        self.commands = self.identify = self.endpoint_url = None
        self.refuse_public = False
        self.messages, self.edit_times = {}, []
        """The bot's posts, as last edited, by their ids."""
        self.guild_of = {"20": "10", "99": "11"}
        self.post_error = None
        self._by_token = {}
        self._numbers = itertools.count(1000)

    def settings(self, token="good"):
        return DiscordSettings(
            token=token, api_url=f"http://{self.host}/api", gateway_url=f"ws://{self.host}/gw"
        )

    def routes(self):
        return [web.get("/gw", self._gateway), web.route("*", "/api/{path:.*}", self._api)]

    async def command(self, name, /, in_guild=True, permissions=0, calls=2, **options):
        kinds = {str: 3, int: 4, bool: 5}
        given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
        name, _, subcommand = name.partition(" ")
        given = [{"name": subcommand, "type": 1, "options": given}] if subcommand else given
        event = {"type": 2, "data": {"id": "5", "name": name, "type": 1, "options": given}}
        return await self.answers(
            await self.interact(event, in_guild=in_guild, permissions=permissions), calls
        )

    async def message_action(self, name, content):
        resolved = {"messages": {"900": message(content=content)}}
        data = {"id": "6", "name": name, "type": 3, "target_id": "900", "resolved": resolved}
        return await self.answers(await self.interact({"type": 2, "data": data}))

    async def click(self, call, label, calls=2, **who):
        return await self.answers(await self.interact(self.click_event(call, label), **who), calls)

    def click_event(self, call, label):
        data = {"custom_id": call.buttons[label], "component_type": 2}
        return {"type": 3, "data": data, "message": message(components=call.body["components"])}

    async def answer_question(self, call, label, typed):
        [modal] = await self.click(call, label, calls=1)
        fields = [{"type": 1, "components": [{"type": 4, "custom_id": "answer", "value": typed}]}]
        data = {"custom_id": modal.body["data"]["custom_id"], "components": fields}
        return await self.answers(await self.interact({"type": 5, "data": data}))

    async def interact(self, event, member=7, permissions=0, in_guild=True, again=None, guild="10"):
        """`again` is an earlier interaction's token, to deliver it twice."""
        await eventually(lambda: self.sockets)
        number = again[1:] if again else str(next(self._numbers) << 22)
        who = {"user": user(member), "channel": {"id": "21", "type": 1}}
        if in_guild:
            who = {
                "guild_id": guild,
                "channel": {"id": "20", "type": 0, "name": "poems", "position": 0},
                "member": {"user": user(member), "roles": [], "flags": 0, "permissions": str(permissions)},
            }
        usual = {"id": number, "application_id": "2", "token": f"t{number}", "version": 1}
        await self.dispatch("INTERACTION_CREATE", {**usual, "attachment_size_limit": 10**7, **who, **event})
        return f"t{number}"

    async def answers(self, token, count=2):
        """The calls made with an interaction's token, once there are that many."""

        await eventually(lambda: len(self.made(token)) >= count)
        for call in self.made(token):
            call.check_limits()
        return self.made(token)

    def made(self, token):
        return list(self._by_token.get(token, ()))

    async def dispatch(self, name, data, only=None):
        """To every connection, as Discord does for sessions that share a shard."""
        for socket in [only] if only is not None else list(self.sockets):
            await socket.send_json({"op": 0, "t": name, "s": next(self._numbers), "d": data})

    async def _gateway(self, request):
        async with self.websocket(request) as socket:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": self.heartbeat_ms}})
            async for frame in socket:
                await self.thawed.wait()
                sent = frame.json()
                if sent["op"] == 1:
                    self.heartbeats.append(time.monotonic())
                    await socket.send_json({"op": 11})
                elif sent["op"] == 2:
                    session = {
                        "session_id": "s",
                        "resume_gateway_url": f"ws://{self.host}/gw",
                        "shard": sent["d"].get("shard"),
                    }
                    about = {"user": user(1), "application": {"id": "2", "flags": 0}}
                    await self.dispatch(
                        "READY", {**session, **about, "guilds": [{"id": "10", "unavailable": True}]}, socket
                    )
                    self.identify = sent["d"]
                    self.identified.append(sent["d"].get("shard"))
                    self.sockets.append(socket)
                elif sent["op"] == 6:
                    await self.dispatch("RESUMED", {}, socket)
                    self.sockets.append(socket)
        return socket

    async def _api(self, request):
        path, files = request.match_info["path"], []
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = [part.file.read() for name, part in form.items() if name.startswith("files")]
        else:
            body = await request.json() if request.can_read_body else {}
        if request.headers.get("Authorization", "Bot good") != "Bot good":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if path == "gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return _json({"url": f"ws://{self.host}/gw", "shards": self.shards, "session_start_limit": limit})
        if self.faults and path.startswith(("webhooks", "channels")):
            return _json({"code": 0, "message": "Trouble", "retry_after": 0.1}, self.faults.pop(0))
        if path == "users/@me":
            return _json(user(1))
        if path == "oauth2/applications/@me":
            about = {
                "id": "2",
                "name": "Wordbridge",
                "description": "",
                "icon": None,
                "verify_key": "",
                "flags": 0,
            }
            access = {"bot_public": True, "bot_require_code_grant": False, "owner": user(3)}
            return _json({**about, **access, "interactions_endpoint_url": self.endpoint_url})
        if path == "applications/2/commands":
            self.commands = body
            return _json([])
        call, parts = Call(request.method, path, body, files), path.split("/")
        if parts[0] == "channels":
            return self._channel_call(call, parts)
        if path.endswith("/callback") and parts[2] in self._by_token:
            return _json({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        self.calls.append(call)
        self._by_token.setdefault(parts[2], []).append(call)
        if path.endswith("/callback"):
            return _json({"interaction": {"id": path.split("/")[1], "type": 2}})
        if request.method == "POST" and self.refuse_public and not body.get("flags", 0) & EPHEMERAL:
            return _json({"code": 200000, "message": "Blocked by AutoMod"}, 400)
        return web.Response(status=204) if request.method == "DELETE" else _json(message())

    def _channel_call(self, call, parts):
        if parts[1] not in self.guild_of:
            return _json({"code": 10003, "message": "Unknown Channel"}, 404)
        if call.method == "GET":
            place = {
                "guild_id": self.guild_of[parts[1]],
                "name": "poems",
                "position": 0,
                "permission_overwrites": [],
            }
            return _json({"id": parts[1], "type": 0, **place})
        if self.post_error:
            return _json({"code": self.post_error, "message": "Refused"}, 403)
        call.check_limits()
        number = parts[3] if call.method == "PATCH" else str(next(self._numbers))
        self.messages[number] = call
        self.edit_times += [time.monotonic()] * (call.method == "PATCH")
        return _json(message(id=number))


def _json(body, status=200):
    # discord.py decodes JSON only if the content type has no charset.
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        headers={"Content-Type": "application/json", "Via": "1.1 local"},
    )
