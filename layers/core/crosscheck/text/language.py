"""Which language a text is in."""

from crosscheck.text.words import STEMMED_LANGUAGES, fold, stopwords, words

# The start of a text is enough to tell.
SAMPLE_CHARS = 2000
# English prose is about half stop words. With a quarter, no model needs to be loaded.
CLEAR_SHARE = 0.25
# The model is unreliable on fewer words than this, and on names, which fill short claims.
FEWEST_WORDS = 5


def detect_language(text: str) -> str:
    """ISO 639-1. Text too short to tell is taken for English."""
    sample = text[:SAMPLE_CHARS]
    found = [fold(word) for word in words(sample)]
    counts = {code: len(stopwords(code).intersection(found)) for code in STEMMED_LANGUAGES}
    english = counts.pop("en")
    share = sum(word in stopwords("en") for word in found) / max(len(found), 1)
    if english > 2 * max(counts.values()) and (share >= CLEAR_SHARE or sample.isascii()):
        return "en"
    if len(found) < FEWEST_WORDS and sample.isascii():
        return "en"
    import py3langid  # Its model takes most of a second to load.

    return str(py3langid.classify(sample)[0])
