"""A made-up news site on loopback."""

import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STORY = (
    "The ferry to Marrow Island carried 4,100 passengers in May 2026. The operator added a second"
    " sailing on Sundays. Tickets are sold at the harbour office and on board."
)


def page(body=STORY, title="Ferry news", head=""):
    return (
        f"<html><head><title>{title}</title>{head}</head>"
        f"<body><article><p>{body}</p></article></body></html>"
    )


class Site:
    """`pages` maps a path to HTML, or to (status, headers, bytes)."""

    def __init__(self):
        self.pages = {}
        self.hits = Counter()
        self.url = ""


@contextmanager
def news_site(monkeypatch):
    site = Site()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.hits[self.path] += 1
            answer = site.pages.get(self.path, (404, {}, b""))
            if isinstance(answer, str):
                answer = 200, {"Content-Type": "text/html; charset=utf-8"}, answer.encode()
            status, headers, body = answer
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("CROSSCHECK_TRUSTED_HOSTS", f"127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        server.shutdown()
