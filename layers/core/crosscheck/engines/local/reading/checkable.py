"""Telling a statement of fact from an opinion or a prediction."""

import re

from crosscheck.engines.local.reading.devices import loaded_words
from crosscheck.engines.local.reading.layout import MASK, Sentence
from crosscheck.engines.local.reading.phrases import cues
from crosscheck.engines.local.reading.speakers import capitalised, is_attributed

# Above this share of quoted text, a sentence is its quotation and little else.
MOSTLY_QUOTED = 0.5

_ASIDE = re.compile(r", (?:who|which|where) [^,]*|\([^()]*\)")
_COPULA = re.compile(r"(?:\b(?:is|are|was|were|be|been|looks?|looked)|['’](?:s|re))(?: \w+){0,3} $")


def is_checkable(sentence: Sentence, has_figure: bool) -> bool:
    """Could a document confirm or refute it? `has_figure`: it holds a number anchor."""
    if sentence.quoted_share > MOSTLY_QUOTED:
        return _quotes_a_fact(sentence, has_figure)
    told = _ASIDE.sub("", sentence.narration)
    if is_question(sentence) or _predicts(told):
        return False
    if has_figure:
        return not cues("opinion").find(told) or is_attributed(told)
    if is_attributed(told):
        return not (cues("opinion").find(told) or _is_personal(told))
    return not (_judges(told) or _is_personal(told))


def is_question(sentence: Sentence) -> bool:
    return sentence.narration.endswith(("?", "？"))


def _quotes_a_fact(sentence: Sentence, has_figure: bool) -> bool:
    pairs = zip(sentence.text, sentence.narration, strict=True)
    said = "".join(letter if mask == MASK else " " for letter, mask in pairs)
    if _predicts(said) or cues("opinion").find(said):
        return False
    if has_figure:
        return True
    named = any(said[: run.start].strip()[-1:].isalnum() for run in capitalised(said))
    return named and not (_is_personal(said) or loaded_words(said) or cues("taste").find(said))


def _predicts(text: str) -> bool:
    future = [cue for cue in cues("prediction").find(text) if cue.text.islower()]
    return bool(future) and not cues("plan").find(text)


def _is_personal(text: str) -> bool:
    """Not "US", nor the numeral in "World War I"."""
    text = re.sub(r"\bUS\b|(?<=[a-z] )[A-Z]\w+ I\b", "", text)
    return bool(cues("personal").find(text))


def _judges(text: str) -> bool:
    """A loaded adjective beside a fact leaves a fact; as the predicate, it is the whole point."""
    verdicts = [word.span for word in loaded_words(text) if word.device.judges]
    verdicts += [span for span in cues("taste").find(text) if span.text.islower()]
    predicated = any(_COPULA.search(text[: span.start][-60:]) for span in verdicts)
    return predicated or len(verdicts) > 1 or bool(cues("opinion").find(text))
