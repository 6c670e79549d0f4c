"""Requests to the Board API: one at a time, and patient with a rate limit."""

import asyncio
import json
import re
import ssl
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import certifi

from glowpawn import VERSION

from .. import HostError

Form = Mapping[str, str] | None

_GAME_IN_PATH = re.compile(r"(?<=/game/)(?!stream)[^/]+/|(?<=/move).*|(?<=/game/stream).*")
_MOST_PAUSES = 10  # times the least: some limits last ten minutes


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    rate_limit: float = 60  # the least that Lichess asks for after a 429
    silence: float = 20  # its streams send a blank line every 6 or 7
    offer_silence: float = 120  # but a challenge's stream only every 50
    first_retry: float = 1
    last_retry: float = 60  # the event stream may be opened 30 times in ten minutes
    steady: float = 60  # a stream that lasted so long is opened again at once
    grace: float = 3  # for an event that should follow a request

    def retries(self) -> Iterator[float]:
        pause = self.first_retry
        while True:
            yield pause
            pause = min(2 * pause, self.last_retry)


class Dropped(HostError):
    """The network or the server failed, so it is not known whether the request took effect."""


class Rejected(HostError):
    """The server said no."""


class BadToken(HostError):
    """It was revoked, or has run out."""


def checked_server(address: str) -> str:
    parts = urlsplit(address)
    local = parts.hostname in ("127.0.0.1", "::1", "localhost")
    if not parts.hostname or parts.scheme not in ("https", "http" if local else "https"):
        raise HostError("the server's address must begin with https://, to keep the token secret")
    return address.rstrip("/")


def client(patience: Patience, token: str = "") -> aiohttp.ClientSession:
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())  # python.org's build for macOS trusts nobody
    headers = {"User-Agent": f"Glowpawn/{VERSION}"}
    return aiohttp.ClientSession(
        headers=headers | ({"Authorization": "Bearer " + token} if token else {}),
        connector=aiohttp.TCPConnector(ssl=trust),
        timeout=aiohttp.ClientTimeout(sock_connect=patience.silence, sock_read=patience.silence),
    )


def _endpoint(path: str) -> str:
    """What Lichess counts requests by: a path, without the game, move or player in it."""
    if path.startswith("/api/challenge/"):
        return re.sub(r"(?<=challenge/)(?!ai$)[^/]+", "", path)
    return _GAME_IN_PATH.sub("", path)


@contextmanager
def _network() -> Iterator[None]:
    try:
        yield
    except (aiohttp.ClientError, asyncio.TimeoutError, OSError, ValueError) as error:
        # Only the kind of fault is told: the error itself may hold the request's headers.
        raise Dropped(f"the connection to Lichess failed ({type(error).__name__})") from None


class Api:
    """A request that is `patient` waits out a rate limit, and any other is refused during one.

    `troubles` says what is wrong with the connection, by its source. Change it with `report`.
    """

    def __init__(
        self, server: str, token: str, changed: Callable[[], None], patience: Patience
    ) -> None:
        self.patience = patience
        self.troubles: dict[str, str] = {}
        self.refused = False  # whether the last answer was that the token is no good
        self._server = checked_server(server)
        self._changed = changed
        self._turn = asyncio.Lock()
        self._not_before: dict[str, float] = {}
        self._http = client(patience, token)

    def report(self, source: str, trouble: str = "") -> None:
        if self.troubles.pop(source, "") or trouble:
            self.troubles |= {source: trouble} if trouble else {}
            self._changed()

    async def close(self) -> None:
        await self._http.close()

    async def call(self, method: str, path: str, form: Form = None, patient: bool = False) -> Any:
        async with await self._send(method, path, form, patient) as response:
            with _network():
                return await response.json(content_type=None)

    @asynccontextmanager
    async def stream(
        self, method: str, path: str, form: Form = None
    ) -> AsyncIterator[AsyncIterator[Any]]:
        """The objects of a stream, without the blank lines that keep it alive.

        A POST is an offer of a game, which stands for as long as its stream is open.
        """

        async def objects() -> AsyncIterator[Any]:
            with _network():
                async for line in response.content:
                    if line.strip():
                        yield json.loads(line)

        offer, patience = method == "POST", self.patience
        silence = patience.offer_silence if offer else patience.silence
        response = await self._send(method, path, form, not offer, silence)
        try:
            yield objects()
        finally:
            response.close()

    async def _send(
        self, method: str, path: str, form: Form, patient: bool, silence: float = 0
    ) -> aiohttp.ClientResponse:
        """A stream gives the seconds of `silence` that it may have."""
        endpoint, least = _endpoint(path), self.patience.rate_limit
        usual = self.patience.silence
        timeout = aiohttp.ClientTimeout(sock_connect=usual, sock_read=silence or usual)
        pause = least
        while True:
            await self._wait_for(endpoint, patient)
            # A stream may be slow to open, and must not keep a move waiting.
            async with nullcontext() if silence else self._turn:
                with _network():
                    response = await self._http.request(
                        method,
                        self._server + path,
                        data=form,
                        allow_redirects=False,
                        timeout=timeout,
                    )
            if response.status != 429:
                break
            response.close()
            self._not_before[endpoint] = asyncio.get_running_loop().time() + pause
            pause = min(2 * pause, _MOST_PAUSES * least)
        self.refused = response.status == 401
        if response.status < 300:
            return response
        async with response:
            if response.status in (401, 403):
                raise BadToken("Lichess does not accept the token: sign in again")
            if response.status >= 500:
                raise Dropped(f"Lichess has a fault ({response.status})")
            raise Rejected("Lichess refused: " + await _reason(response))

    async def _wait_for(self, endpoint: str, patient: bool) -> None:
        """It holds no lock, so that a limit on one endpoint stops no other."""
        left = self._not_before.get(endpoint, 0) - asyncio.get_running_loop().time()
        if left <= 0:
            return
        words = f"Lichess asks for a pause of {max(1, round(left))} s"
        if not patient:
            raise Rejected(words + ": try again after that")
        self.report(endpoint, words)
        try:
            await asyncio.sleep(left)
        finally:
            self.report(endpoint)


async def _reason(response: aiohttp.ClientResponse) -> str:
    try:
        with _network():
            return str((await response.json(content_type=None))["error"])[:120]
    except (Dropped, LookupError, TypeError):
        return f"error {response.status}"
