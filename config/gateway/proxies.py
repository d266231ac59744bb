"""What a request looked like before it reached the reverse proxy or the tunnel."""

from typing import Any, cast
from urllib.parse import urlsplit

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaigns.live.protocol import App, Receive, Scope, Send, header


class BehindProxy:
    """Forwarded headers count only when they come from one of `trusted`."""

    def __init__(self, app: App, *, public_url: str, trusted: list[str]) -> None:
        self.app = cast(App, ProxyHeadersMiddleware(cast(Any, app), trusted_hosts=trusted))
        self.public = urlsplit(public_url)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A proxy that does not say which scheme it served would be redirected to https for ever.
        if self.public.netloc and header(scope, b"host") == self.public.netloc:
            scope["scheme"] = self.public.scheme
        # A socket on `::` reports an IPv4 caller as ::ffff:192.0.2.1, which is not in `trusted`.
        if (client := scope.get("client")) and "." in client[0]:
            scope["client"] = (client[0].removeprefix("::ffff:"), client[1])
        await self.app(scope, receive, send)
