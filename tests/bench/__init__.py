"""`make bench`: the real server over loopback, driven by one process. See docs/performance.md."""
