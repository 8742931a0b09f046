"""The text under check, and the address it is filed under."""
