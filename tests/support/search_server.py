"""A stand-in for Tavily and Wikipedia, which searches the pages that it is given.

    with SearchServer([Page("Title", "Text.", "https://apnews.com/a")]) as web:
        environment = web.environment("tavily")  # or "wikipedia", or "tavily,wikipedia"
        web.fail("plan_limit", times=None)

The tasks are tavily and wikipedia. A fault is a key of `FAULTS`, or a `Response`.
"""

from dataclasses import dataclass
from urllib.parse import urlsplit

from crosscheck.text.words import stems
from tests.support.stand_in import Response, StandIn

KEY = "tvly-made-up-0123456789abcdef"


def _detail(status, message, headers=None):
    return Response(status, {"detail": {"error": message}}, headers or {})


FAULTS = {
    "bad_request": _detail(400, f"Query is invalid for the key {KEY}."),
    "auth": _detail(401, f"Unauthorized: {KEY} is not a valid API key."),
    "rate_limit": _detail(429, "Too many requests.", {"Retry-After": "0"}),
    "plan_limit": _detail(432, "This request exceeds your plan's set usage limit."),
    "paygo_limit": _detail(433, "This request exceeds the pay-as-you-go limit."),
    "keyless_limit": Response(
        429, {"error": {"code": "limit", "message": "Trial used up.", "retry_after_seconds": 0}}
    ),
    "unavailable": Response(503, b"<html>Down</html>", {"Content-Type": "text/html"}),
    "not_json": Response(200, b"<html>Sign in to this network</html>"),
    "disconnect": Response(0),
    # Wikipedia reports these inside an HTTP 200.
    "busy": Response(200, {"error": {"code": "cirrussearch-too-busy-error", "info": "Too busy."}}),
    "api_error": Response(200, {"error": {"code": "badvalue", "info": "Unrecognized value."}}),
    "forbidden": Response(403, b"Please set a user-agent and respect our robot policy."),
}


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    """For Wikipedia, what comes before the first `== Heading ==` is the introduction."""
    url: str = "https://apnews.com/made-up"


class SearchServer(StandIn):
    def __init__(self, pages=(), latency=0.0):
        super().__init__(latency)
        self.pages = list(pages)

    def environment(self, search="tavily"):
        """The variables that point Crosscheck here, with short waits between retries."""
        return {
            "CROSSCHECK_SEARCH": search,
            "CROSSCHECK_RETRY_SECONDS": "0.01",
            "CROSSCHECK_TAVILY_URL": self.url,
            "CROSSCHECK_WIKIPEDIA_URL": self.url + "/{language}",
            "TAVILY_API_KEY": KEY,
        }

    def task_of(self, call):
        return "wikipedia" if call.path.endswith("/w/api.php") else "tavily"

    def respond(self, call, fault):
        if fault:
            return FAULTS[fault]
        return self._tavily(call) if call.task == "tavily" else self._wikipedia(call.query)

    def _tavily(self, call):
        asked, domains = call.body, call.body.get("include_domains", [])
        if call.headers.get("authorization") != f"Bearer {KEY}":
            return FAULTS["auth"]
        if not (
            0 < len(asked["query"]) < 400 and asked["max_results"] <= 20 and len(domains) <= 300
        ):
            return FAULTS["bad_request"]
        results = [
            {"title": page.title, "url": page.url, "content": page.text, "score": score}
            for score, page in self._ranked(asked["query"])
            if score and (not domains or urlsplit(page.url).hostname.endswith(tuple(domains)))
        ]
        body = {"query": asked["query"], "results": results[: asked["max_results"]]}
        if asked.get("include_usage"):
            body["usage"] = {"credits": 2 if asked["search_depth"] == "advanced" else 1}
        return Response(body=body)

    def _wikipedia(self, query):
        if "pageids" in query:
            found = [self.pages[int(number) - 1] for number in query["pageids"].split("|")]
        else:  # Every term must match.
            found = [page for score, page in self._ranked(query["gsrsearch"]) if score == 1]
            found = found[: int(query["gsrlimit"])]
        if not found:
            return Response(body={"batchcomplete": True})
        pages = [
            {"pageid": self.pages.index(page) + 1, "ns": 0, "title": page.title, "index": rank}
            for rank, page in enumerate(found, 1)
        ]
        # There are 20 introductions at most, and only one whole text.
        for entry, page in zip(pages[: 20 if "exintro" in query else 1], found, strict=False):
            entry["extract"] = page.text.split("\n==")[0] if "exintro" in query else page.text
        return Response(body={"batchcomplete": True, "query": {"pages": pages[::-1]}})

    def _ranked(self, query):
        wanted = set(stems(query))
        scored = [
            (len(wanted & set(stems(f"{page.title} {page.text}"))) / max(len(wanted), 1), page)
            for page in self.pages
        ]
        return sorted(scored, key=lambda pair: -pair[0])
