"""From wikitext to sentences."""
