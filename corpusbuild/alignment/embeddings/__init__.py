"""Sentence vectors: the model, and their cache."""
