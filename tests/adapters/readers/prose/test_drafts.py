import io
import textwrap

import docx
import pytest

from crosscheck import InputError
from crosscheck.adapters.readers.articles import read_draft
from tests.support import pdfs
from tests.support.desk_files import mail, run, saved, with_part, word
from tests.support.site import STORY, page

RAISED = '<w:vertAlign w:val="superscript"/>'
HEAD, STANDFIRST = "Ferry breaks its record", "A second sailing filled the boats in spring"


def text(name, content):
    return read_draft(name, content if isinstance(content, bytes) else content.encode()).text


def links(article):
    return [(article.text[link.start : link.end], link.url) for link in article.links]


def test_tracked_changes_are_accepted():
    changed = f"""{run("It carried ")}<w:del><w:r><w:delText>900</w:delText></w:r></w:del>
        <w:ins>{run("240")}</w:ins><w:moveFrom>{run(" old")}</w:moveFrom>
        {run("?", "<w:vanish/>")}"""
    joined = f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{changed}"
    assert (
        text("a.docx", word(joined, " people.", "It sank.")) == "It carried 240 people.\nIt sank."
    )


def test_comments_and_footnotes_are_not_the_draft():
    document = docx.Document(io.BytesIO(word(STORY)))
    document.add_comment(document.paragraphs[0].runs, "Is 4,100 right?")
    notes = (
        f"<w:footnotes {docx.oxml.ns.nsdecls('w')}><w:p>{run('Post, p. 3.')}</w:p></w:footnotes>"
    )
    assert text("a.docx", with_part(saved(document), "word/footnotes.xml", notes)) == STORY
    for name in ("a.md", "a.txt"):
        noted = "Korrin is 41.[^1] <!-- right? -->\n\n[^1]: Post, Aug. 21,\n    p. 3."
        assert text(name, noted) == "Korrin is 41."


def styled(style, words):
    return f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run(words)}'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", f"# {HEAD}\n\n*{STANDFIRST}*\n\n{STORY}"),
        ("a.md", f"---\ntitle: {HEAD}\nstandfirst: '{STANDFIRST}'\n---\n{STORY}"),
        ("a.docx", word(styled("Title", HEAD), styled("Subtitle", STANDFIRST), STORY)),
        (
            "a.html",
            page(title=HEAD).replace(
                "<article>",
                f"<header><h1>{HEAD}</h1><p class=dek>{STANDFIRST}</p></header><article>",
            ),
        ),
        (
            "a.pdf",
            pdfs.pdf(
                pdfs.text(50, 60, HEAD, 20)
                + pdfs.text(50, 90, STANDFIRST, 13)
                + pdfs.lines(50, 120, *textwrap.wrap(STORY, 60))
            ),
        ),
    ],
    ids=range(5),
)
def test_the_headline_and_the_standfirst_open_the_text(name, content):
    article = read_draft(name, content if isinstance(content, bytes) else content.encode())
    assert article.text[: article.body_start] == f"{HEAD}\n{STANDFIRST}\n"
    assert (article.title, article.text[article.body_start :]) == (HEAD, STORY)


@pytest.mark.parametrize(
    ("before", "mark", "read"),
    [
        ("10", "5", "10^5"),
        ("10", "−3", "10^-3"),
        ("2019", "4", "2019"),
        ("410", "12", "410"),
        ("40 km", "2", "40 km²"),
        ("21", "st", "21st"),
        ("$4", "99", "$4.99"),
    ],
)
def test_a_superscript_never_fuses_with_a_number(before, mark, read):
    assert text("a.html", page(f"{STORY} So {before}<sup>{mark}</sup> it is.")).endswith(
        f" {read} it is."
    )
    assert text("a.md", f"So {before}<sup>{mark}</sup> it is.") == f"So {read} it is."
    assert text("a.docx", word(run(f"So {before}") + run(mark, RAISED) + run("."))) == f"So {read}."


def test_a_superscript_in_a_pdf_stays_apart():
    drawn = pdfs.text(50, 100, "In 2019", 10) + pdfs.text(83.4, 96, "4", 6)
    assert text("a.pdf", pdfs.pdf(drawn + pdfs.text(90, 100, "it sank.", 10))) == "In 2019 it sank."


def test_a_body_that_an_advert_cuts_in_two_is_read_whole():
    told = [f"Sailing number {n} left the harbour on time. {STORY}" for n in range(9)]
    parts = [
        f"<div><div class=body><div class=inner><p>{'</p><p>'.join(part)}</p></div></div></div>"
        for part in (told[:5], told[5:])
    ]
    source = f"<html><body><article>{'<div class=ad>Advertisement</div>'.join(parts)}</article>"
    assert text("a.html", source).split("\n") == told


def test_the_headlines_of_other_pages_are_left_out():
    teaser = "</p><p>Read more: <a href='/b'>Harbour chief resigns over 40 lost boats</a></p><p>"
    assert text("a.html", page(STORY + teaser + "It sails daily.")) == f"{STORY}\nIt sails daily."


def test_links_are_placed_on_their_own_words():
    source = """The report is out.

See [the](https://a.example/1) [report](https://a.example/2), [x](#y) or https://a.example/3."""
    article = read_draft("a.md", source.encode())
    assert links(article) == [
        ("the", "https://a.example/1"),
        ("report", "https://a.example/2"),
        ("https://a.example/3", "https://a.example/3"),
    ]
    assert article.cited(0, article.text.index(".")) == ()


def test_both_kinds_of_link_in_word_are_found():
    field = '<w:r><w:instrText> HYPERLINK "https://a.example/2"</w:instrText></w:r>'
    end = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    linked = f"<w:hyperlink r:id='rId99'>{run('One')}</w:hyperlink>"
    linked += run(" and ") + field + run("two") + end
    document = docx.Document(io.BytesIO(word(linked)))
    document.part.rels.add_relationship("hyperlink", "https://a.example/1", "rId99", True)
    found = links(read_draft("a.docx", saved(document)))
    assert found == [("One", "https://a.example/1"), ("two", "https://a.example/2")]


def test_an_email_gives_its_own_words():
    body = f"{STORY}\n\nOn Monday, Tom wrote:\n> It carried 900.\n\n-- \nIlse Varn, 555 0100\n"
    assert text("a.eml", mail(body)) == STORY
    quoted = f"<p>{STORY}</p><blockquote type='cite'>It carried 900.</blockquote>"
    assert text("a.eml", mail(quoted, subtype="html")) == STORY


def test_a_covering_note_gives_way_to_its_document_and_says_so():
    article = read_draft("a.eml", mail("Here it is.", ("ferry.docx", word(STORY))))
    assert article.text == STORY
    assert "ferry.docx was checked" in article.unread[0]
    assert "not checked: x.png" in read_draft("a.eml", mail(STORY, ("x.png", b"x"))).unread[0]


def test_a_pdf_loses_its_page_numbers_and_names_a_scanned_page():
    first = pdfs.lines(50, 700, "The ferry to Marrow Island carried") + pdfs.text(290, 800, "1")
    second = pdfs.lines(50, 60, "4,100 passengers in May.") + pdfs.text(290, 800, "2")
    article = read_draft("a.pdf", pdfs.pdf(first, second, pdfs.picture()))
    assert article.text == "The ferry to Marrow Island carried 4,100 passengers in May."
    assert article.unread == ("Pictures or scans were not read, on page 3.",)


def test_the_content_tells_the_format_when_the_name_does_not():
    assert text("draft", word(STORY)) == STORY
    with pytest.raises(InputError, match="scan"):
        text("draft.txt", pdfs.pdf(pdfs.picture()))


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n", b"  \n"])
def test_the_line_ends_of_an_email_change_nothing(line_end):
    story = f"{STORY} It’s busy."
    assert text("a.eml", mail(story).replace(b"\n", line_end)) == story


def test_prose_whose_type_changes_within_its_lines_is_no_table():
    drawn = (
        pdfs.text(50, 100, "The council said that the new roof cost")
        + pdfs.text(208, 100, "£4.8 million, according to the", bold=True)
        + pdfs.text(50, 112, "audit report.")
        + pdfs.text(50, 132, "The centre was closed in March")
        + pdfs.text(181, 132, "2024 because of its beams.", bold=True)
    )
    assert text("a.pdf", pdfs.pdf(drawn)).split("\n") == [
        "The council said that the new roof cost £4.8 million, according to the audit report.",
        "The centre was closed in March 2024 because of its beams.",
    ]


@pytest.mark.parametrize(
    ("head", "foot", "count"),
    [
        ("3/2/26, 5:06 AM", "https://a.example/x", "1/1"),
        ("https://a.example/x", "02.03.2026, 17:06", "1 of 1"),
    ],
)
def test_a_browsers_margins_are_left_out(head, foot, count):
    margins = pdfs.text(24, 20, head) + pdfs.text(24, 820, foot, 6) + pdfs.text(550, 821, count)
    assert text("a.pdf", pdfs.pdf(pdfs.text(50, 100, "It sank in 2019.") + margins)) == (
        "It sank in 2019."
    )


@pytest.mark.parametrize(("name", "cure"), [("a.jpg", "OCR"), ("a.msg", "as EML")])
def test_a_draft_in_a_format_that_is_not_read_is_told_the_cure(name, cure):
    with pytest.raises(InputError, match=cure):
        read_draft(name, b"\xff\xd8\0")


def test_a_typed_line_break_ends_a_line_unless_it_is_within_a_sentence():
    lines = ["It went to", "Osby.", "Cost", "", "It sank", "VARN: It did."]
    typed = word("<w:r><w:br/></w:r>".join(map(run, lines)))
    assert text("a.docx", typed) == "It went to Osby.\nCost\nIt sank\nVARN: It did."
