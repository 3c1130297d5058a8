"""The failures that a user can remedy."""


class PpidbError(Exception):
    """An expected failure. The message gives the cause and the remedy."""


class LockedError(PpidbError):
    """The database is open elsewhere."""
