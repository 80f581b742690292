"""Defines the errors that end work on a plugin early."""

from cardtable.support.errors import InputError


class Cancelled(Exception):
    """The player asked to stop."""


class InstallError(InputError):
    """An install failed. The message is one line, and `details` has the rest."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details
