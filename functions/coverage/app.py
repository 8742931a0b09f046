"""Lambda's entry point. The code is in the core layer."""

from crosscheck.fronts.handlers.coverage import handler

__all__ = ["handler"]
