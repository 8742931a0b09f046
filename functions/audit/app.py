"""Lambda's entry point. The code is in the core layer."""

from crosscheck.fronts.handlers.audit import handler

__all__ = ["handler"]
