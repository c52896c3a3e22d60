"""A corpus as a system sees it: its segments, and its vocabulary."""
