"""How work on a plugin ends early."""

from cardtable.support.errors import InputError


class Cancelled(Exception):
    """The player asked to stop."""


class InstallError(InputError):
    """Its message is one line; `details` has the rest."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details
