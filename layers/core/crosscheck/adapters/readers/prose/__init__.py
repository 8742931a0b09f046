"""One reader for each format of a draft or a source. Each returns a `Reading`."""
