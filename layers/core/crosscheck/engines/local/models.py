"""A released path, for `python -m crosscheck.models`."""

import runpy

if __name__ == "__main__":
    runpy.run_module("crosscheck.models", run_name="__main__")
