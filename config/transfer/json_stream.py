"""Read a large JSON object of lists one item at a time, so that it never sits whole in memory."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

CHUNK = 256 * 1024
LARGEST_ITEM = 1024 * 1024
SPACE = re.compile(r"\s*")


class JsonStream:
    """Its methods raise ValueError for a text that is not such an object."""

    def __init__(self, source: TextIO) -> None:
        self.source = source
        self.buffer = ""
        self.position = 0
        self.decoder = json.JSONDecoder(parse_constant=_no_constant)

    def items(self) -> Iterator[tuple[str, Any]]:
        """Each key with its value, and again with each item if its value is a list."""
        for _ in self._sequence("{", "}"):
            key = self._value()
            if not isinstance(key, str) or not self._take(":"):
                raise ValueError("Expected a key")
            if self._peek() == "[":
                for _ in self._sequence("[", "]"):
                    yield key, self._value()
            else:
                yield key, self._value()
        if self._peek():
            raise ValueError("Text after the end")

    def _sequence(self, opening: str, closing: str) -> Iterator[None]:
        if not self._take(opening):
            raise ValueError(f"Expected {opening}")
        if self._take(closing):
            return
        yield
        while self._take(","):
            yield
        if not self._take(closing):
            raise ValueError(f"Expected {closing}")

    def _value(self) -> Any:
        self._peek()
        while len(self.buffer) - self.position < LARGEST_ITEM and self._read_more():
            pass
        try:
            value, self.position = self.decoder.raw_decode(self.buffer, self.position)
        except RecursionError as error:
            raise ValueError("Nested too deeply") from error
        return value

    def _take(self, symbol: str) -> bool:
        is_next = self._peek() == symbol
        self.position += is_next
        return is_next

    def _peek(self) -> str:
        while True:
            if space := SPACE.match(self.buffer, self.position):
                self.position = space.end()
            if self.position < len(self.buffer) or not self._read_more():
                return self.buffer[self.position : self.position + 1]

    def _read_more(self) -> bool:
        if chunk := self.source.read(CHUNK):
            self.buffer, self.position = self.buffer[self.position :] + chunk, 0
        return bool(chunk)


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")
