"""The neutral summary and bias table, filed once per URL."""
