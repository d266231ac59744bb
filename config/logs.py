"""Invitation, reset and share links hold their secret in the address, which Django logs."""

import logging
import re

LONG_PART_OF_AN_ADDRESS = re.compile(r"(?:(?<=[/=])|(?<=%2F))[\w:.~%-]{16,}")


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(_masked, super().format(record).split("\n")))


def _masked(line: str) -> str:
    is_traceback_frame = line.startswith('  File "')
    return line if is_traceback_frame else LONG_PART_OF_AN_ADDRESS.sub("[hidden]", line)
