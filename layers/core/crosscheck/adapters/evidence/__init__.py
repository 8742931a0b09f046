"""Adapters for the evidence port."""
