"""Static files, compressed on first use and then served from memory. There is no build step.

`STATIC_URL` holds a fingerprint of all the files, so a browser may keep them for good.
"""

import asyncio
import gzip
import re
from dataclasses import dataclass
from mimetypes import MimeTypes
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

from campaigns.live.protocol import App, Receive, Scope, Send, header, reply

# A page from before an upgrade still asks for its files under the old fingerprint.
ADDRESS = re.compile(r"/static/(?:[0-9a-f]{12}/)?(.+)")
FOR_GOOD = "public, max-age=31536000, immutable"


@dataclass(frozen=True, slots=True)
class Asset:
    content_type: str
    plain: bytes
    gzipped: bytes


class StaticFiles:
    def __init__(self, app: App) -> None:
        self.app = app
        self.paths: dict[str, Path] = {}
        self.assets: dict[str, Asset] = {}
        for finder in finders.get_finders():
            for name, storage in finder.list([]):
                self.paths.setdefault(Path(name).as_posix(), Path(storage.path(name)))
        # Python's own table, since the Windows registry often has scripts down as plain text.
        self.types = MimeTypes().types_map[True] | {
            ".js": "text/javascript",
            ".woff2": "font/woff2",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        match = ADDRESS.fullmatch(scope["path"])
        if not match or match[1] not in self.paths or scope["method"] not in ("GET", "HEAD"):
            await self.app(scope, receive, send)
            return
        name = match[1]
        if name not in self.assets:
            self.assets[name] = await asyncio.to_thread(self._load, self.paths[name])
        asset = self.assets[name]
        is_current = scope["path"].startswith(settings.STATIC_URL)
        headers = {
            "Content-Type": asset.content_type,
            "Cache-Control": FOR_GOOD if is_current else "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        if "gzip" in header(scope, b"accept-encoding") and len(asset.gzipped) < len(asset.plain):
            await reply(send, 200, headers | {"Content-Encoding": "gzip"}, asset.gzipped)
        else:
            await reply(send, 200, headers, asset.plain)

    def _load(self, path: Path) -> Asset:
        content_type = self.types.get(path.suffix, "application/octet-stream")
        if content_type.startswith("text/"):
            content_type += "; charset=utf-8"
        content = path.read_bytes()
        return Asset(content_type, content, gzip.compress(content))
