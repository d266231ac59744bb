"""A light HTTP client, so that the one process that makes the load is not what gets measured."""

import asyncio
import itertools
import re
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import httptools

from tests.config.installation import CSRF

LABEL = re.compile(rb'class="card__label">(bench-\d+)<')
labels = (f"bench-{number}" for number in itertools.count())


class Connection(asyncio.Protocol):
    """One request at a time. httptools calls the `on_` methods."""

    def connection_made(self, transport):
        self.transport = transport
        self.parser = httptools.HttpResponseParser(self)
        self.hear = None
        self.reply = None

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, body):
        self.hear(body)

    def on_message_complete(self):
        self.reply.set_result(self.parser.get_status_code())

    def connection_lost(self, error):
        if self.reply and not self.reply.done():
            self.reply.set_result(None)

    def send(self, request, hear):
        self.hear = hear
        self.reply = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self.reply


class Browser:
    """One member, with a connection kept open between requests as a browser does."""

    def __init__(self, server, seat):
        self.port = int(server.port)
        self.seat = seat
        self.idle = []
        self.arrivals = defaultdict(list)
        self.news = asyncio.Event()

    async def fetch(self, path, body=None, content_type="application/x-www-form-urlencoded"):
        """Seconds until the whole reply is in. A path with no slash first is in the campaign."""
        self.idle = [each for each in self.idle if not each.transport.is_closing()]
        connection = self.idle.pop() if self.idle else await self._connect()
        request, started = self._request(path, body, content_type), time.perf_counter()
        try:
            status = await connection.send(request, lambda chunk: None)
        except asyncio.CancelledError:
            connection.transport.abort()
            raise
        assert status in (200, 204), f"{path} answered {status}"
        self.idle.append(connection)
        return time.perf_counter() - started

    async def roll(self, label, path="roll/narrative"):
        return await self.fetch(path, urlencode(self.seat["roll"] | {"label": label}).encode())

    async def listen(self):
        """Notes when each labelled card arrives. Returns the stream's connection."""
        connection, pending = await self._connect(), b""

        def hear(chunk):
            nonlocal pending
            events, _, pending = (pending + chunk).rpartition(b"\n\n")
            for label in LABEL.findall(events):
                self.arrivals[label.decode()].append(time.perf_counter())
            self.news.set()

        self.news.clear()
        connection.send(self._request("events", None, ""), hear)
        await self.news.wait()
        return connection

    async def arrival_of(self, label):
        while label not in self.arrivals:
            self.news.clear()
            await self.news.wait()
        return self.arrivals[label][0]

    async def _connect(self):
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(Connection, "127.0.0.1", self.port))[1]

    def _request(self, path, body, content_type):
        address = path if path.startswith("/") else f"/c/{self.seat['campaign']}/{path}"
        lines = [
            f"{'GET' if body is None else 'POST'} {address} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            f"Cookie: sessionid={self.seat['session']}; csrftoken={CSRF}",
            "Accept-Encoding: gzip",
        ]
        if body is not None:
            lines += [
                f"X-CSRFToken: {CSRF}",
                "HX-Request: true",
                f"Idempotency-Key: {next(labels)}",
                f"Content-Type: {content_type}",
                f"Content-Length: {len(body)}",
            ]
        return "\r\n".join([*lines, "", ""]).encode() + (body or b"")


@asynccontextmanager
async def seated(server, seats):
    """Browsers with the table open."""
    browsers = [Browser(server, seat) for seat in seats]
    streams = [await browser.listen() for browser in browsers]
    try:
        yield browsers
    finally:
        for connection in itertools.chain(streams, *(browser.idle for browser in browsers)):
            connection.transport.close()
        await asyncio.sleep(0)


async def roll_and_wait(roller, table):
    """Seconds from sending a roll until the last member has its card."""
    label, started = next(labels), time.perf_counter()
    await roller.roll(label)
    return max([await browser.arrival_of(label) for browser in table]) - started
