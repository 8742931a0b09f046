"""Checking an article: analysis, coverage, search, audit and aggregation."""
