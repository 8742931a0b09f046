"""The guards are tested with a fake resolver and transport: nothing here opens a socket."""

import gzip

import httpx
import pytest

from crosscheck.adapters.readers import fetch
from crosscheck.adapters.readers.fetch import Fetcher
from crosscheck.errors import FetchError, InputError, LimitError

PUBLIC = "93.184.216.34"


def fetcher(answer, **hosts):
    """Names under .example resolve as `hosts` says, or else to a public address."""
    requests = []

    def resolve(host, _port):
        return hosts.get(host.removesuffix(".example"), [PUBLIC]) if "example" in host else [host]

    def respond(request):
        requests.append(request)
        return answer(request)

    return Fetcher(resolve, httpx.MockTransport(respond)), requests


def ok(_request):
    return httpx.Response(200, text="news")


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "192.168.0.9", "169.254.0.7", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.9", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"),
    ],
)
def test_a_name_with_any_address_that_is_not_public_is_refused(address):
    client, requests = fetcher(ok, inner=[PUBLIC, address])
    with pytest.raises(InputError, match="not a public address"):
        client.download("https://inner.example/")
    assert not requests


@pytest.mark.parametrize(
    "location", ["http://inner.example/", "http://0x0a000001/", "file:///notes.txt"]
)
def test_a_redirect_is_checked_like_the_first_address(location):
    redirect = httpx.Response(302, headers={"Location": location})
    client, requests = fetcher(lambda _: redirect, inner=["10.0.0.1"])
    with pytest.raises(InputError, match=r"not a public|Only http"):
        client.download("https://news.example/")
    assert len(requests) == 1


def test_it_connects_to_the_address_that_it_checked_under_the_sites_name():
    client, requests = fetcher(ok)
    assert client.download("https://news.example:8443/a").body == b"news"
    (request,) = requests
    assert request.url == f"https://{PUBLIC}:8443/a"
    assert request.headers["host"] == "news.example:8443"
    assert request.extensions["sni_hostname"] == "news.example"


def test_a_trusted_host_is_trusted_on_its_own_port_only(monkeypatch):
    monkeypatch.setenv("CROSSCHECK_TRUSTED_HOSTS", "inner.example:8080")
    client, _ = fetcher(ok, inner=["10.0.0.1"])
    assert client.download("http://inner.example:8080/").body == b"news"
    with pytest.raises(InputError):
        client.download("http://inner.example/")


def test_a_redirect_loop_is_refused():
    client, requests = fetcher(lambda _: httpx.Response(302, headers={"Location": "/again"}))
    with pytest.raises(LimitError, match="redirects"):
        client.download("https://news.example/")
    assert len(requests) == fetch.MAX_REDIRECTS + 1


@pytest.mark.parametrize(("layers", "cause"), [(1, "larger than the limit"), (2, "packed")])
def test_a_body_that_unpacks_past_the_limit_is_refused(layers, cause):
    body = bytes(fetch.MAX_BODY_BYTES + 1)
    for _ in range(layers):
        body = gzip.compress(body)
    headers = {"Content-Encoding": ", ".join(["gzip"] * layers)}
    client, _ = fetcher(lambda _: httpx.Response(200, headers=headers, content=iter([body])))
    with pytest.raises(InputError, match=cause):
        client.download("https://news.example/")


def test_a_site_that_never_finishes_is_given_up(monkeypatch):
    monkeypatch.setattr(fetch, "TOTAL_SECONDS", 0.01)
    client, _ = fetcher(lambda _: httpx.Response(200, content=iter(lambda: b".", None)))
    with pytest.raises(FetchError, match="took more than"):
        client.download("https://news.example/")


@pytest.mark.parametrize(
    ("status", "error"),
    [(404, InputError), (403, InputError), (429, FetchError), (503, FetchError)],
)
def test_an_error_status_is_bad_input_unless_it_may_pass(status, error):
    client, _ = fetcher(lambda _: httpx.Response(status, text="A long and friendly page."))
    with pytest.raises(error, match=str(status)):
        client.download("https://news.example/")


def test_a_name_that_the_resolver_cannot_encode_is_bad_input():
    client = Fetcher(lambda host, _port: host.encode("idna"), httpx.MockTransport(ok))
    with pytest.raises(InputError, match="cannot be fetched"):
        client.download("http://news..example/")
