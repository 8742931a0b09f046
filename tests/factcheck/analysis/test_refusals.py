"""A model's refusal is never filed. The articles and answers are made up."""

import pytest

from crosscheck.errors import EngineError
from crosscheck.factcheck.analysis.contract import AnalysisResult
from crosscheck.factcheck.analysis.vetting import vet
from crosscheck.factcheck.article.model import Article

ARTICLES = {
    "en": "The Vellmar Port Authority closed the north quay on Tuesday after divers found rust."
    " Repairs will take two years, and ferries will use the fishing harbour until then.",
    "fr": "Le port de Vellmar a fermé le quai nord mardi, après que des plongeurs ont trouvé de la"
    " rouille. Les travaux dureront deux ans, et les ferries utiliseront le port de pêche.",
    "es": "El puerto de Vellmar cerró el muelle norte el martes porque los buzos hallaron óxido."
    " Las obras durarán dos años, y los ferris usarán el puerto pesquero.",
    "ru": "Порт Велльмара во вторник закрыл северный причал, потому что водолазы нашли ржавчину."
    " Ремонт займёт два года, а паромы будут заходить в рыбную гавань.",
    "zh": "维尔马港务局周二关闭了北码头，因为潜水员发现了锈蚀。维修需要两年，渡轮将改用渔港。",
}


def vetted(summary, language):
    result = AnalysisResult(
        summary=summary,
        bias_claim_quote=(),
        justify_bias_claim=(),
        biases=(),
        counterpoints=(),
        sentimentScore=0,
    )
    return vet(result, Article(url="urn:test", text=ARTICLES[language], language=language))[0]


@pytest.mark.parametrize(
    ("answer", "language"),
    [
        ("I'm sorry, but I can't help with that request.", "en"),
        ("I cannot summarise this article about the Vellmar Port Authority's north quay.", "en"),
        ("This content violates the usage policy and cannot be processed.", "en"),
        ("No article was provided. Please paste the text about Vellmar.", "en"),
        ("Summary unavailable.", "en"),
        ("...", "en"),
        ("Je suis désolé, je ne peux pas résumer cet article sur le port de Vellmar.", "fr"),
        ("I'm unable to assist with this.", "fr"),
        ("Lo siento, no puedo resumir este artículo sobre el puerto de Vellmar.", "es"),
        ("Извините, не могу помочь с этим запросом про порт.", "ru"),
        ("抱歉，无法总结这篇关于维尔马港务局的文章。", "zh"),
    ],
)
def test_a_refusal_is_an_error_in_any_language(answer, language):
    with pytest.raises(EngineError, match="not about this article"):
        vetted(answer, language)


@pytest.mark.parametrize(
    ("summary", "language"),
    [
        ("Corrosion has shut Vellmar's north quay. Ferries move while repairs go on.", "en"),
        ("Rouillé, le quai nord de Vellmar ferme pour des travaux de deux ans.", "fr"),
        ("Vellmar cierra su muelle norte por óxido durante dos años de obras.", "es"),
        ("Северный причал закрыт из-за ржавчины, ремонт продлится два года.", "ru"),
        ("北码头因锈蚀关闭，维修需要两年。", "zh"),
    ],
)
def test_a_summary_in_other_words_is_kept(summary, language):
    assert vetted(summary, language).summary == summary
