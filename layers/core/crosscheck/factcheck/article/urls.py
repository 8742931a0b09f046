"""The address that an article is filed under."""

import hashlib
import re

from ada_url import URL, URLSearchParams

from crosscheck.errors import InputError, LimitError

# Browsers and CDNs stop near this length.
MAX_URL_CHARS = 8000
TEXT_PREFIX = "urn:sha256:"

_TRACKING = re.compile(
    r"utm_.*|(fb|g|d|ms|tw|tt|y)clid|[gw]braid|mc_[ce]id|igshid|_ga|_gl|_hs(enc|mi)|mkt_tok",
    re.IGNORECASE,
)
# In `example.com:8443/a` the digits are a port, so there is no scheme.
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)


def url_hash(url: str) -> str:
    """The first 16 hex digits of the SHA-256 of the normalised URL."""
    return hashlib.sha256(normalise_url(url).encode()).hexdigest()[:16]


def normalise_url(url: str) -> str:
    """No fragment, tracking parameter or trailing slash, and the other parameters sorted."""
    parsed = _parse(url)
    parsed.search = _query(sorted(_parameters(parsed)))
    if parsed.pathname.startswith("/"):
        parsed.pathname = parsed.pathname.rstrip("/") or "/"
    return parsed.href


def web_url(url: str) -> str:
    """The address to fetch. It keeps the path as given, which some sites insist on."""
    parsed = _parse(url)
    if parsed.protocol not in ("http:", "https:"):
        raise InputError(f"Only http and https addresses are fetched, not {parsed.protocol!r}.")
    if parsed.username or parsed.password:
        raise InputError("An address with a user name or password is not fetched or filed.")
    kept = _parameters(parsed)
    if len(kept) < len(URLSearchParams(parsed.search)):
        parsed.search = _query(kept)
    return parsed.href


def text_url(text: str) -> str:
    """Text that we did not fetch is filed under its own hash, so no one can forge a site's page."""
    return TEXT_PREFIX + hashlib.sha256(text.encode()).hexdigest()


def _parse(url: str) -> URL:
    if len(url := url.strip()) > MAX_URL_CHARS:
        raise LimitError(f"The address is longer than the limit of {MAX_URL_CHARS:,} characters.")
    try:
        parsed = URL(url if _SCHEME.match(url) else f"https://{url}")
    except ValueError:
        raise InputError(f"{url[:200]!r} is not a web address.") from None
    parsed.hash = ""
    return parsed


def _parameters(url: URL) -> list[tuple[str, str]]:
    pairs = URLSearchParams(url.search).items()
    return [(name, value) for name, value in pairs if not _TRACKING.fullmatch(name)]


def _query(parameters: list[tuple[str, str]]) -> str:
    query = URLSearchParams("")
    for name, value in parameters:
        query.append(name, value)
    return str(query)
