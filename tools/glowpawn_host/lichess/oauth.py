"""Signing in by OAuth with PKCE. The browser carries only a code, which is useless without us."""

import asyncio
import base64
import hashlib
import secrets
from dataclasses import dataclass, field
from urllib.parse import urlencode

import aiohttp

from .. import HostError
from . import tokens
from .api import Patience, client

_CLIENT = "glowpawn"  # Lichess asks for no registration


@dataclass(frozen=True)
class SignIn:
    """One attempt. `back` is the address to which Lichess sends the browser afterwards.

    The browser keeps the `ticket`, which Lichess never sees, to show that it is the same one.
    """

    server: str
    back: str
    state: str = field(default_factory=secrets.token_urlsafe)
    ticket: str = field(default_factory=secrets.token_urlsafe, repr=False)
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(64), repr=False)

    @property
    def address(self) -> str:
        digest = hashlib.sha256(self.verifier.encode()).digest()
        query = {
            "response_type": "code",
            "client_id": _CLIENT,
            "redirect_uri": self.back,
            "scope": "board:play",
            "code_challenge_method": "S256",
            "code_challenge": base64.urlsafe_b64encode(digest).rstrip(b"=").decode(),
            "state": self.state,
        }
        return f"{self.server}/oauth?{urlencode(query)}"

    async def finish(self, code: str) -> None:
        """Exchanges the code for a token, and keeps that."""
        form = {
            "grant_type": "authorization_code",
            "client_id": _CLIENT,
            "redirect_uri": self.back,
            "code": code,
            "code_verifier": self.verifier,
        }
        try:
            async with client(Patience()) as http:
                asking = http.post(self.server + "/api/token", data=form, allow_redirects=False)
                async with asking as response:
                    token = str((await response.json(content_type=None))["access_token"])
        except (aiohttp.ClientError, asyncio.TimeoutError, ValueError, LookupError, TypeError):
            raise HostError("Lichess did not complete the sign-in: try again") from None
        tokens.save(self.server, tokens.checked(token))
