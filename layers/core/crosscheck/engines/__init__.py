"""A released path. The models are in `crosscheck.models`."""
