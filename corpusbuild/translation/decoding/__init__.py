"""Translating and scoring with a model."""
