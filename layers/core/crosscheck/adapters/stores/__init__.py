"""Adapters for the store port."""
