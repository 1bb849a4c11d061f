"""The one error that is meant for users' eyes."""


class SketchError(ValueError):
    """Something the user can put right. The message is one line that names the place and the cause."""
