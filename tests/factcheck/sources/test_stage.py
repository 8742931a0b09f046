"""A desk's files and links, from end to end, on the local engine."""

import pytest
from click.testing import CliRunner

from crosscheck import InputError, check
from crosscheck.factcheck.aggregate.report import Report
from crosscheck.factcheck.article.opening import MAX_SENT_BYTES, MAX_SENT_FILES, open_article_run
from crosscheck.factcheck.article.text import article_from_text
from crosscheck.fronts.cli import main
from tests.support import pdfs
from tests.support.desk_files import book, mail, word
from tests.support.site import STORY, page

DRAFT = word(
    "The Selden flood barrier cost $84 million.",
    "The Selden ferry carried 900 passengers in March.",
    "The Selden Harbour Authority employs 61 people.",
)
SOURCES = {
    "barrier.pdf": pdfs.pdf("", pdfs.lines(50, 90, "The Selden flood barrier cost $48 million.")),
    "ferry.xlsx": book([["Month", "Selden ferry passengers"], ["February", 900], ["March", 240]]),
    "mail/staff.eml": mail("The Selden Harbour Authority employs 16 people."),
    "scan.pdf": pdfs.pdf(pdfs.picture()),
    "broken.xlsx": b"PK\x03\x04",
    "quay.png": b"\x89PNG",
    "draft.docx": DRAFT,
}


def test_a_word_draft_is_held_against_a_pdf_a_workbook_and_an_email(tmp_path):
    (tmp_path / "desk/mail").mkdir(parents=True)
    for name, data in SOURCES.items():
        (tmp_path / "desk" / name).write_bytes(data)
    report = check(tmp_path / "desk/draft.docx", evidence=[tmp_path / "desk"])
    skipped = {file.path for file in report.evidence_files if file.status == "skipped"}
    assert {file.path for file in report.evidence_files} == set(SOURCES)
    assert skipped == {"scan.pdf", "broken.xlsx", "quay.png", "draft.docx"}
    assert "supported" not in {claim.verdict for claim in report.claims}
    figures = zip(report.claims, ("48", "240", "16"), strict=True)
    refuting = [next(e for e in claim.evidence if true in e.quote) for claim, true in figures]
    assert [(found.path, found.place) for found in refuting] == [
        ("barrier.pdf", "page 2"),
        ("ferry.xlsx", "sheet Sheet, cells A3:B3"),
        ("mail/staff.eml", ""),
    ]
    assert refuting[0].url == (tmp_path / "desk/barrier.pdf").as_uri()
    assert str(tmp_path) not in report.portable().model_dump_json()

    # A report of format 1 has none of the new fields, and its ids are URLs.
    old = report.model_dump(mode="json", exclude={"evidence_files", "links", "withdrawal"})
    for found in (found for claim in old["claims"] for found in claim["evidence"]):
        found["source_id"] = f"{found['url']}#2"
        del found["path"]
    portable = Report.model_validate(old).portable()
    assert str(tmp_path) not in portable.model_dump_json()
    assert "barrier.pdf#2" in {found.source_id for found in portable.claims[0].evidence}


def test_each_link_is_held_against_its_own_sentence(site, tmp_path):
    site.pages |= {
        "/ferry": page(),
        "/library": page(
            "Selden council opened a library in Quay Lane in 1998. It has two floors."
        ),
        "/busy": (503, {}, b""),
        "/moved": (302, {"Location": "/"}, b""),
        "/": page(),
    }
    (draft := tmp_path / "draft.md").write_text(
        f"In May 2026, [4,100 people]({site.url}/ferry) took the Marrow Island ferry.\n\n"
        f"The Marrow Island ferry operator [added a second sailing]({site.url}/library).\n\n"
        f"See [one]({site.url}/gone), [two]({site.url}/moved) and [three]({site.url}/busy)."
    )
    report = check(draft, links=True)
    assert [(link.text, link.status) for link in report.links] == [
        ("4,100 people", "bears_out"),
        ("added a second sailing", "does_not_bear_out"),
        ("one", "dead"),
        ("two", "dead"),
        ("three", "unread"),
    ]
    assert [file.status for file in report.evidence_files] == ["read"] * 2 + ["skipped"] * 3


def test_links_are_fetched_only_when_asked_for_and_under_the_guard(site, tmp_path, monkeypatch):
    (draft := tmp_path / "draft.md").write_text(f"It [sails]({site.url}/ferry).")
    (tmp_path / "a.txt").write_text(STORY)
    assert check(draft, evidence=tmp_path / "a.txt").links == ()
    monkeypatch.delenv("CROSSCHECK_TRUSTED_HOSTS")
    (link,) = check(draft, links=True).links
    assert (link.status, site.hits) == ("unread", {})
    assert "not a public address" in link.reason


@pytest.mark.parametrize(("count", "size"), [(MAX_SENT_FILES + 1, 1), (1, MAX_SENT_BYTES + 1)])
def test_too_many_sent_sources_open_no_run(store, count, size):
    with pytest.raises(InputError, match="limit"):
        open_article_run(
            store, "check", article_from_text(STORY), sources=[("a", bytes(size))] * count
        )
    assert store.bodies("runs") == ()


def test_no_form_of_an_earlier_report_is_evidence(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "sources").mkdir()
    (tmp_path / "draft.txt").write_text("The Osby route earned £310,000 in 2025.")
    (folder / "minutes.txt").write_text("The harbour board met on Monday.")
    command = ["check", "draft.txt", "--evidence", "sources"]
    exports = ["--html", "sources/report.html", "--docx", "sources/report.docx"]
    printed = CliRunner().invoke(main, [*command, *exports]).stdout
    (folder / "report.txt").write_text(printed)
    (folder / "report.eml").write_bytes(mail(printed))
    start, _, end = pdfs.pdf(pdfs.lines(50, 60, "It earned £310,000.")).rpartition(b"/Root")
    titled = b"99 0 obj<</Title(Osby \\267 Crosscheck)>>endobj\ntrailer"
    broken_table = start.replace(b"trailer", titled).replace(b"xref", b"")  # PDFium rebuilds it.
    (folder / "report.pdf").write_bytes(broken_table + b"/Info 99 0 R/Root" + end)
    files = check("draft.txt", evidence=folder).evidence_files
    own = [file.path for file in files if "Crosscheck wrote it" in (file.reason or "")]
    assert own == [f"report.{ending}" for ending in ("docx", "eml", "html", "pdf", "txt")]
