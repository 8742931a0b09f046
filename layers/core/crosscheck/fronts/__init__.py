"""The ways in: the command line, Python, HTTP, the web page, Lambda and `serve`."""
