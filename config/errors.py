"""Error replies: a page in the product's style, or one sentence for htmx or the API."""

import errno
import sys
from collections.abc import Callable

from django.core.exceptions import DisallowedHost, PermissionDenied
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaigns.access import NoLongerMember
from campaigns.errors import Refused


def error_reply(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/") and "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse({"detail": message}, status=status)
    if request.headers.get("HX-Request"):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request, so that it needs no database: that may be what failed.
    page = render_to_string(
        "config/error.html", {"status": status, "title": title, "message": message}
    )
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _(
            "Destino has not been told that this is its address. Whoever runs it should set "
            "DESTINO_URL to the address, as in DESTINO_URL=https://%(host)s, and start it again."
        ) % {"host": request.headers.get("Host", "")[:253]}
        return error_reply(request, 400, _("Unknown address"), message)
    return error_reply(request, 400, _("Not understood"), _("That request could not be read."))


def forbidden(request: HttpRequest, exception: PermissionDenied) -> HttpResponse:
    message = str(exception) or _("You may not do that.")
    return error_reply(request, 403, _("Not for you"), message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NoLongerMember):
        return error_reply(request, 404, _("No longer at this table"), str(exception))
    message = _("There is nothing here, or it belongs to a campaign that you are not in.")
    return error_reply(request, 404, _("Lost in the canals"), message)


def too_large(request: HttpRequest, megabytes: int) -> HttpResponse:
    message = _("That is too large to send: the limit is %(size)d MB.") % {"size": megabytes}
    return error_reply(request, 413, _("Too large"), message)


def is_disk_full(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        # SQLite reports a full quota, or no room for its `-shm` file, as an I/O error.
        or getattr(error, "sqlite_errorname", None)
        in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
        or getattr(error, "sqlstate", None) == "53100"
        or is_disk_full(error.__cause__ or error.__context__)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if is_disk_full(sys.exception()):
        message = _(
            "The server's disk is full or cannot be written to, so nothing was saved. "
            "Tell whoever runs it, and try again once there is room."
        )
        return error_reply(request, 507, _("No room left"), message)
    if isinstance(sys.exception(), OperationalError):
        message = _("The server's database is not answering. Try again in a moment.")
        return error_reply(request, 503, _("Back shortly"), message)
    message = _("The server could not finish that. Try again in a moment.")
    return error_reply(request, 500, _("A fumble of ours"), message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This page is out of date, or cookies are off. Reload it and try again.")
    return error_reply(request, 403, _("Not accepted"), message)


class RefusalMiddleware:
    """Answers a refusal that no form caught.

    Being last and synchronous, it also makes Django run the middleware above it in the view's own
    thread, rather than changing threads twice for each.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            reply = error_reply(request, error.status, _("That cannot be done"), error.message)
            for header, value in error.headers.items():
                reply[header] = value
            return reply
        return None
