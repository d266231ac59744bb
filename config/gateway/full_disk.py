"""Says that the disk is full where Django cannot: before a view has begun, or after it has ended.

A large upload is kept in a file before its view runs, and an export is written to one afterwards.
"""

import logging

from campaigns.live.protocol import App, Message, Receive, Scope, Send
from config.errors import is_disk_full, no_room
from config.gateway.refusing import refuse

logger = logging.getLogger(__name__)


class FullDisk:
    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        head: Message | None = None
        has_begun = False

        async def send_head_with_body(message: Message) -> None:
            """Once the status has gone out, it is too late to change it."""
            nonlocal head, has_begun
            if head is None:
                head = message
                return
            if not has_begun:
                has_begun = True
                await send(head)
            await send(message)

        try:
            await self.app(scope, receive, send_head_with_body)
        except Exception as error:
            if has_begun or not is_disk_full(error):
                raise
            logger.error("The disk is full: %s", error)
            await refuse(scope, send, no_room)
