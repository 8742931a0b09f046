"""A released path. The command line is in `crosscheck.fronts.cli`."""

from crosscheck.fronts.cli import main

__all__ = ["main"]
