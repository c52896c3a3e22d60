"""Dumps, biographies, links and translation marks."""
