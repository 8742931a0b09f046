import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.text.language import detect_language
from crosscheck.text.sentences import sentences
from crosscheck.text.verbatim import locate


@given(st.text(st.sampled_from('aB .?!"“”\n😀é1')), st.sampled_from(["en", "de", "zz"]))
def test_sentences_lose_no_character_and_know_their_places(text, language):
    found = sentences(text, language)
    assert all(text[span.start : span.end] == span.text for span in found)
    assert "".join("".join(span.text for span in found).split()) == "".join(text.split())


def test_a_quote_is_found_in_the_texts_own_typography():
    text = "She said: “It’s  late”."
    assert locate('"It\'s late"', text).text == "“It’s  late”"
    assert locate("It's early", text) is None
    assert locate(" ", text) is None


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Los Angeles hosts La Liga matches.", "en"),
        ("Marrow Island exports 40,000 tonnes annually.", "en"),
        ("Bananas contain potassium.", "en"),
        ("Le port emploie 240 personnes depuis mars.", "fr"),
        ("Der Hafen hat im Mai 240 Menschen angestellt.", "de"),
        ("El puerto emplea a 240 personas desde marzo.", "es"),
        ("De haven heeft in mei 240 mensen in dienst genomen.", "nl"),
        ("Il porto ha assunto 240 persone in maggio per i lavori.", "it"),
        ("港口五月份雇用了二百四十人。", "zh"),
        (
            "Chukwuma Adebayo (Nigeria) is a board member of the Nigerian Port Corporation.",
            "en",
        ),
    ],
)
def test_the_language_of_one_sentence(text, language):
    assert detect_language(text) == language
