"""Adapters for the engine port."""
