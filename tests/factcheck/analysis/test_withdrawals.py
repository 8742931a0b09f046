"""Withdrawals, changed pages and share parameters, through the public functions."""

import hashlib

import pytest
from click.testing import CliRunner

from crosscheck import InputError, analyze, check, url_hash
from crosscheck.factcheck.analysis.filing import ANALYSES, filed_analysis
from crosscheck.factcheck.analysis.withdrawals import marked_if_withdrawn
from crosscheck.fronts.cli.withdraw import command
from crosscheck.fronts.python.check import withdraw
from tests.support.site import STORY, page

CORRECTED = STORY.replace("4,100", "1,400")


@pytest.fixture
def url(site):
    site.pages["/news/ferry"] = site.pages["/news/ferry?smid=tw"] = page()
    return f"{site.url}/news/ferry"


@pytest.fixture
def checked(tmp_path):
    (tmp_path / "library.txt").write_text("Selden has a library.")
    return lambda source: check(source, evidence=tmp_path / "library.txt")


@pytest.fixture
def filed_in_format_1(store, tmp_path):
    """Under the address as it was given, and with nothing beside it."""

    def file(url):
        (tmp_path / "story.txt").write_text(STORY)
        key = hashlib.sha256(url.encode()).hexdigest()[:16]
        old = analyze(tmp_path / "story.txt").analysis.model_copy(
            update={"url": url, "urlHash": key}
        )
        store.create(ANALYSES, key, old.model_dump_json())
        return old

    return file


def test_a_withdrawn_analysis_stays_on_file_and_gives_way_to_the_real_text(
    store, site, url, checked
):
    first = analyze(url).analysis
    assert CliRunner().invoke(command, [url, "--reason", "A wrong figure."]).exit_code == 0
    site.pages["/news/ferry"] = page(CORRECTED)
    report = checked(url)
    assert "1,400" in report.analysis.summary
    assert (report.withdrawal.urlHash, report.withdrawal.reason) == (
        first.urlHash,
        "A wrong figure.",
    )
    assert any("withdrawn" in note for note in report.notes)
    assert (analyze(url).reused, analyze(url).analysis) == (True, report.analysis)
    assert filed_analysis(store, url_hash(url)) == first
    assert "withdrawn: A wrong figure." in marked_if_withdrawn(store, first).warnings[0]


def test_a_replacement_can_be_withdrawn_in_turn(tmp_path):
    (draft := tmp_path / "a.txt").write_text(STORY)
    keys = [analyze(draft).analysis.urlHash]
    for _ in range(2):
        withdraw(keys[-1], "Wrong.")
        keys.append(analyze(draft).analysis.urlHash)
    assert len(set(keys)) == 3
    assert withdraw(draft, "A later reason.").reason == "Wrong."


@pytest.mark.parametrize(
    ("reason", "cause"),
    [(" ", "reason"), ("x" * 1001, "limit"), ("x", "No analysis")],
    ids=range(3),
)
def test_a_withdrawal_needs_a_reason_and_an_analysis(reason, cause):
    with pytest.raises(InputError, match=cause):
        withdraw("https://news.example/a", reason)


def test_a_changed_page_is_said_to_be_so_and_gets_its_own_summary(store, site, url, checked):
    first = checked(url).analysis
    site.pages["/news/ferry"] = page(STORY.replace(". ", ".</p><p>"))
    assert checked(url).page_change is None
    site.pages["/news/ferry"] = page(CORRECTED)
    report = checked(url)
    assert (report.page_change.urlHash, report.page_change.filed) == (
        first.urlHash,
        first.timestamp,
    )
    assert "1,400" in report.analysis.summary
    assert any("has changed" in note for note in report.notes)
    assert analyze(url).analysis == report.analysis
    assert "has changed" in marked_if_withdrawn(store, first).warnings[0]


def test_an_analysis_of_format_1_is_reused_while_it_fits_the_page(
    site, url, checked, filed_in_format_1
):
    old = filed_in_format_1(url)
    assert checked(url).analysis == old
    site.pages["/news/ferry"] = page(CORRECTED)
    assert checked(url).page_change.urlHash == old.urlHash


def test_a_share_parameter_or_a_pasted_headline_makes_no_second_analysis(url):
    first = analyze(f"{url}?smid=tw").analysis
    assert first.url == url
    for shared in (url, f"{url}?CMP=x&at_medium=y", f"Ferry: a record year {url}", f"{url}\nFerry"):
        assert analyze(shared).analysis == first


def test_an_analysis_of_format_1_is_found_under_its_share_parameter(url, filed_in_format_1):
    old = filed_in_format_1(f"{url}?smid=tw")
    assert analyze(f"{url}?smid=tw").analysis == old
    assert withdraw(f"{url}?smid=tw", "Wrong.").urlHash == old.urlHash
