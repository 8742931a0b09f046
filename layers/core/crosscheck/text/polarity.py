"""Whether a rewording denies what its original affirms, or the reverse."""

import re
from collections import defaultdict

from crosscheck.text.vocabulary import vocabulary
from crosscheck.text.words import content_words, stem, words

# In content words. The verb alone is too few: "not buy tugs" may come back as "bought tugs".
REACH = 2

_CLAUSE = re.compile(r"[^,;:.!?()\[\]—]+")
_NOT = re.compile(r"n['’]t\b|(?<=can)not\b", re.IGNORECASE)
# These hold a negation and deny nothing.
_IDIOM = re.compile(
    r"\b(?:not (?:only|just|until)|no (?:fewer|less|more|doubt)|or not|no\.(?= \d)|nicht nur"
    r"|pas seulement|no s[oó]lo|(?:never|not|no)-)",
    re.IGNORECASE,
)


def reverses_negation(text: str, original: str, language: str = "en") -> bool:
    """Does `text` add a negation to `original`, or drop one from a word that it keeps?"""
    if not has_denial(original, language):
        listed = vocabulary(language).words
        negating = {*listed["negators"], *listed["negations"]}
        return any(word in negating for word in _said(text) if word not in _said(original))
    denied = {word for word, negated in _polarities(original, language).items() if all(negated)}
    return not has_denial(text, language) and not denied.isdisjoint(_polarities(text, language))


def _polarities(text: str, language: str) -> dict[str, set[bool]]:
    """For each stem, whether a negation governs it in each of its places."""
    negators = vocabulary(language).words["negators"]
    found: dict[str, set[bool]] = defaultdict(set)
    for said in map(_said, _CLAUSE.findall(text)):
        negations = [at for at, word in enumerate(said) if word in negators]
        content = [
            at
            for at, word in enumerate(said)
            if at not in negations and content_words(word, language)
        ]
        governed = set()
        for negation in negations:  # German may end its clause with one.
            governed.update([at for at in content if at > negation][:REACH] or content[-1:])
        for at in content:
            found[stem(said[at], language)].add(at in governed)
    return found


def has_denial(text: str, language: str) -> bool:
    """Does it hold a negation, or a word such as "refused" that may stand for one?"""
    listed = vocabulary(language).words
    denials = {stem(word, language) for word in listed["negators"] + listed["denials"]}
    return any(stem(word, language) in denials for word in _said(text))


def _said(text: str) -> list[str]:
    return words(_IDIOM.sub(" ", _NOT.sub(" not", text)).lower())
