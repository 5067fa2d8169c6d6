"""Exit statuses, and the error that a user can mend."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0
    FELL_SHORT = 1
    BAD_INPUT = 2
    BROKEN = 3


class InputError(Exception):
    """Bad usage or input. The message names the file and the cause."""
