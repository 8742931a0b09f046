"""The stance model on ONNX Runtime, against the same model in transformers on torch.

Both get the same threads and read one unpadded pair at a time. Run `make benchmark-stance`.
"""

import argparse
import json
import subprocess
import time
import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from crosscheck.models import Entailment, stance
from crosscheck.models.catalogue import STANCE
from crosscheck.models.settings import ModelSettings

HERE = Path(__file__).parent
RECORDING = HERE.parent / "tests/models/stance_logits.json"
# The parity test replays one pair in this many. It shares no factor with the three lengths.
RECORD_EVERY = 10


def made_up_pairs() -> list[tuple[str, str]]:
    """Each hypothesis against its premise alone, and with one and two unrelated sentences."""
    cases = tomllib.loads((HERE / "stance_pairs.toml").read_text(encoding="utf-8"))["cases"]
    return [
        (" ".join(cases[number - back][0] for back in range(length)), hypothesis)
        for number, (_, *hypotheses) in enumerate(cases)
        for hypothesis in hypotheses
        for length in (1, 2, 3)
    ]


def on_torch(python: str, pairs: list[tuple[str, str]], threads: int) -> Any:
    job = {"name": STANCE.name, "revision": STANCE.revision, "pairs": pairs, "threads": threads}
    command = [python, "-P", str(HERE / "stance_torch.py")]
    return json.loads(subprocess.check_output(command, input=json.dumps(job), text=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=".tools/torch/bin/python", help="one that has torch")
    parser.add_argument("--record", action="store_true", help="renew the parity test's logits")
    options = parser.parse_args()
    pairs, threads = made_up_pairs(), ModelSettings.from_environment().threads

    theirs = on_torch(options.python, pairs, threads)
    if tuple(theirs["labels"].values()) != Entailment._fields:
        raise SystemExit(f"The model's labels are in another order: {theirs['labels']}")
    stance(pairs[:threads])
    started = time.perf_counter()
    ours = stance(pairs)
    seconds = time.perf_counter() - started

    equal = int(np.sum(np.argmax(ours, axis=1) == np.argmax(theirs["logits"], axis=1)))
    print(f"{STANCE.name}, {len(pairs)} pairs, {threads} threads")
    print(f"transformers on torch  {1000 * theirs['seconds'] / len(pairs):6.0f} ms a pair")
    print(f"ONNX Runtime           {1000 * seconds / len(pairs):6.0f} ms a pair")
    print(f"speed ratio            {theirs['seconds'] / seconds:6.2f}")
    print(f"equal labels           {equal / len(pairs):6.1%} ({equal} of {len(pairs)})")
    if options.record:
        rows = [
            {"pair": pair, "logits": [round(logit, 3) for logit in logits]}
            for pair, logits in zip(pairs, theirs["logits"], strict=True)
        ]
        lines = ",\n".join(map(json.dumps, rows[::RECORD_EVERY]))
        RECORDING.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
