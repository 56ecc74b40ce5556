"""The explorer's server. docs/thesaurus.md shows the page."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

from aiohttp import web

from wordbridge.errors import BadInput, NotFound, UnknownWord, WordbridgeError
from wordbridge.senses.engine import Senses
from wordbridge.senses.thesaurus import Thesaurus
from wordbridge_bot.pictures.network import COLOURS

_STATIC = Path(__file__).parent / "static"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_MEMBERS_DRAWN = 8

Query = Mapping[str, str]
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Explorer:
    def __init__(self, senses: Senses, thesaurus: Thesaurus | None) -> None:
        self._senses, self._thesaurus = senses, thesaurus

    def app(self) -> web.Application:
        async def page(_: web.Request) -> web.StreamResponse:
            return web.FileResponse(_STATIC / "index.html")

        app = web.Application(middlewares=[_only_local_pages])
        app.add_routes([web.get("/", page), web.static("/static", _STATIC)])
        app.add_routes(
            web.get(f"/api/{work.__name__}", _as_json(work))
            for work in (self.sentence, self.word, self.shared)
        )
        return app

    def sentence(self, query: Query) -> dict[str, Any]:
        try:
            balance = float(query.get("balance", 0.5))
        except ValueError as error:
            raise BadInput("The balance must be a number from 0 to 1.") from error
        return {
            "tokens": [
                {
                    "text": token.text,
                    "span": token.span,
                    "head": token.head,
                    "relation": token.relation,
                    "alone": list(found.alone)[:5],
                    "in_context": list(found.in_context)[:5],
                }
                for token, found in self._senses.expand(query.get("text", ""), self._thesaurus, balance)
            ]
        }

    def word(self, query: Query) -> dict[str, Any]:
        word, chosen, substitutes = query.get("word", ""), None, ()
        senses = self._senses.of(word, self._thesaurus)[: len(COLOURS)]
        with contextlib.suppress(BadInput, NotFound, UnknownWord):  # it is not a word of the sentence
            reading = self._senses.read(word, query.get("text", ""), self._thesaurus)
            chosen, substitutes = reading.chosen, reading.substitutes  # type: ignore[assignment]
        drawn = [
            {
                "name": ", ".join(sense.labels) or sense.name,
                "members": sense.members[:_MEMBERS_DRAWN],
                "colour": colour,
            }
            for sense, colour in zip(senses, COLOURS, strict=False)
        ]
        edges = self._senses.edges(
            [m for sense in senses for m in sense.members[:_MEMBERS_DRAWN]], self._thesaurus
        )
        return {"senses": drawn, "edges": edges, "chosen": chosen, "substitutes": substitutes}

    def shared(self, query: Query) -> dict[str, Any]:
        words = query.get("first", ""), query.get("second", "")
        return {"contexts": self._senses.shared_contexts(*words, self._thesaurus)}


def _as_json(work: Callable[[Query], dict[str, Any]]) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        try:
            return web.json_response(await asyncio.to_thread(work, request.query))
        except WordbridgeError as error:
            return web.json_response({"error": {"code": error.code, "message": str(error)}}, status=400)

    return handle


@web.middleware
async def _only_local_pages(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site could point its own name at this machine, and read a team's thesaurus through the browser."""
    if request.host.split(":")[0] not in ("127.0.0.1", "localhost"):
        raise web.HTTPForbidden(text="Open the explorer at 127.0.0.1 or localhost.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response
