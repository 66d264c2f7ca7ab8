"""The one exception that users are meant to read."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause and says what to do."""
