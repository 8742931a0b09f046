"""Lambda's entry point. The code is in the core layer."""

from crosscheck.fronts.handlers.upload import handler

__all__ = ["handler"]
