"""`/c/ID/events` as a small ASGI app. As a Django view, each open stream would hold a thread."""

import asyncio
import io
import re

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.db import OperationalError
from django.http import Http404

from campaigns.live.events import HEADERS, RELOAD
from campaigns.live.hub import Hub
from campaigns.live.protocol import App, Receive, Scope, Send, reply, start, write
from campaigns.live.subscriber import Listener, admit

PATH = re.compile(r"/c/([0-9]{1,18})/events")
MAX_STREAMS_PER_USER = 20
GOODBYE_SECONDS = 0.5


class StreamApp:
    """Serves streams that may open, and leaves everything else, refusals too, to Django."""

    def __init__(self, hub: Hub, django: App) -> None:
        self.hub = hub
        self.django = django

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (listener := await self._admit(scope)) is None:
            await self.django(scope, receive, send)
        elif (
            settings.RATE_LIMITS
            and self.hub.streams_of_user[listener.user_id] >= MAX_STREAMS_PER_USER
        ):
            headers = {"Retry-After": "30", "Content-Type": "text/plain"}
            await reply(send, 429, headers, b"Too many open tables. Close some tabs.")
        else:
            await self._stream(listener, receive, send)

    async def _admit(self, scope: Scope) -> Listener | None:
        match = PATH.fullmatch(scope["path"])
        if not match or scope.get("method") != "GET":
            return None
        try:
            request = ASGIRequest(scope, io.BytesIO())
            if request.GET.get("once") == "1":
                return None
            return await self.hub.query(admit, request, int(match[1]))
        except (Http404, OperationalError, SuspiciousOperation, UnicodeDecodeError):
            return None

    async def _stream(self, listener: Listener, receive: Receive, send: Send) -> None:
        self.hub.join(listener)
        pump = asyncio.create_task(_pump(listener, send))
        watch = asyncio.create_task(_watch(listener, receive))
        try:
            await listener.ended.wait()
        finally:
            self.hub.leave(listener)
            watch.cancel()
            listener.has_mail.set()
            # A client that does not read is not waited for.
            await asyncio.wait([pump], timeout=GOODBYE_SECONDS)
            pump.cancel()


async def _pump(listener: Listener, send: Send) -> None:
    try:
        await start(send, 200, HEADERS)
        while not listener.ended.is_set():
            await listener.has_mail.wait()
            listener.has_mail.clear()
            events, listener.outbox = listener.outbox, []
            await write(send, b"".join(events), more=True)
            if RELOAD in events:
                break
        await write(send, b"", more=False)
    finally:
        listener.ended.set()


async def _watch(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.ended.set()
