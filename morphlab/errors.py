"""The one exception that users are meant to see."""


class UserError(Exception):
    """A mistake in the user's input or settings. The message names the cause and the next step."""
