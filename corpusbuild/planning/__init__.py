"""Compares what config.yaml asks for with what the manifests say was built."""
