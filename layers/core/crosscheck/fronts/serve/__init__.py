"""The API and the web page on one machine, with every stage run in this process."""
