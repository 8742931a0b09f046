"""Many articles at a time, from feeds and lists of URLs."""
