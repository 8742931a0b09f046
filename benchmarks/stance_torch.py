"""The baseline of `benchmarks.stance`. It runs in its own environment: JSON in, JSON out."""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

job = json.load(sys.stdin)
torch.set_num_threads(job["threads"])
tokenizer = AutoTokenizer.from_pretrained(job["name"], revision=job["revision"])
model = AutoModelForSequenceClassification.from_pretrained(
    job["name"], revision=job["revision"], dtype=torch.float32
).eval()


def logits(premise: str, hypothesis: str) -> list[float]:
    with torch.inference_mode():
        return model(**tokenizer(premise, hypothesis, return_tensors="pt")).logits[0].tolist()


logits(*job["pairs"][0])
started = time.perf_counter()
rows = [logits(*pair) for pair in job["pairs"]]
seconds = time.perf_counter() - started
json.dump({"seconds": seconds, "logits": rows, "labels": model.config.id2label}, sys.stdout)
