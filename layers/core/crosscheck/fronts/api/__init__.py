"""The REST API, and the routes that serve the web page."""
