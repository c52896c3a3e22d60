"""Whether the two sides of a bead say the same, and no more."""
