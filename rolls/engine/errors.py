class RuleError(ValueError):
    """The rules forbid this. `reason` is a code for the caller to put into words."""

    def __init__(self, reason: str, **details: int | str) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details
