"""The train-mt stage."""
