"""The stand-in's sign-in: OAuth with PKCE, for a person who is asked nothing."""

import base64
import hashlib
import secrets
from collections.abc import Mapping
from urllib.parse import urlencode

from aiohttp import web

TOKEN = "lip_forTheMockOnly0123"


class Authority:
    """`agrees` is the person's answer, and `tokens` are those that work."""

    def __init__(self) -> None:
        self.agrees = True
        self.tokens = {TOKEN}
        self.asked: dict[str, Mapping[str, str]] = {}  # by the code that was given for it

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/oauth", self._authorise),
            web.post("/api/token", self._exchange),
            web.delete("/api/token", self._revoke),
        ]

    def admits(self, request: web.Request) -> bool:
        public = (request.method, request.path) in (("GET", "/oauth"), ("POST", "/api/token"))
        return public or _token_of(request) in self.tokens

    async def _authorise(self, request: web.Request) -> web.Response:
        query = request.query
        if (query.get("response_type"), query.get("code_challenge_method")) != ("code", "S256"):
            raise web.HTTPBadRequest(text="PKCE with S256 is required")
        answer = {"error": "access_denied"}
        if self.agrees:
            answer = {"code": secrets.token_hex()}
            self.asked[answer["code"]] = query
        raise web.HTTPFound(
            query["redirect_uri"] + "?" + urlencode(answer | {"state": query["state"]})
        )

    async def _exchange(self, request: web.Request) -> web.Response:
        form = await request.post()
        asked = self.asked.pop(str(form.get("code")), {})
        digest = hashlib.sha256(str(form.get("code_verifier")).encode()).digest()
        proof = base64.urlsafe_b64encode(digest).rstrip(b"=").decode()
        same = all(form.get(name) == asked.get(name) for name in ("redirect_uri", "client_id"))
        if not (same and proof == asked.get("code_challenge") and asked["scope"] == "board:play"):
            return web.json_response({"error": "invalid_grant"}, status=400)
        token = "lio_" + secrets.token_hex()
        self.tokens.add(token)
        return web.json_response({"token_type": "Bearer", "access_token": token})

    async def _revoke(self, request: web.Request) -> web.Response:
        self.tokens.discard(_token_of(request))
        return web.Response(status=204)


def _token_of(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")
