from django.utils.functional import Promise


class Refused(Exception):
    """A service will not do this and has changed nothing. The message is for the person asking."""

    status = 422

    def __init__(self, message: str | Promise, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = str(message)
        self.field = field


class Conflict(Refused):
    """The request was made against something that has moved on."""

    status = 409
