"""The one exception that Penmark shows to its users."""


class PenmarkError(ValueError):
    """Input that Penmark cannot use. The message names the cause, in words fit for an analyst."""
