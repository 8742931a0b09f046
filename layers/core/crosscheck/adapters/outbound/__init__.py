"""What calls to models and search services share: HTTP, retries, and keeping keys secret."""
