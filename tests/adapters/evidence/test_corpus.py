import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.adapters.evidence import corpus_index
from crosscheck.adapters.evidence.corpus import Corpus
from crosscheck.adapters.evidence.corpus_index import WHOLE_CHARS, passages
from crosscheck.errors import InputError, SearchError, StoreError
from crosscheck.factcheck.search.model import SearchRequest

BRIDGE = {"id": "bridge", "url": "https://varn.example/", "text": "The Varn bridge opened in 1998."}


@pytest.fixture
def make(tmp_path):
    def corpus(*documents):
        if documents:
            (tmp_path / "e.jsonl").write_text("\n".join(map(json.dumps, documents)))
        return Corpus(tmp_path / "e.jsonl", tmp_path / "indexes #1?")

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
    assert sorted(found(make(BRIDGE, BRIDGE), "bridge")) == ["bridge", "bridge#2"]


@given(st.lists(st.sampled_from(["Boats sail. ", "x" * 900, "\n", "é ", "word " * 200, "“", "\r"])))
def test_passages_are_bounded_and_verbatim_and_lose_nothing(parts):
    text = "".join(parts)
    split = list(passages(text))
    assert all(len(passage) <= WHOLE_CHARS and passage in text for passage in split)
    assert "".join("".join(split).split()) == "".join(text.split())


def test_an_unchanged_corpus_is_indexed_once_by_many_threads(make, monkeypatch):
    make(BRIDGE)
    reads, read = [], corpus_index.read_documents
    monkeypatch.setattr(corpus_index, "read_documents", lambda f: reads.append(f) or read(f))
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: found(make(), "bridge"), range(16)))
    assert results == [["bridge"]] * 16
    assert len(reads) == 1


def test_two_processes_share_one_index(make, tmp_path):
    make(*[BRIDGE] * 3000)
    code = (
        "import sys; from pathlib import Path;"
        "from crosscheck.adapters.evidence.corpus import Corpus;"
        "print(Corpus(*map(Path, sys.argv[1:])).prepare().stat().st_ino)"
    )
    command = [sys.executable, "-c", code, tmp_path / "e.jsonl", tmp_path / "shared"]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    (inode,) = {process.communicate()[0] for process in both}
    assert int(inode)


def test_a_changed_corpus_replaces_its_index(make):
    before = make(BRIDGE)
    old = before.prepare()
    assert found(make({"id": "ferry", "text": "The bridge replaced a ferry."}), "bridge") == [
        "ferry"
    ]
    assert not old.exists()
    assert found(before, "bridge") == ["ferry"]


@pytest.mark.parametrize(
    ("last", "cause"), [({"title": "x"}, "line 2"), ({"text": " "}, "no text")]
)
def test_bad_evidence_is_refused_and_leaves_no_index(make, tmp_path, last, cause):
    with pytest.raises(InputError, match=cause):
        make({"text": "" if cause == "no text" else "Fine."}, last).prepare()
    assert {file.suffix for file in tmp_path.glob("indexes*/*")} <= {".lock"}


def test_a_damaged_index_is_a_failure_and_not_an_empty_result(make):
    make(BRIDGE).prepare().write_bytes(b"damaged" * 1000)
    with pytest.raises(SearchError, match="Delete it"):
        found(make(), "bridge")


def test_an_index_folder_that_cannot_be_written_is_named(make, tmp_path):
    (tmp_path / "indexes #1?").write_text("a file is in the way")
    with pytest.raises(StoreError, match="indexes #1"):
        make(BRIDGE).prepare()
