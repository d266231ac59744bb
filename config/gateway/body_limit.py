"""Refuses a request that is too large. Django would read all of it before any view could."""

import re
from functools import partial

from campaigns.live.protocol import App, Message, Receive, Scope, Send, header
from config.errors import too_large
from config.gateway.refusing import refuse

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
        refusal = partial(too_large, megabytes=megabytes)
        if int(header(scope, b"content-length") or 0) > room:
            await refuse(scope, send, refusal)
            return

        async def receive_within_limit() -> Message:
            """A chunked body does not say how long it is."""
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room >= 0:
                return message
            await refuse(scope, send, refusal)
            return {"type": "http.disconnect"}

        await self.app(scope, receive_within_limit, send)
