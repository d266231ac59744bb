"""One of Destino's error replies, sent from outside Django."""

import io
from collections.abc import Callable

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from campaigns.live.protocol import Scope, Send, reply


async def refuse(scope: Scope, send: Send, answer: Callable[[HttpRequest], HttpResponse]) -> None:
    request = ASGIRequest(scope | {"query_string": b""}, io.BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        response = answer(request)
    await reply(send, response.status_code, dict(response.headers), response.content)
