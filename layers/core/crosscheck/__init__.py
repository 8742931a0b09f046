"""Check an article against evidence, or fuse two audit checklists, and show the work."""

from importlib import import_module
from typing import TYPE_CHECKING

from crosscheck.errors import CrosscheckError, InputError

if TYPE_CHECKING:
    from crosscheck.analysis.guards import unsupported_facts
    from crosscheck.article.urls import url_hash
    from crosscheck.coverage.anchors import find_anchors
    from crosscheck.inprocess.check import analyze, check, verify
    from crosscheck.inprocess.fuse import fuse
    from crosscheck.readers.articles import read_article
    from crosscheck.readers.checklists import read_checklist

__all__ = [
    "CrosscheckError",
    "InputError",
    "analyze",
    "check",
    "find_anchors",
    "fuse",
    "read_article",
    "read_checklist",
    "unsupported_facts",
    "url_hash",
    "verify",
]

# Imported on first use, so that a Lambda handler loads only what it calls.
_MODULES = {
    "analyze": "inprocess.check",
    "check": "inprocess.check",
    "find_anchors": "coverage.anchors",
    "fuse": "inprocess.fuse",
    "read_article": "readers.articles",
    "read_checklist": "readers.checklists",
    "unsupported_facts": "analysis.guards",
    "url_hash": "article.urls",
    "verify": "inprocess.check",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
