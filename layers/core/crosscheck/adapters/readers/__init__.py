"""Files and pages, as people have them, turned into the domain's records."""
