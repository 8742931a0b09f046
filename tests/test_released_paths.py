"""The import paths that a release offered, beside the names in docs/python.md."""

import subprocess
import sys

from crosscheck.adapters.writers import claim_review
from crosscheck.fronts import cli


def run_module(name):
    return subprocess.check_output([sys.executable, "-m", name], text=True)


def test_the_released_paths_lead_to_todays_code():
    from crosscheck.cli import main
    from crosscheck.errors import CrosscheckError, LimitError
    from crosscheck.exports.claim_review import claim_reviews

    assert (main, claim_reviews) == (cli.main, claim_review.claim_reviews)
    assert issubclass(LimitError, CrosscheckError)
    assert '"fusion_results"' in run_module("crosscheck.fusion.contract")
    assert run_module("crosscheck.engines.local.models") == run_module("crosscheck.models") != ""
