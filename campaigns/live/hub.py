"""The open streams of this process. An idle one holds no thread and no database connection."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import OperationalError, connection

from campaigns.live import wake
from campaigns.live.events import RenderUpdates, ping_event
from campaigns.live.postgres_listener import Notifications
from campaigns.live.presence import note_present, who_is_present
from campaigns.live.subscriber import Listener, signed_out
from campaigns.models import Campaign

logger = logging.getLogger(__name__)
T = TypeVar("T")

QUERY_THREADS = 2
SWEEP_SECONDS = 2.0
PING_SECONDS = 15.0


class Hub:
    def __init__(self, render_updates: RenderUpdates) -> None:
        self.render_updates = render_updates
        self.tables: dict[int, set[Listener]] = {}
        self.streams_of_user: Counter[int] = Counter()
        self.is_closed = False
        self._stale: set[int] = set()
        self._delivering: set[int] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._pool = ThreadPoolExecutor(QUERY_THREADS, thread_name_prefix="hub")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._notifications: Notifications | None = None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.is_closed = False
        if connection.vendor == "postgresql":
            self._notifications = Notifications(self.wake_from_any_thread, self.tables)
            self._notifications.start()
        else:
            wake.local_hubs.add(self.wake_from_any_thread)
        self._spawn(self._sweep_forever())

    def close(self) -> None:
        """End every stream: the server will not shut down while one is open."""
        self.is_closed = True
        wake.local_hubs.discard(self.wake_from_any_thread)
        if self._notifications:
            self._notifications.stopping.set()
        for task in self._tasks:
            task.cancel()
        for listener in self._listeners():
            listener.ended.set()

    async def query(self, work: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, _released, work, *args)

    def join(self, listener: Listener) -> None:
        self.tables.setdefault(listener.campaign_id, set()).add(listener)
        self.streams_of_user[listener.user_id] += 1
        if self.is_closed:
            listener.ended.set()
        _ping(listener)
        self.wake(listener.campaign_id)

    def leave(self, listener: Listener) -> None:
        self.tables[listener.campaign_id].remove(listener)
        if not self.tables[listener.campaign_id]:
            del self.tables[listener.campaign_id]
        self.streams_of_user[listener.user_id] -= 1

    def wake_from_any_thread(self, campaign_id: int) -> None:
        if self._loop and not self.is_closed and campaign_id in self.tables:
            self._loop.call_soon_threadsafe(self.wake, campaign_id)

    def wake(self, campaign_id: int) -> None:
        """Wakes that arrive during a delivery become one more delivery."""
        if campaign_id not in self.tables or self.is_closed:
            return
        self._stale.add(campaign_id)
        if campaign_id not in self._delivering:
            self._delivering.add(campaign_id)
            self._spawn(self._deliver_until_fresh(campaign_id))

    async def _deliver_until_fresh(self, campaign_id: int) -> None:
        try:
            while campaign_id in self._stale:
                self._stale.remove(campaign_id)
                await self._deliver(campaign_id)
        except Exception:
            logger.exception("Could not update campaign %s; the next sweep will", campaign_id)
        finally:
            self._delivering.remove(campaign_id)

    async def _deliver(self, campaign_id: int) -> None:
        # Everyone is at the same cursor, but for those who have just connected.
        by_cursor = defaultdict(list)
        for listener in self.tables.get(campaign_id, ()):
            by_cursor[listener.cursor].append(listener)
        for cursor, listeners in by_cursor.items():
            readers = {listener.reader for listener in listeners}
            batch = await self.query(self.render_updates, campaign_id, cursor, readers)
            for listener in listeners:
                listener.cursor = batch.revision
                if event := batch.events.get(listener.reader):
                    listener.send(event)

    async def _sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                if self.tables:
                    await self._sweep()
            except OperationalError as error:
                logger.warning("The database is not answering: %s", error)
            except Exception:
                logger.exception("Could not check the open streams")

    async def _sweep(self) -> None:
        """Catch what no wake told us: other processes' writes, ended sessions, who is present."""
        listeners = self._listeners()
        revisions, ended, present = await self.query(_survey, listeners)
        for listener in listeners:
            if listener in ended:
                listener.ended.set()
                continue
            if revisions.get(listener.campaign_id) != listener.cursor:
                self.wake(listener.campaign_id)
            is_due = time.monotonic() - listener.pinged_at > PING_SECONDS - SWEEP_SECONDS
            if is_due or listener.present != present[listener.campaign_id]:
                listener.present = present[listener.campaign_id]
                _ping(listener)

    def _listeners(self) -> list[Listener]:
        return [listener for table in self.tables.values() for listener in table]

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _ping(listener: Listener) -> None:
    listener.pinged_at = time.monotonic()
    listener.send(ping_event(listener.present))


def _survey(
    listeners: Collection[Listener],
) -> tuple[dict[int, int], set[Listener], defaultdict[int, set[int]]]:
    campaign_ids = {listener.campaign_id for listener in listeners}
    note_present({listener.reader.member_id for listener in listeners})
    revisions = dict(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "revision"))
    return revisions, signed_out(listeners), who_is_present(campaign_ids)


def _released(work: Callable[..., T], *args: Any) -> T:
    try:
        return work(*args)
    finally:
        # On SQLite each of the pool's few threads keeps its file open, which costs nothing.
        if connection.vendor != "sqlite":
            connection.close()
