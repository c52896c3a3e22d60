"""One module for each aligner."""
