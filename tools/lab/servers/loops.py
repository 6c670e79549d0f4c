"""Runs an async server beside code that is not async."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any, TypeVar

Value = TypeVar("Value")


@contextmanager
def entered(
    context: AbstractAsyncContextManager[Value],
) -> Iterator[tuple[Value, Callable[..., Any]]]:
    """What the context gives, and a way to call a function in the thread where it lives."""
    ready: Future[tuple[Value, asyncio.AbstractEventLoop]] = Future()
    leave = asyncio.Event()

    async def stay() -> None:
        try:
            async with context as value:
                ready.set_result((value, asyncio.get_running_loop()))
                await leave.wait()
        except Exception as error:
            if ready.done():
                raise
            ready.set_exception(error)

    def call(function: Callable[..., Any], *given: Any) -> Any:
        async def called() -> Any:
            return function(*given)

        return asyncio.run_coroutine_threadsafe(called(), loop).result()

    thread = threading.Thread(target=lambda: asyncio.run(stay()), daemon=True)
    thread.start()
    value, loop = ready.result()
    try:
        yield value, call
    finally:
        loop.call_soon_threadsafe(leave.set)
        thread.join()
