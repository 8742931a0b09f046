"""Quotations and their speakers, held against a source by code alone."""
