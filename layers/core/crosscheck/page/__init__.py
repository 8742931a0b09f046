"""HTML: the reports that stand alone, and the web page that shows the same templates."""
