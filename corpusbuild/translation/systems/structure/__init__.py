"""Discourse structure in the encoder: blocks of tokens, their masks, and the graph of units."""
