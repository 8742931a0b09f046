"""A released path."""
