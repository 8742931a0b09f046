"""The role of a column or a JSON key, from its name."""

import tomllib
from functools import cache
from importlib.resources import files

from crosscheck.text.words import fold, words

# Anything longer is a sentence, and is not worth folding.
MAX_NAME_LENGTH = 200


def key(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return "".join(words(fold(name[:MAX_NAME_LENGTH].replace("#", "nr"))))


def role(name: str) -> str | None:
    """The first list in headers.toml that has this name."""
    plain = key(name.partition("(")[0])
    return next(
        (found for found, names in spellings("headers.toml").items() if plain in names), None
    )


def is_answer(name: str) -> bool:
    return key(name) in spellings("headers.toml")["answer"]


def id_rank(name: str) -> int:
    """Lower for a name that is more surely the id."""
    return spellings("headers.toml")["id"][key(name.partition("(")[0])]


@cache
def spellings(file: str) -> dict[str, dict[str, int]]:
    """Each list in a data file, as the keys of its names with their ranks."""
    listed = tomllib.loads(files(__package__).joinpath(file).read_text(encoding="utf-8"))
    return {
        found: {key(name): rank for rank, name in enumerate(names)}
        for found, names in listed.items()
    }
