"""Refuses a request that is too large. Django would read all of it before any view could."""

import io
import re

from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

from campaigns.live.protocol import App, Message, Receive, Scope, Send, header, reply
from config.errors import too_large

MEGABYTE = 1024 * 1024
# A form's other fields and its boundaries come on top of the file.
ENVELOPE = MEGABYTE


class BodyLimit:
    """Sizes are in megabytes. `larger` has the addresses, as patterns, that take more."""

    def __init__(self, app: App, *, megabytes: int, larger: dict[str, int]) -> None:
        self.app = app
        self.megabytes = megabytes
        self.larger = {re.compile(pattern): size for pattern, size in larger.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sizes = (size for address, size in self.larger.items() if address.fullmatch(scope["path"]))
        megabytes = next(sizes, self.megabytes)
        room = megabytes * MEGABYTE + ENVELOPE
        if int(header(scope, b"content-length") or 0) > room:
            await _refuse(scope, send, megabytes)
            return

        async def receive_within_limit() -> Message:
            """A chunked body does not say how long it is."""
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room >= 0:
                return message
            await _refuse(scope, send, megabytes)
            return {"type": "http.disconnect"}

        await self.app(scope, receive_within_limit, send)


async def _refuse(scope: Scope, send: Send, megabytes: int) -> None:
    request = ASGIRequest(scope | {"query_string": b""}, io.BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        response = too_large(request, megabytes)
    await reply(send, response.status_code, dict(response.headers), response.content)
