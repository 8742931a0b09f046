"""The word lists of `cues.toml`."""

import tomllib
from functools import cache
from importlib.resources import files

from crosscheck.engines.local.reading.phrases import Phrases, listed


@cache
def audit_cues(name: str) -> Phrases:
    lists = tomllib.loads(files(__package__).joinpath("cues.toml").read_text(encoding="utf-8"))
    return Phrases(listed(lists[name]))
