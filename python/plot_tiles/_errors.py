"""The package's exception."""


class Error(Exception):
    """A board or an option can't be used, or a file can't be written."""
