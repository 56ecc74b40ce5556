"""Slack's Web API, Socket Mode and response URLs on loopback. It holds us to the documented limits."""

import itertools
import time

from aiohttp import web
from slack_sdk.models.blocks import Block
from slack_sdk.models.views import View

from tests.servers.local import LocalServer, eventually
from wordbridge_adapters.slack.manifest import SCOPES
from wordbridge_adapters.slack.settings import SlackSettings


def text_of(message):
    return "".join(
        element.get("text") or element["channel_id"]
        for element in message["blocks"][0]["elements"][0]["elements"]
    )


def buttons_of(message):
    return {
        button["text"]["text"]: {**button, "block_id": block["block_id"]}
        for block in message["blocks"]
        if block["type"] == "actions"
        for button in block["elements"]
    }


def check_limits(message):
    if "blocks" not in message:
        assert message == {"delete_original": True}
        return
    assert 0 < len(message["text"]) <= 4000
    assert len(message["blocks"]) <= 50
    assert len(text_of(message)) <= 3000
    assert all(element.get("text") != "" for element in message["blocks"][0]["elements"][0]["elements"])
    for block in message["blocks"]:
        Block.parse(block).validate_json()
    buttons = list(buttons_of(message).values())
    assert len({button["action_id"] for button in buttons}) == len(buttons) <= 25
    assert all(len(button["text"]["text"]) <= 75 and len(button["value"]) <= 2000 for button in buttons)


class LocalSlack(LocalServer):
    def __init__(self):
        super().__init__()
        self.acks, self.calls, self.uploads = {}, [], []
        self.responses, self.answered_at = {}, {}
        self.team, self.tokens = "T1", []
        """The workspace that requests come from, and each call's method and token."""
        self.users = {}
        self.messages, self.edit_times = {}, []
        """The bot's posts, as last edited, by their ids."""
        self.scopes = SCOPES
        self.failing = {}
        """An error code for each Web API method that is to fail."""
        self.response_faults = []
        """A status, or "drop", for each of the next posts to a response URL."""
        self._numbers = map(str, itertools.count())

    def settings(self, **changes):
        usual = {"bot_token": "xoxb-test", "app_token": "xapp-test", "api_url": f"http://{self.host}/api/"}
        return SlackSettings(**usual | changes)

    def routes(self):
        return [
            web.route("*", "/api/{method}", self._api),
            web.get("/ws", self._socket),
            web.post("/respond/{number}", self._respond),
            web.post("/upload", self._upload),
        ]

    def command_payload(self, command, text, user="U1"):
        number = next(self._numbers)
        who = {
            "team_id": self.team,
            "user_id": user,
            "user_name": "ada",
            "channel_id": "C1",
            "trigger_id": number,
        }
        return number, {"command": command, "text": text, "response_url": self._url(number), **who}

    async def command(self, command, text, user="U1"):
        return await self.reply(await self.send("slash_commands", *self.command_payload(command, text, user)))

    async def click(self, button, user="U1", place=0):
        return await self.reply(await self.send("interactive", *self.click_payload(button, user)), place)

    def click_payload(self, button, user):
        return self._interaction(
            {"type": "block_actions", "actions": [{**button, "action_ts": str(time.time())}]}, user
        )

    async def answer_question(self, button, typed, user="U1"):
        number = await self.send("interactive", *self.click_payload(button, user))
        view = (
            await eventually(
                lambda: [a for m, a in self.calls if m == "views.open" and a["trigger_id"] == number]
            )
        )[0]["view"]
        View(**view).validate_json()
        state = {"values": {"answer": {"answer": {"value": typed}}}}
        await self.send(
            "interactive",
            *self._interaction({"type": "view_submission", "view": {**view, "state": state}}, user),
        )
        return await self.reply(number)

    async def event(self, event):
        await self.send(
            "events_api",
            next(self._numbers),
            {"type": "event_callback", "team_id": self.team, "event": event},
        )

    async def shortcut(self, callback_id, message):
        payload = {"type": "message_action", "callback_id": callback_id, "message": message}
        return await self.reply(await self.send("interactive", *self._interaction(payload, "U1")))

    async def send(self, kind, number, payload):
        await self.push(kind, number, payload)
        await eventually(lambda: number in self.acks)
        return number

    async def push(self, kind, number, payload):
        """To any one connection, as Slack does."""
        await eventually(lambda: self.sockets)
        self.sockets.append(socket := self.sockets.pop(0))
        await socket.send_json(
            {"type": kind, "envelope_id": number, "accepts_response_payload": True, "payload": payload}
        )

    async def reply(self, number, place=0):
        [message] = await eventually(lambda: self.responses.get(number, [])[place : place + 1])
        check_limits(message)
        return message

    def _interaction(self, payload, user):
        number = next(self._numbers)
        who = {"team": {"id": self.team}, "user": {"id": user, "name": "ada"}, "channel": {"id": "C1"}}
        return number, {**payload, **who, "trigger_id": number, "response_url": self._url(number)}

    def _url(self, number):
        return f"http://{self.host}/respond/{number}"

    async def _api(self, request):
        method = request.match_info["method"]
        body = await request.json() if request.content_type == "application/json" else await request.post()
        arguments = {**request.query, **body}
        self.calls.append((method, arguments))
        self.tokens.append((method, request.headers.get("Authorization", "").removeprefix("Bearer ")))
        if isinstance(status := self.failing.get(method), int):
            return web.json_response(
                {"ok": False, "error": "trouble"}, status=status, headers={"Retry-After": "1"}
            )
        if method.startswith("chat.") and self.failing.get(method) in (None, "drop"):
            check_limits(arguments)
            ts = arguments.get("ts") or next(self._numbers)
            self.messages[ts] = arguments
            self.edit_times += [time.monotonic()] * (method == "chat.update")
            if method in self.failing:
                request.transport.close()
            return web.json_response({"ok": True, "ts": ts})
        if method in self.failing:
            return web.json_response({"ok": False, "error": self.failing[method]})
        answer = {
            "auth.test": {"team_id": "T1", "team": "Poets", "user_id": "UB", "bot_id": "B1"},
            "apps.connections.open": {"url": f"ws://{self.host}/ws"},
            "oauth.v2.access": {
                "access_token": f"xoxb-of-{self.team}",
                "team": {"id": self.team},
                "app_id": "A1",
                "authed_user": {"id": "U1"},
            },
            "users.info": {"user": {"team_id": self.team, **self.users.get(arguments.get("user"), {})}},
            "views.open": {},
            "conversations.open": {"channel": {"id": f"D-{arguments.get('users')}"}},
            "files.getUploadURLExternal": {"file_id": "F1", "upload_url": f"http://{self.host}/upload"},
            "files.completeUploadExternal": {"files": [{"id": "F1"}]},
        }[method]
        return web.json_response({"ok": True, **answer}, headers={"x-oauth-scopes": ",".join(self.scopes)})

    async def _socket(self, request):
        async with self.websocket(request) as socket:
            await socket.send_json({"type": "hello"})
            self.sockets.append(socket)
            async for frame in socket:
                self.acks[frame.json()["envelope_id"]] = time.monotonic()
                await self.thawed.wait()
        return socket

    async def _respond(self, request):
        fault, number = (
            self.response_faults.pop(0) if self.response_faults else 200,
            request.match_info["number"],
        )
        if fault not in (429, 500):
            self.responses.setdefault(number, []).append(await request.json())
            self.answered_at[number] = time.monotonic()
        if fault == "drop":
            request.transport.close()
        return web.Response(text="ok", status=200 if fault == "drop" else fault)

    async def _upload(self, request):
        self.uploads.append(await request.read())
        return web.Response(text="OK")
