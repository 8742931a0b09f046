import tomllib
from pathlib import Path

import pytest

from crosscheck import InputError, analyze, read_article
from crosscheck.adapters.readers.articles import read_draft
from crosscheck.factcheck.analysis.filing import ANALYSES
from tests.support.site import STORY, page

PAGES = tomllib.loads(Path(__file__).with_name("pages.toml").read_text(encoding="utf-8"))
DATED = '<meta property="article:published_time" content="2026-03-02">'


def read(listed, head=""):
    heading, text = listed.split("|")
    source = page(text, heading, head).replace("<p>", f"<h1>{heading}</h1><p>", 1)
    return read_draft("a.html", source.encode())


@pytest.mark.parametrize("notice", PAGES["notices"], ids=lambda listed: listed[:20])
def test_a_notice_is_refused_in_any_language(notice):
    with pytest.raises(InputError, match="not an article"):
        read(notice)


@pytest.mark.parametrize("article", PAGES["articles"], ids=lambda listed: listed[:20])
def test_a_short_article_is_read_whatever_its_subject(article):
    assert read(article).text == article.replace("|", "\n")


def test_a_notice_whose_headline_names_the_paper_is_refused():
    text = (
        "<h1>The Selden Gazette is getting an upgrade</h1><p>The Selden Gazette is moving to a new"
        " system between 01:00 and 05:00 GMT on Sunday 8 March. Readers can call 01632 960 111."
    )
    with pytest.raises(InputError, match="error page"):
        read_draft("a.html", page(text, "The Selden Gazette").encode())


def test_a_long_list_of_purposes_that_addresses_no_one_is_refused_by_its_button():
    text = "".join(
        f"<p>Purpose {n} lets cookies and like identifiers be stored on a device, so that adverts"
        f" can be chosen and counted. In all, {100 + n} vendors ask for consent to this.</p>"
        for n in range(9)
    )
    source = "<html><main><h1>Before going on to the Gazette</h1>{}</main>"
    with pytest.raises(InputError, match="consent wall"):
        read_draft("a.html", source.format(f"{text}<button>Accept</button>").encode())
    assert "108 vendors" in read_draft("a.html", source.format(text).encode()).text


def test_a_wall_is_refused_although_it_keeps_the_markup_of_its_article():
    with pytest.raises(InputError, match="consent wall"):
        read("Ferry breaks its record|" + PAGES["notices"][0].split("|")[1], DATED)


@pytest.mark.parametrize("box", ["{}", "<div class='offer'>{}</div>"])
@pytest.mark.parametrize("stub", PAGES["stubs"], ids=lambda listed: listed[:20])
def test_an_opening_that_gives_way_to_an_offer_is_refused(stub, box):
    opening, _, offer = stub.rpartition("|")
    with pytest.raises(InputError, match="paywall stub"):
        read(f"{opening}</p>{box.format(f'<p>{offer}</p>')}<p>", DATED)


def test_a_short_article_comes_without_the_menu_and_the_foot():
    heading, text = PAGES["articles"][3].split("|")
    menu = "".join(f"<a href='/{name}'>{name}</a> " for name in ("Home", "News", "Sport", "Jobs"))
    source = (
        f"<html><meta charset=utf-8><header><nav>{menu}</nav></header><main><article>"
        f"<h1>{heading}</h1><p>{text}</p></article></main><footer><p>© 2026 Courier</p></footer>"
    )
    assert read_draft("a.html", source.encode()).text == f"{heading}\n{text}"


def test_a_list_of_teasers_is_no_article():
    teasers = "".join(
        f"<h2><a href='/{n}'>Ferry story number {n}</a></h2><p>Sailing {n}. {STORY}</p>"
        for n in range(6)
    )
    with pytest.raises(InputError, match="front page"):
        read_draft("a.html", f"<html><body><main>{teasers}</main></body></html>".encode())


@pytest.mark.parametrize(
    "front", ["/", "/en/", "/index.html", "/news", "/?from=404", "/fr/accueil", "/world"]
)
def test_a_redirect_to_a_front_page_files_nothing(site, store, front):
    site.pages |= {"/news/ferry-breaks-record": (302, {"Location": front}, b""), front: page()}
    with pytest.raises(InputError, match="front page"):
        analyze(f"{site.url}/news/ferry-breaks-record")
    assert store.bodies(ANALYSES) == ()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/ferry/amp", "/ferry"),
        ("/ferry", "/?p=12"),
        ("/", "/en/"),
        ("/ferry-breaks-record", "/news/ferry"),
        ("/ferry-breaks-record", "/a/4711/b"),
        ("/x7Kq", "/news/ferry"),
    ],
)
def test_a_redirect_to_the_article_is_followed(site, old, new):
    site.pages |= {old: (301, {"Location": new}, b""), new: page()}
    assert read_article(site.url + old).text == STORY
