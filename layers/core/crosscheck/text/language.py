"""Which language a text is in."""

from collections.abc import Sequence

from crosscheck.text.words import fold, stopwords, words

# The start of a text is enough to tell.
SAMPLE_CHARS = 2000
# English prose is about half stop words. Another language shares a few ("in", "is"), not eight.
CLEAR_SHARE = 0.25
CLEAR_KINDS = 8
# In log-probability. Short English sentences full of names lead by up to about this much.
LEAD_OVER_ENGLISH = 12
# In stop words, of which any two languages share a few.
LEAD_OVER_USUAL = 1.5


def detect_language(text: str, among: Sequence[str] = (), usual: str | None = None) -> str:
    """Return the ISO 639-1 code. Text too short to tell is taken for English.

    Stop words alone choose `among` some languages: they suit a short text, and load no model.
    """
    if among:
        kinds = set(words(fold(text)))
        return max(among, key=lambda c: len(kinds & stopwords(c)) + LEAD_OVER_USUAL * (c == usual))
    sample = text[:SAMPLE_CHARS]
    found = words(fold(sample))
    english = [word for word in found if word in stopwords("en")]
    if len(set(english)) >= CLEAR_KINDS and len(english) >= CLEAR_SHARE * len(found):
        return "en"
    import py3langid  # Its model takes most of a second to load.

    # Nigerian Pidgin is so near to English that Nigerian names alone make it win.
    scores = {code: score for code, score in py3langid.rank(sample) if code != "pcm"}
    best = max(scores, key=scores.__getitem__)
    return str(best) if scores[best] - scores["en"] > LEAD_OVER_ENGLISH else "en"
