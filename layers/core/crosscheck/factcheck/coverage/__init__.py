"""Anchors, and the claims that account for them."""
