"""Runs stages: keys, shards, workers, clusters and progress."""
