from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.adapters.readers import documents
from crosscheck.adapters.readers.documents import Document, evidence_files, read_documents
from crosscheck.errors import InputError, LimitError
from tests.support.pdfs import lines, pdf, picture

SENTENCE = "The harbour board met on Monday and agreed to dredge the north channel this year."


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_documents(folder / name))


def test_a_folder_gives_its_visible_documents_in_order(tmp_path):
    folder = tmp_path / ".hidden parent"
    for name in ("b.TXT", "a/c.md", ".d.txt", ".git/e.txt", "f.png"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("x")
    assert evidence_files(folder) == [folder / "a/c.md", folder / "b.TXT"]
    assert evidence_files(folder / "b.TXT") == [folder / "b.TXT"]


def test_a_path_with_no_document_is_refused(tmp_path):
    (tmp_path / "f.png").write_text("x")
    for name, message in (("", "holds no document"), ("f.png", "not a document"), ("g", "no such")):
        with pytest.raises(InputError, match=message):
            evidence_files(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content", "title"),
    [
        ("minutes.txt", f"{SENTENCE} \r\n\r\n", "minutes"),
        ("minutes.md", f"# Board\n\n{SENTENCE}", "Board"),
        ("minutes.html", f"<html><title>Board</title><body><p>{SENTENCE}</p></html>", "Board"),
        ("minutes.pdf", pdf(lines(50, 120, SENTENCE[:24], SENTENCE[25:])), "minutes"),
    ],
    ids=["text", "markdown", "html", "pdf"],
)
def test_a_file_is_one_document_cited_by_its_uri(tmp_path, name, content, title):
    uri = (tmp_path / name).as_uri()
    assert read(tmp_path, name, content) == [Document(uri, uri, title, SENTENCE)]


def test_json_lines_need_only_text(tmp_path):
    content = (
        '\ufeff{"id": 7, "url": "u", "title": "t", "text": "a"}\r\n\n{"Text": "b"}\n{"text": ""}'
    )
    place = (tmp_path / "c.jsonl").as_uri() + "#line=3"
    assert read(tmp_path, "c.jsonl", content) == [
        Document("7", "u", "t", "a"),
        Document(place, place, "", "b"),
    ]


@pytest.mark.parametrize(
    "line", [b'{"text": ', b"[]", b'{"text": []}', b"\xff", b"[" * 200_000], ids=len
)
def test_json_lines_are_streamed_and_a_bad_one_is_named(tmp_path, line):
    (tmp_path / "c.jsonl").write_bytes(b'{"text": "a"}\n' + line)
    stream = read_documents(tmp_path / "c.jsonl")
    assert next(stream).text == "a"
    with pytest.raises(InputError, match=r"c\.jsonl, line 2"):
        next(stream)


@pytest.mark.parametrize("limit", ["MAX_LINE_BYTES", "MAX_LINES"])
def test_a_corpus_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(documents, limit, 5)
    with pytest.raises(LimitError):
        read(tmp_path, "c.jsonl", '{"text": "a"}\n' * 6)


def test_a_page_past_its_own_limit_is_named(tmp_path):
    with pytest.raises(LimitError, match=r"long\.md: "):
        read(tmp_path, "long.md", "a " * 1_100_000)


def test_a_scan_is_refused_as_such(tmp_path):
    with pytest.raises(InputError, match=r"scan\.pdf has no text"):
        read(tmp_path, "scan.pdf", pdf(picture()))


@given(suffix=st.sampled_from(documents.SUFFIXES), data=st.binary())
def test_any_bytes_give_documents_or_an_input_error(tmp_path_factory, suffix, data):
    with suppress(InputError):
        assert all(found.text for found in read(tmp_path_factory.getbasetemp(), f"a{suffix}", data))
