"""An item as text to compare."""

import re

from crosscheck.fusion.checklist import Item
from crosscheck.text.words import STEMMED_LANGUAGES, fold, stopwords, words

# The "B." or "4.2" before a title, which each checklist counts in its own way.
_NUMBERING = re.compile(r"^(?:[a-z]{1,3}[.)]|\d+(?:\.\d+)*[.)]?) ")


def statement(item: Item) -> str:
    """A question is often only a stem ("The auditor"), which its first option completes."""
    completions = [option.label for option in item.options[:1] if len(words(option.label)) > 1]
    return " ".join([item.question, *completions])


def heading(item: Item) -> str:
    return " / ".join(part for part in (item.section, item.sous_section) if part)


def same_heading(one: Item, other: Item) -> bool:
    def titles(item: Item) -> list[str]:
        return [_NUMBERING.sub("", plain(part)) for part in heading(item).split(" / ")]

    return titles(one) == titles(other)


def language(item: Item) -> str:
    """By its stop words, since an item is too short for a language model. English by default."""
    labels = (option.label for option in item.options)
    found = words(fold(" ".join([heading(item), item.question, *labels])))
    return max(STEMMED_LANGUAGES, key=lambda code: sum(map(stopwords(code).__contains__, found)))


def plain(text: str) -> str:
    """Texts that differ only in case, accents, spacing and closing punctuation come out equal."""
    return " ".join(fold(text).replace("’", "'").split()).rstrip(" .?:!")
