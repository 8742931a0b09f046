"""How positive or negative English wording is, by the VADER lexicon and rules."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from crosscheck.engines.local.reading.layout import Sentence


def tone(text: str) -> float:
    """Of one sentence, from -1 to 1."""
    return float(_analyser().polarity_scores(text.replace("’", "'"))["compound"])


def mean_tone(sentences: Sequence[Sentence]) -> float:
    return round(fmean([tone(sentence.text) for sentence in sentences] or [0.0]), 2)


@cache
def _analyser() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()
