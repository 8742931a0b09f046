"""What a summary says that its article does not."""

from crosscheck.text.dates import years
from crosscheck.text.names import names
from crosscheck.text.words import fold, words


def unsupported_facts(summary: str, article: str) -> list[str]:
    """The names, dates and numbers of the summary that the article lacks."""
    known = set(words(fold(article)))
    facts = [name.text for name in names(summary)] + [w for w in words(summary) if w.isdigit()]
    return [fact for fact in facts if not known.issuperset(words(fold(fact)))]


def unmatched_years(summary: str, article: str) -> list[str]:
    """The years of the summary that the article never names."""
    return [
        str(year) for year in sorted(years(summary) - years(article)) if str(year) not in article
    ]
