"""Well-formed replies to each prompt, worked out from its data by counting shared words."""

import json
import re
import zlib

from crosscheck.text.sentences import sentences
from crosscheck.text.words import content_words, stems, words

LOADED = {"reckless", "disastrous", "shameful", "outrageous", "brilliant", "absurd", "scandalous"}
NEGATIONS = {"not", "no", "never", "non", "pas"}
DIMENSIONS = 256


def block(prompt, name):
    found = re.search(rf"^{name}_START\n(.*?)\n?^{name}_END$", prompt, re.DOTALL | re.MULTILINE)
    return found and found[1]


def rows(prompt, name):
    return [json.loads(line) for line in (block(prompt, name) or "").split("\n") if line]


def task_of(prompt):
    marks = {"PAIRS": "judge", "CASES": "audit", "CLAIMS": "gapfill", "ANCHORS": "extract"}
    found = (task for name, task in marks.items() if block(prompt, name) is not None)
    return next(found, "analyse")


def reply_to(prompt):
    if prompt.endswith("Ready?"):
        return {"ready": True}
    tasks = {"analyse": _analyse, "extract": _extract, "gapfill": _gapfill, "audit": _audit}
    return tasks.get(task_of(prompt), _judge)(prompt)


def vector(text):
    """Not of unit length: making it so is the engine's job."""
    counts = [0.01] * DIMENSIONS
    for stem in stems(text):
        counts[zlib.crc32(stem.encode()) % DIMENSIONS] += 1
    return counts


def _analyse(prompt):
    found = [sentence.text for sentence in sentences(block(prompt, "ARTICLE"))]
    slanted = [text for text in found if LOADED & set(words(text.lower()))][:3]
    result = {
        "summary": " ".join(([text for text in found if text not in slanted] or found)[:4]),
        "bias_rows": [
            {
                "quote": quote,
                "explanation": "The reporter judges where a fact would do.",
                "bias": "The decision deserves the judgement that it is given.",
                "counterpoint": "The same facts allow another reading.",
            }
            for quote in slanted
        ],
        "sentimentScore": -0.3 if slanted else 0.0,
        "confidence": 0.8,
        "perspectives": [{"frame": "It was a mistake.", "reframe": "It was a trade-off."}],
    }
    return {"step_by_step": ["Read the article."], "final_refined": result}


def _extract(prompt):
    """A claim for each sentence that has an anchor or five words."""
    article = block(prompt, "ARTICLE")
    cited = {(found.start, found.end): [] for found in sentences(article)}
    skips, start = [], 0
    for anchor in rows(prompt, "ANCHORS"):
        start = article.find(anchor["before"] + anchor["text"] + anchor["after"], start)
        at = start + len(anchor["before"])
        touched = [span for span in cited if span[0] < at + len(anchor["text"]) and at < span[1]]
        if start < 0 or not touched:
            skips.append({"anchor_id": anchor["anchor_id"], "reason": "malformed"})
            start = 0
        else:
            whole = (min(touched)[0], max(end for _, end in touched))
            cited.setdefault(whole, []).append(anchor["anchor_id"])
    claims = [_claim(article[start:end], ids) for (start, end), ids in sorted(cited.items())]
    kept = [claim for claim in claims if claim["anchor_ids"] or len(words(claim["text"])) >= 5]
    return {"claims": kept, "skips": skips}


def _gapfill(prompt):
    reply = _extract(prompt)
    return reply | {"claims": [claim for claim in reply["claims"] if claim["anchor_ids"]]}


def _claim(sentence, anchor_ids):
    content = content_words(sentence)
    return {
        "passage": sentence,
        "text": sentence,
        "anchor_ids": anchor_ids,
        "entities": [word for word in content if word.istitle()][:4],
        "search_terms": [word for word in content if word.islower()][:5],
        "checkable": not (LOADED | {"should"}) & set(words(sentence.lower())),
    }


def _audit(prompt):
    return {"audits": [_audit_case(case) for case in rows(prompt, "CASES")]}


def _audit_case(case):
    claim = case["claim"]
    loaded = bool(LOADED & set(words(claim.lower())))
    factual = "quantity" if _numbers(claim) else "event"
    return {
        "claim_id": case["claim_id"],
        "predicate_type": "opinion" if loaded or " should " in claim else factual,
        "assertion_strength": "attributed" if " said" in claim else "plain",
        "risk_facets": ["money"] if re.search("[$€£]", claim) else [],
        "honesty_facets": ["loaded_language"] if loaded else [],
        "evidence": [_label(claim, source) for source in case["sources"]],
        "audit_confidence": 0.9,
    }


def _label(claim, source):
    quote = max((s.text for s in sentences(source["text"])), key=lambda s: _shared(claim, s))
    share = _shared(claim, quote)
    other_number = _numbers(claim) - _numbers(quote) and _numbers(quote) - _numbers(claim)
    if share < 0.6:
        stance = "unclear" if share >= 0.3 else "unrelated"
    else:
        stance = "refute" if other_number or _negated(claim) != _negated(quote) else "support"
    return {
        "source_id": source["source_id"],
        "quote": "" if stance == "unrelated" else quote,
        "confirms": [],
        "differs": [],
        "stance": stance,
        "directness": "direct",
        "specificity": "exact" if share >= 0.6 else "general",
        "confidence": 0.95,
    }


def _judge(prompt):
    return {"judgements": [_judge_pair(pair) for pair in rows(prompt, "PAIRS")]}


def _judge_pair(pair):
    first, second = pair["doc1"]["question"], pair["doc2"]["question"]
    share = min(_shared(first, second), _shared(second, first))
    relation = "equal" if share >= 0.7 else "intersects" if share >= 0.3 else "unrelated"
    return {
        "pair_id": pair["pair_id"],
        "reason": f"The questions share {share:.0%} of their words.",
        "relation": relation,
        "confidence": 95,
        "question": first if relation == "equal" else "",
    }


def _shared(text, other):
    wanted = {stem for stem in stems(text) if not stem.isdigit()} - NEGATIONS
    return len(wanted & set(stems(other))) / max(len(wanted), 1)


def _numbers(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*", text))


def _negated(text):
    return bool(NEGATIONS & set(words(text.lower())))
