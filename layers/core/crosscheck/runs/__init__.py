"""A run: its request, progress, spending and end."""
