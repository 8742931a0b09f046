"""Lambda's entry point. The code is in the core layer."""

from crosscheck.fronts.handlers.search import handler

__all__ = ["handler"]
