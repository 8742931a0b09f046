import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck import InputError, url_hash
from crosscheck.factcheck.article.urls import link_in, normalise_url, web_url


@pytest.mark.parametrize(
    ("given_url", "normal"),
    [
        ("News.Example/Ferry/?z=1&a=2#map", "https://news.example/Ferry?a=2&z=1"),
        ("news.example:8080/a", "https://news.example:8080/a"),
        ("http://news.example:80/a/../b//", "http://news.example/b"),
        ("https://news.example/a?utm_source=x&id=7&FBCLID=1", "https://news.example/a?id=7"),
        ("https://news.example/a?gclid=1", "https://news.example/a"),
        ("urn:sha256:00ff", "urn:sha256:00ff"),
    ],
)
def test_spellings_of_one_address_share_a_hash(given_url, normal):
    assert normalise_url(given_url) == normal
    assert url_hash(given_url) == hashlib.sha256(normal.encode()).hexdigest()[:16]


def test_the_address_to_fetch_keeps_its_path_and_drops_its_tracking():
    assert web_url("https://news.example/a/?utm_medium=x#top") == "https://news.example/a/"


@pytest.mark.parametrize(
    "url", ["file:///notes.txt", "ftp://news.example/a", "javascript:x", "https://u:p@news.example"]
)
def test_only_plain_web_addresses_are_fetched(url):
    with pytest.raises(InputError):
        web_url(url)


@given(st.text(), st.sampled_from(["", "https://news.example/", "https://news.example/?"]))
def test_any_text_is_refused_or_has_a_stable_normal_form(text, start):
    try:
        normal = normalise_url(web_url(start + text))
    except InputError:
        return
    assert normalise_url(normal) == normal


@pytest.mark.parametrize("name", ["smid", "ocid", "CMP", "at_campaign", "gad_source", "xtor"])
def test_a_share_parameter_is_no_part_of_the_key(name):
    assert normalise_url(f"https://news.example/a?{name}=1&id=7") == "https://news.example/a?id=7"


@pytest.mark.parametrize(
    ("pasted", "is_link"),
    [
        ("Ferry sets a record {}", True),
        ("U.S. ferry sets a record - The Courier\n<{}>", True),
        ("Ferry sets a record {} via @courier", True),
        ("The ferry sank. {}", False),
        ("The report at {} says that it sank", False),
        ("{0} and {0}", False),
    ],
)
def test_a_headline_pasted_with_its_link_is_the_link(pasted, is_link):
    url = "https://news.example/a?id=7"
    assert link_in(pasted.format(url)) == (url if is_link else None)
