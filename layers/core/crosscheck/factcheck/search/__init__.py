"""From a claim to the sources that bear on it."""
