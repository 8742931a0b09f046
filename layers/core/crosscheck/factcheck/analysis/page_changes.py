"""Whether a page still has the text that its analysis was made of."""

from crosscheck.factcheck.analysis.contract import CanonicalAnalysis, PageChange
from crosscheck.factcheck.analysis.guards import unsupported_figures
from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.article.text import fingerprint
from crosscheck.runtime.folder import Folder
from crosscheck.runtime.store import Store
from crosscheck.text.words import stems

FILED_TEXTS = "filed-texts"
# Even a summary in its own words takes more than this share of them from its article.
SUMMARY_SHARE = 0.4


def note_text(store: Store, analysis: CanonicalAnalysis, article: Article) -> None:
    """Keep the text's fingerprint beside an analysis that is about to be filed."""
    store.put(FILED_TEXTS, _name(analysis), fingerprint(article.text))


def noted_change(store: Store, analysis: CanonicalAnalysis) -> PageChange | None:
    """The record that some run found the page changed."""
    return Folder(store, FILED_TEXTS).get(f"{analysis.urlHash}-changed", PageChange)


def find_change(store: Store, analysis: CanonicalAnalysis, article: Article) -> PageChange | None:
    """Compare the page with what was filed, and record a change beside the analysis."""
    filed = store.get(FILED_TEXTS, _name(analysis))
    if filed == fingerprint(article.text) or (filed is None and _still_fits(analysis, article)):
        return None
    change = PageChange(url=analysis.url, urlHash=analysis.urlHash, filed=analysis.timestamp)
    return Folder(store, FILED_TEXTS).create(f"{analysis.urlHash}-changed", change)


def _name(analysis: CanonicalAnalysis) -> str:
    """With the time, so that a writer who loses the race to file overwrites nothing."""
    return f"{analysis.urlHash}-{analysis.timestamp}"


def _still_fits(analysis: CanonicalAnalysis, article: Article) -> bool:
    """Stores of format 1 have no fingerprint, so the summary itself is held against the page."""
    text, language = f"{article.title}\n{article.text}", article.language
    summary = set(stems(analysis.summary, language))
    shared = summary.intersection(stems(text, language))
    lacking = unsupported_figures(analysis.summary, text, language)
    return len(shared) >= SUMMARY_SHARE * len(summary) and not lacking
