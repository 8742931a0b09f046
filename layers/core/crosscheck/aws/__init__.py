"""Adapters for AWS: clients, settings, starting runs, metrics and uploads."""
