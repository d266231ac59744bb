"""A form that was turned away for a passing reason, kept on the error page to be sent again."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token


@dataclass(frozen=True, slots=True)
class UnsentForm:
    address: str
    csrf_token: str
    fields: list[tuple[str, str]]
    files: list[tuple[str, str]]
    """Each field's name and its file's. A page cannot hold a file, so it is chosen again."""


def is_browsers_form(request: HttpRequest) -> bool:
    """Whether a browser sent this from one of Destino's own pages, and will show the reply."""
    if request.method != "POST" or "text/html" not in request.headers.get("Accept", ""):
        return False
    # Offering to send another site's form again would get round the check against forgery.
    ours = [f"{request.scheme}://{request.headers.get('Host')}", *settings.CSRF_TRUSTED_ORIGINS]
    return request.headers.get("Origin") in ours


def unsent_form(request: HttpRequest) -> UnsentForm | None:
    """A form with a password is not kept, since a password is never written into a page."""
    if not is_browsers_form(request) or any("password" in name for name in request.POST):
        return None
    return UnsentForm(
        address=request.get_full_path(),
        csrf_token=get_token(request),
        fields=[
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name != "csrfmiddlewaretoken"
        ],
        files=[
            (name, file.name or "")
            for name in request.FILES
            for file in request.FILES.getlist(name)
        ],
    )
