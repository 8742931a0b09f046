"""Telling a statement of fact from an opinion or a prediction."""

import re
from collections.abc import Collection

from crosscheck.factcheck.local.reading.devices import loaded_words
from crosscheck.factcheck.local.reading.layout import Sentence
from crosscheck.factcheck.local.reading.phrases import cues
from crosscheck.factcheck.local.reading.references import points_back
from crosscheck.factcheck.local.reading.speakers import is_attributed, is_verb
from crosscheck.factcheck.trace.enums import AnchorKind
from crosscheck.text.quotations import MASK
from crosscheck.text.words import content_words

# Above this share of quoted text, a sentence is its quotation and little else.
MOSTLY_QUOTED = 0.5
# A quotation with fewer content words than this ("That is that") states nothing to look up.
FEWEST_QUOTED_WORDS = 3

_CLAUSE_JOINT = re.compile(r", | (?:and|but|while|so) ")
_ASIDE = re.compile(r", (?:who|which|where) [^,]*|\([^()]*\)")
_COPULA = re.compile(r"(?:\b(?:is|are|was|were|be|been|looks?|looked)|['’](?:s|re))(?: \w+){0,3} $")


def is_checkable(sentence: Sentence, anchored: Collection[AnchorKind]) -> bool:
    """Could a document confirm or refute it? `anchored` has the kinds of its anchors."""
    if sentence.quoted_share > MOSTLY_QUOTED:
        return _quotes_a_fact(sentence, anchored)
    told = _ASIDE.sub("", sentence.narration)
    if is_question(sentence) or _predicts(told):
        return False
    if "number" in anchored:
        return not cues("opinion").find(told) or is_attributed(told)
    return not is_opinion(sentence)


def is_opinion(sentence: Sentence) -> bool:
    """A judgement, or the writer's talk of "I" and "you"."""
    told = _ASIDE.sub("", sentence.narration)
    return _judges(told) or _is_personal(told)


def is_question(sentence: Sentence) -> bool:
    return sentence.narration.endswith(("?", "？"))


def _quotes_a_fact(sentence: Sentence, anchored: Collection[AnchorKind]) -> bool:
    pairs = zip(sentence.text, sentence.narration, strict=True)
    said = "".join(letter if mask == MASK else " " for letter, mask in pairs).strip("“”\"‘’' ")
    if _predicts(said) or cues("opinion").find(said):
        return False
    if "number" in anchored or "time" in anchored:
        return True
    vague = points_back(said) or len(content_words(said)) < FEWEST_QUOTED_WORDS
    return not (vague or _is_personal(said) or loaded_words(said) or cues("taste").find(said))


def _predicts(text: str) -> bool:
    """A forecast that only trails a statement of fact leaves the statement checkable."""
    future = next((cue for cue in cues("prediction").find(text) if cue.text.islower()), None)
    if future is None or cues("plan").find(text):
        return False
    first, *later = _CLAUSE_JOINT.split(text[: future.start])
    states = any(map(is_verb, first.split())) and not is_attributed(first)
    return not (later and states) or bool(cues("conditions").find(first))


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
