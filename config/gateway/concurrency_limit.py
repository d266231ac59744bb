"""Django's ASGI handler, with a limit on how many views run at once."""

import asyncio
from typing import Any
from weakref import WeakKeyDictionary

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest

from campaigns.addresses import Request

# With the hub's two threads, this is the size of PostgreSQL's pool.
AT_ONCE = 8


class ConcurrencyLimit(ASGIHandler):
    """In a rush, requests wait in order, rather than all fighting for the database's lock.

    A turn covers only the view, so a slow upload or download keeps nobody waiting.
    """

    request_class = Request

    def __init__(self) -> None:
        super().__init__()
        self.turns: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()

    async def get_response_async(self, request: HttpRequest) -> Any:
        async with self.turns.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(AT_ONCE)):
            return await super().get_response_async(request)
