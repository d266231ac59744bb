import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connections

from campaigns.errors import Refused


def race(count, action):
    """Run `action` on that many connections at once. Returns each one's result or refusal."""
    start = threading.Barrier(count)

    def run(_):
        start.wait()
        try:
            return action()
        except Refused as refusal:
            return refusal
        finally:
            connections.close_all()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
