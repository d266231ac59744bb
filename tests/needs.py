"""Programs from outside Python that some tests drive."""

import os
import socket

import pytest


def need(found, what):
    """Without it a test is left out, and says so. In CI that is a failure."""
    if not found:
        leave_out = pytest.fail if os.environ.get("CI") else pytest.skip
        leave_out(f"No {what}: the tests that need it were left out.")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
