"""The package's exceptions."""


class RefusedError(ValueError):
    """The engine does not take this model, vocabulary or sentence. The message says why."""

    __module__ = "unrolled"


class NoBrowserError(RuntimeError):
    """No browser answered. The engine runs in the browser that has the notebook open."""

    __module__ = "unrolled"
