"""Sentences, words, languages and quantities, found by code."""
