from django.http import HttpRequest
from ninja.security import HttpBearer

from campaigns.models import User
from campaigns.services.tokens import use_token


class TokenAuth(HttpBearer):
    """Only a token counts. A session cookie never does, so no call needs a CSRF check."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = use_token(secret=token)
        if user:
            request.user = user
        return user
