"""What speaks for and against a bead: its words, its form, its meaning."""
