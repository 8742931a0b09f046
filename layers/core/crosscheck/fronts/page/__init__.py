"""The web page: its shell, views, scripts and styles."""
