"""Keeps the account's stream of events open, within the limit that Lichess sets on opening it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .. import HostError
from .api import Api

_SUSPICIOUS = 3  # streams in a row that Lichess soon closed
_RIVAL = "Lichess keeps closing the connection: another program may be using this token"


async def listen(api: Api, opened: Callable[[], None], hear: Callable[[Any], None]) -> None:
    """It never ends. Each new stream starts by giving every game and challenge again."""
    pauses, closings = api.patience.retries(), 0
    while True:
        began, trouble = time.monotonic(), "the connection to Lichess dropped"
        try:
            async with api.stream("GET", "/api/stream/event") as events:
                api.report("events")
                opened()
                async for event in events:
                    with suppress(LookupError, TypeError):  # an event of a shape not known
                        hear(event)
            closings += 1
        except HostError as error:
            trouble, closings = str(error), 0
        if time.monotonic() - began > api.patience.steady:
            pauses, closings = api.patience.retries(), 0
        api.report("events", _RIVAL if closings >= _SUSPICIOUS else trouble)
        await asyncio.sleep(next(pauses))
