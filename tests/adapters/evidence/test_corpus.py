import json

import pytest

from crosscheck.adapters.evidence.corpus import Corpus
from crosscheck.adapters.evidence.folder_index import index_folders
from crosscheck.factcheck.search.model import SearchRequest

BRIDGE = {"id": "bridge", "url": "https://varn.example/", "text": "The Varn bridge opened in 1998."}


@pytest.fixture
def make(tmp_path):
    def corpus(*documents):
        if documents:
            (tmp_path / "e.jsonl").write_text("\n".join(map(json.dumps, documents)))
        index = index_folders([tmp_path / "e.jsonl"], tmp_path / "indexes #1?")
        return Corpus(lambda: index)

    return corpus


def ask(text, **fields):
    return SearchRequest(query=text, claim=text, **fields)


def found(corpus, text):
    return [source.source_id for source in corpus.candidates(ask(text))]


def test_the_model_ranks_an_answer_above_a_heap_of_the_same_words(make):
    heap = {"id": "heap", "text": "Open bridge club: bridge, open pairs. Varn bridge, Varn cards."}
    corpus = make(heap, BRIDGE, {"text": "Herring prices fell."})
    best, other = corpus.search(ask("When did the Varn bridge open?"))
    assert (best.source_id, best.url, best.text) == tuple(BRIDGE.values())
    assert best.relevance > other.relevance
    assert len(corpus.search(ask("Varn bridge", max_results=1))) == 1


@pytest.mark.parametrize(
    "text",
    ['bridge" OR', "NOT bridge", "NEAR(bridge x)", "title:bridge", "-bridge* ^{a}", "BRÍDGES"],
)
def test_operators_in_a_claim_stay_text(make, text):
    assert found(make(BRIDGE), text) == ["bridge"]


def test_a_long_document_is_found_by_the_passage_that_matches(make):
    text = "Boats came and went. " * 100 + "The lighthouse is green."
    (source,) = make({"id": "log", "text": text}).candidates(ask("lighthouse"))
    assert source.source_id == "log#4"
    assert source.text.endswith("The lighthouse is green.")


def test_documents_that_share_an_id_stay_apart(make):
    twice = make(BRIDGE, BRIDGE | {"url": "https://ossel.example/"})
    assert sorted(found(twice, "bridge")) == ["bridge", "bridge#2"]
